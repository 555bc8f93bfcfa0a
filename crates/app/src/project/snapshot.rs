//! The project as one commit left it. It never changes, so any number of queries can read it while others write.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use clipwright_core::{
    assistant::{prompts::PromptVersion, sourcing::Keywords},
    checks::CheckSettings,
    clips::{Caption, ClipSettings},
    cue::Cue,
    id::{ItemId, RawId, SourceId},
    item::Item,
    narration::Speech,
    release::Release,
    review::{Status, round::Rule},
    scoring::{Correction, Run},
    source::Source,
    target::Target,
    taxonomy::Taxonomy,
    voices::{VoiceFinding, VoiceMark, Voices},
};
use clipwright_media::Cache;
use clipwright_store::{Kind, Person, Reader};

use super::{Changes, Grouped, ItemIndex, context::Context};
use crate::{
    AppError, Profile, Result,
    evaluation::results::ResultsCache,
    items::TableIndex,
    labels::LabelIndex,
    quality::{AuditCache, FindingsIndex},
    review::ReviewIndex,
    taxonomy::with_stock_wording,
};

pub struct Snapshot {
    pub(crate) context: Arc<Context>,
    pub(super) revision: i64,
    /// The labels of what this person would undo and redo next.
    pub(super) next_steps: [Option<String>; 2],
    /// The revision at which each kind of record last changed, since the file was opened.
    pub(super) changed_at: HashMap<Kind, i64>,
    pub(crate) records: Records,
    uses_review: bool,
    pub(crate) table: TableIndex,
    pub(crate) findings: FindingsIndex,
    pub(crate) results: ResultsCache,
    pub(crate) audit: AuditCache,
}

/// All but the log and the packed records, which are large and seldom read: see [`Snapshot::read_file`].
#[derive(Clone, Default)]
pub(crate) struct Records {
    items: ItemIndex,
    sources: Arc<HashMap<SourceId, Arc<Source>>>,
    pub cues: Grouped<Cue>,
    pub voice_findings: Grouped<VoiceFinding>,
    pub voice_marks: Grouped<VoiceMark>,
    /// Of the sources that have either.
    voices: Arc<HashMap<SourceId, Arc<Voices>>>,
    pub captions: Grouped<Caption>,
    pub labels: LabelIndex,
    pub corrections: Grouped<Correction>,
    pub taxonomy: Arc<Taxonomy>,
    review: ReviewIndex,
    check_settings: Arc<CheckSettings>,
    pub clip_settings: Arc<Vec<ClipSettings>>,
    pub keywords: Arc<Vec<Keywords>>,
    pub prompts: Arc<Vec<PromptVersion>>,
    pub targets: Arc<Vec<Target>>,
    pub review_rules: Arc<Vec<Rule>>,
    pub releases: Arc<Vec<Release>>,
    pub runs: Arc<Vec<Run>>,
    in_conflict: Arc<HashSet<RawId>>,
}

/// What the indexes that are worked out from items must work out again.
#[derive(Clone, Default)]
pub(crate) struct Stale {
    pub items: Vec<ItemId>,
    /// What was said of these has changed.
    pub reviewed: Vec<ItemId>,
    /// These, their labels or who speaks in them have changed.
    pub sources: HashSet<SourceId>,
    /// The taxonomy or the choice of checks has changed.
    pub rules: bool,
}

impl Records {
    fn follow(&mut self, changes: &Changes<'_>) -> Result<Stale> {
        let mut stale = Stale { items: self.items.follow(changes)?, ..Stale::default() };
        for (id, source) in changes.records(Arc::<Source>::new)? {
            let sources = Arc::make_mut(&mut self.sources);
            if sources.remove(&id.into()).zip(source.as_ref()).is_some_and(|(old, new)| old.name != new.name)
            {
                self.items.forget_search_text(id.into());
            }
            sources.extend(source.map(|source| (source.id, source)));
            stale.sources.insert(id.into());
        }
        let retimed = self.cues.follow(changes, |cue| cue.source.0, |cue| cue.span.start_ns)?;
        let found = self.voice_findings.follow(changes, |finding| finding.source.0, |finding| finding.id)?;
        let marked = self.voice_marks.follow(changes, |mark| mark.source.0, |mark| mark.span)?;
        stale.sources.extend([retimed, found, marked].into_iter().flatten().map(SourceId));
        stale.sources.iter().for_each(|&source| self.follow_voices(source));
        stale.sources.extend(self.labels.follow(changes)?);
        self.captions.follow(
            changes,
            |caption| caption.source.0,
            |caption| (caption.clip_seconds, caption.clip),
        )?;
        self.corrections.follow(changes, |correction| correction.run.0, |correction| correction.row)?;
        stale.rules = changes.touch(&[Kind::Category, Kind::Subclass, Kind::Term, Kind::CheckSettings]);
        if stale.rules {
            self.taxonomy =
                Arc::new(with_stock_wording(Taxonomy::new(changes.all()?, changes.all()?, changes.all()?)));
            self.check_settings = Arc::new(changes.all()?.pop().unwrap_or_default());
        }
        stale.reviewed = self.review.follow(changes, &stale.items)?;
        changes.follow_all(&mut self.targets)?;
        changes.follow_all(&mut self.clip_settings)?;
        changes.follow_all(&mut self.keywords)?;
        changes.follow_all(&mut self.prompts)?;
        changes.follow_all(&mut self.review_rules)?;
        changes.follow_all(&mut self.releases)?;
        changes.follow_all(&mut self.runs)?;
        Ok(stale)
    }

    fn follow_voices(&mut self, id: SourceId) {
        let (findings, marks) = (self.voice_findings.of(id), self.voice_marks.of(id));
        match self.sources.get(&id).filter(|_| !findings.is_empty() || !marks.is_empty()) {
            Some(source) => {
                let voices = Voices::of(source, self.cues.of(id), findings, marks);
                Arc::make_mut(&mut self.voices).insert(id, Arc::new(voices))
            }
            None => Arc::make_mut(&mut self.voices).remove(&id),
        };
    }
}

impl Snapshot {
    /// Reads only what has changed since `earlier`, whoever changed it.
    pub(super) fn after(earlier: Option<&Self>, context: Arc<Context>, reader: Reader<'_>) -> Result<Self> {
        let revision = reader.revision()?;
        let earlier = earlier.filter(|earlier| earlier.revision <= revision);
        let changes = Changes::since(earlier.map(|earlier| earlier.revision), reader)?;
        let mut records = earlier.map(|earlier| earlier.records.clone()).unwrap_or_default();
        let stale = records.follow(&changes)?;
        records.in_conflict = Arc::new(reader.records_in_conflict()?);
        let mut changed_at = earlier.map(|earlier| earlier.changed_at.clone()).unwrap_or_default();
        changed_at.extend(changes.kinds().map(|kind| (kind, revision)));

        let is_reviewed = |item: &Item| matches!(item.decision.status, Status::InReview | Status::Accepted);
        let has_reviewed_items = match earlier.filter(|earlier| !earlier.uses_review) {
            Some(_) => stale
                .items
                .iter()
                .filter_map(|&id| records.items.place(id))
                .any(|place| is_reviewed(&records.items[place])),
            None => records.items.iter().any(is_reviewed),
        };
        let uses_review = records.review.has_begun() || has_reviewed_items;
        let is_comparable = |earlier: &&Self| {
            (earlier.uses_review, &earlier.records.in_conflict, &earlier.review().rubric)
                == (uses_review, &records.in_conflict, &records.review.rubric)
        };
        let person = context.author.id;
        Ok(Self {
            revision,
            next_steps: [reader.next_undo(person)?, reader.next_redo(person)?].map(|step| Some(step?.label)),
            changed_at,
            uses_review,
            table: TableIndex::after(earlier.filter(is_comparable), &records.items, &stale),
            findings: earlier.map(|earlier| earlier.findings.after(&stale)).unwrap_or_default(),
            results: earlier.map(|earlier| earlier.results.after(&records.runs)).unwrap_or_default(),
            audit: AuditCache::default(),
            records,
            context,
        })
    }

    /// For the log, and for the packed questions of releases and replies of runs. It has a connection of its own,
    /// so it waits only for a write that is too large for SQLite to hold in memory, and it may see later commits.
    pub(crate) fn read_file<T>(&self, read: impl FnOnce(Reader<'_>) -> Result<T>) -> Result<T> {
        self.context.read_file(read)
    }

    pub fn path(&self) -> &Path {
        &self.context.path
    }

    pub fn name(&self) -> String {
        self.context.name()
    }

    pub fn is_untitled(&self) -> bool {
        self.context.is_untitled()
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.context.folder()
    }

    pub fn profile(&self) -> &Profile {
        &self.context.profile
    }

    pub(crate) fn author(&self) -> &Person {
        &self.context.author
    }

    pub fn media_cache(&self) -> Cache {
        self.profile().media_cache()
    }

    pub fn items(&self) -> &ItemIndex {
        &self.records.items
    }

    pub fn find_item(&self, id: ItemId) -> Option<&Item> {
        self.items().place(id).map(|place| &self.items()[place])
    }

    pub fn item(&self, id: ItemId) -> Result<&Item> {
        self.find_item(id).ok_or(AppError::Gone("item"))
    }

    pub(crate) fn search_text(&self, place: usize) -> &str {
        self.items().search_text(place, |item| Some(&self.source_of(item)?.name))
    }

    /// In no order.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.records.sources.values().map(Arc::as_ref)
    }

    pub fn source(&self, id: SourceId) -> Result<&Source> {
        self.records.sources.get(&id).map(Arc::as_ref).ok_or(AppError::Gone("media"))
    }

    pub fn source_of(&self, item: &Item) -> Option<&Source> {
        self.records.sources.get(&item.source?).map(Arc::as_ref)
    }

    /// By start time.
    pub fn cues(&self, source: SourceId) -> &[Cue] {
        self.records.cues.of(source)
    }

    pub(crate) fn voices(&self, source: SourceId) -> Option<&Voices> {
        self.records.voices.get(&source).map(Arc::as_ref)
    }

    pub(crate) fn speech(&self, source: SourceId) -> Speech<'_> {
        self.voices(source).map_or_else(|| Speech::of_cues(self.cues(source)), Voices::speech)
    }

    pub fn taxonomy(&self) -> &Taxonomy {
        &self.records.taxonomy
    }

    pub fn check_settings(&self) -> &CheckSettings {
        &self.records.check_settings
    }

    pub(crate) fn review(&self) -> &ReviewIndex {
        &self.records.review
    }

    pub(crate) fn is_in_conflict(&self, record: RawId) -> bool {
        self.records.in_conflict.contains(&record)
    }

    /// Rejecting an item does not count: people do that without any review, to leave one out.
    pub(crate) fn uses_review(&self) -> bool {
        self.uses_review
    }
}
