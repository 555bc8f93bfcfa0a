//! The items, sources, cues and taxonomy in memory. Tables, checks and refinement read all of them at once, so
//! they are loaded once, and after that only what an operation touched is read again.

use std::{
    collections::{HashMap, HashSet},
    sync::OnceLock,
};

use clipwright_core::{
    checks::CheckSettings,
    cue::Cue,
    id::{CueId, ItemId, RawId, SourceId},
    item::Item,
    review::{Rating, RatingState, Status, round::Round},
    source::Source,
    taxonomy::Taxonomy,
    text::fold,
};
use clipwright_store::{Kind, Reader};

use crate::{
    AppError, Result,
    evidence::FailedCuts,
    items::{ItemQuery, ItemState, state},
    quality::{Purpose, Readiness},
    user::Permission,
};

/// A few milliseconds of work.
const PREPARED_AT_ONCE: usize = 200;

#[derive(Default)]
pub struct Catalog {
    /// Absent until the first load.
    revision: Option<i64>,
    items: Vec<Item>,
    places: HashMap<ItemId, usize>,
    /// Beside `items`.
    derived: Vec<Derived>,
    /// The items that the table last asked for, by their places: scrolling asks for the same ones again and again.
    pub(crate) last_match: Option<(ItemQuery, Vec<usize>)>,
    /// How many of `derived` have been filled in ahead of need.
    prepared: usize,
    sources: HashMap<SourceId, Source>,
    taxonomy: Taxonomy,
    check_settings: CheckSettings,
    /// By start time.
    cues: HashMap<SourceId, Vec<Cue>>,
    cue_sources: HashMap<CueId, SourceId>,
    in_conflict: HashSet<RawId>,
    /// Whether a round has been drawn, or a rating given.
    has_review_work: bool,
    uses_review: bool,
    permission: Permission,
    failed_cuts: FailedCuts,
}

/// What searching and filtering need of an item. Each part is made at its first use.
#[derive(Default)]
struct Derived {
    search_text: OnceLock<String>,
    state: OnceLock<ItemState>,
}

impl Catalog {
    pub fn new(permission: Permission) -> Self {
        Self { permission, ..Self::default() }
    }

    /// In the project's order.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn find_item(&self, id: ItemId) -> Option<&Item> {
        self.places.get(&id).map(|&place| &self.items[place])
    }

    pub fn item(&self, id: ItemId) -> Result<&Item> {
        self.find_item(id).ok_or(AppError::Gone("item"))
    }

    /// In no order.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.values()
    }

    pub fn source(&self, id: SourceId) -> Result<&Source> {
        self.sources.get(&id).ok_or(AppError::Gone("media"))
    }

    pub fn source_of(&self, item: &Item) -> Option<&Source> {
        self.sources.get(&item.source?)
    }

    pub fn taxonomy(&self) -> &Taxonomy {
        &self.taxonomy
    }

    pub fn check_settings(&self) -> &CheckSettings {
        &self.check_settings
    }

    /// By start time.
    pub fn cues(&self, source: SourceId) -> &[Cue] {
        self.cues.get(&source).map_or(&[], Vec::as_slice)
    }

    pub fn is_in_conflict(&self, record: RawId) -> bool {
        self.in_conflict.contains(&record)
    }

    /// Rejecting an item does not count: people do that without any review, to leave one out.
    pub fn uses_review(&self) -> bool {
        self.uses_review
    }

    pub fn permission(&self) -> &Permission {
        &self.permission
    }

    pub fn failed_cuts(&self) -> &FailedCuts {
        &self.failed_cuts
    }

    pub fn set_failed_cuts(&mut self, failed_cuts: FailedCuts) {
        self.failed_cuts = failed_cuts;
        self.forget_states();
    }

    pub fn forget_states(&mut self) {
        self.derived.iter_mut().for_each(|derived| derived.state = OnceLock::new());
        self.last_match = None;
    }

    /// Everything that a person might search for in the item at this place of [`Self::items`], folded.
    pub fn search_text(&self, place: usize) -> &str {
        self.derived[place].search_text.get_or_init(|| {
            let item = &self.items[place];
            let mut parts = vec![item.imported_id().unwrap_or_default(), &item.stem, &item.category];
            parts.extend([item.sub_domain.as_str(), &item.notes]);
            parts.extend(item.tags.iter().chain([&item.task_type]).map(String::as_str));
            parts.extend(item.options.iter().map(|option| option.text.as_str()));
            parts.extend(self.source_of(item).map(|source| source.name.as_str()));
            parts.extend(item.drafted_by.iter().flat_map(|by| ["model-drafted", &by.model]));
            fold(&parts.join(" "))
        })
    }

    pub fn state_at(&self, place: usize, readiness: &Readiness<'_>) -> ItemState {
        *self.derived[place].state.get_or_init(|| state(readiness, &self.items[place]))
    }

    /// Does a little of the first search's work. Says whether there is more.
    pub fn prepare(&mut self) -> bool {
        let end = self.items.len().min(self.prepared + PREPARED_AT_ONCE);
        let readiness = Readiness::new(self, Purpose::ANY);
        for place in self.prepared..end {
            self.search_text(place);
            self.state_at(place, &readiness);
        }
        self.prepared = end;
        end < self.items.len()
    }

    /// Catches up with the file, whoever wrote to it.
    pub fn refresh(&mut self, reader: Reader<'_>) -> clipwright_store::Result<()> {
        let revision = reader.revision()?;
        if self.revision == Some(revision) {
            return Ok(());
        }
        self.last_match = None;
        // Taken, so that a failure half-way leads to a full load next time.
        match self.revision.take() {
            Some(known) if known < revision => self.update(reader, known)?,
            _ => {
                *self = Self { items: reader.all()?, ..Self::new(self.permission.clone()) };
                self.sources =
                    reader.all::<Source>()?.into_iter().map(|source| (source.id, source)).collect();
                self.taxonomy = read_taxonomy(reader)?;
                self.check_settings = reader.all()?.pop().unwrap_or_default();
                self.put_cues(reader.all()?);
                self.has_review_work = has_review_work(reader)?;
                self.reorder();
            }
        }
        let is_reviewed = |item: &Item| matches!(item.decision.status, Status::InReview | Status::Accepted);
        let now = (self.has_review_work || self.items.iter().any(is_reviewed), reader.records_in_conflict()?);
        if (&now.0, &now.1) != (&self.uses_review, &self.in_conflict) {
            (self.uses_review, self.in_conflict) = now;
            self.forget_states();
        }
        self.revision = Some(revision);
        Ok(())
    }

    fn update(&mut self, reader: Reader<'_>, since: i64) -> clipwright_store::Result<()> {
        let (mut moved, mut taxonomy_changed, mut renamed) = (HashMap::new(), false, false);
        let (mut retimed, mut is_rated, mut affects_all) = (HashSet::new(), false, false);
        for (kind, id) in reader.touched_since(since)? {
            affects_all |= matches!(kind, Kind::Source | Kind::Cue | Kind::CheckSettings);
            match kind {
                Kind::Cue => match self.cue_sources.get(&id.into()) {
                    Some(&source) => drop(retimed.insert(source)),
                    None => retimed.extend(reader.get::<Cue>(id.into())?.map(|cue| cue.source)),
                },
                Kind::Rating | Kind::Round => is_rated = true,
                Kind::Item => match (reader.get::<Item>(id.into())?, self.places.get(&id.into())) {
                    (Some(item), Some(&place)) if item.sort_key() == self.items[place].sort_key() => {
                        (self.items[place], self.derived[place]) = (item, Derived::default());
                    }
                    (item, _) => drop(moved.insert(ItemId(id), item)),
                },
                Kind::Source => match reader.get::<Source>(id.into())? {
                    Some(source) => {
                        renamed |=
                            self.sources.get(&source.id).is_some_and(|known| known.name != source.name);
                        self.sources.insert(source.id, source);
                    }
                    None => drop(self.sources.remove(&id.into())),
                },
                Kind::Release | Kind::ReleasePart => {}
                Kind::Category | Kind::Subclass | Kind::Term => taxonomy_changed = true,
                Kind::CheckSettings => self.check_settings = reader.get(id.into())?.unwrap_or_default(),
                _ => {}
            }
        }
        if !moved.is_empty() {
            self.items.retain(|item| !moved.contains_key(&item.id));
            self.places.retain(|id, _| !moved.contains_key(id));
            self.items.extend(moved.into_values().flatten());
            self.reorder();
        }
        if taxonomy_changed {
            self.taxonomy = read_taxonomy(reader)?;
        }
        for source in retimed {
            self.cues.remove(&source);
            self.put_cues(reader.children(source)?);
        }
        if is_rated {
            self.has_review_work = has_review_work(reader)?;
        }
        if affects_all || taxonomy_changed {
            self.forget_states();
        }
        if renamed {
            self.derived.iter_mut().for_each(|derived| derived.search_text = OnceLock::new());
        }
        Ok(())
    }

    fn put_cues(&mut self, mut cues: Vec<Cue>) {
        cues.sort_by_key(|cue| cue.span.start_ns);
        for cue in cues {
            self.cue_sources.insert(cue.id, cue.source);
            self.cues.entry(cue.source).or_default().push(cue);
        }
    }

    fn reorder(&mut self) {
        self.items.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        let mut before = std::mem::take(&mut self.derived);
        for (place, item) in self.items.iter().enumerate() {
            let was = self.places.insert(item.id, place);
            self.derived.push(was.map(|was| std::mem::take(&mut before[was])).unwrap_or_default());
        }
    }
}

fn read_taxonomy(reader: Reader<'_>) -> clipwright_store::Result<Taxonomy> {
    Ok(Taxonomy::new(reader.all()?, reader.all()?, reader.all()?))
}

fn has_review_work(reader: Reader<'_>) -> clipwright_store::Result<bool> {
    Ok(reader.any::<Round>(|_| true)? || reader.any::<Rating>(|rating| rating.state != RatingState::Open)?)
}
