//! Exporting many items' evidence to a folder. Running it again makes only what is missing or has changed.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::{ItemId, RawId},
    item::Item,
    text::{count, excerpt},
};
use clipwright_media::{Media, MediaError, Problem};
use clipwright_models::{Helper, ModelError};
use serde::{Deserialize, Serialize};

use super::{
    Recipe, Variant,
    folder::{Entry, Folder},
    names::file_names,
    stopped_or,
    variant::Shape,
    watcher,
};
use crate::{
    AppError, Progress, Result,
    diagnostic::{About, Code, Diagnostic},
    fs::Guard,
    items::{ItemQuery, matching},
    project::{Kind, Snapshot},
    quality::{IfBlocked, Purpose, Readiness, is_waivable},
    user::Whereabouts,
};

#[derive(Clone, Debug, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum EvidenceScope {
    /// The benchmark: every item that is asked.
    All,
    Matching(ItemQuery),
    Items(Vec<ItemId>),
}

pub struct EvidencePlan {
    jobs: Vec<Job>,
    variants: BTreeSet<Variant>,
    /// How many items each remark is about.
    remarks: BTreeMap<String, usize>,
    /// Why items get no files, a line each.
    blocked: Vec<Diagnostic>,
    /// The items whose files may stay in the folder, besides those of `jobs`. Any other item's are removed.
    may_stay: HashSet<ItemId>,
    exporter: Exporter,
    if_blocked: IfBlocked,
}

/// The project, as far as a folder of evidence has to know it.
struct Exporter {
    id: RawId,
    /// Removed ones too.
    items_ever: HashSet<ItemId>,
    guard: Guard,
}

struct Job {
    item: ItemId,
    public_id: String,
    /// How messages name the item.
    title: String,
    file_name: String,
    recipe: Recipe,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct EvidenceExported {
    pub written: usize,
    pub up_to_date: usize,
    /// Files of an earlier export that are out of date and were not made again, or whose items no longer go out.
    pub removed: usize,
    pub failures: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Cancelled, or the disk is full. What was finished stays.
    pub stopped: bool,
    pub summary: String,
}

impl Snapshot {
    /// Quick, unlike [`EvidencePlan::export`], which needs no project.
    pub fn plan_evidence(
        &self,
        scope: &EvidenceScope,
        variants: &[Variant],
        if_blocked: IfBlocked,
    ) -> Result<EvidencePlan> {
        let exporter = self.exporter()?;
        let mut names = file_names(self.items());
        let mut chosen: Vec<&Item> = match scope {
            EvidenceScope::All => self.items().iter().filter(|item| item.is_askable()).collect(),
            EvidenceScope::Matching(query) => {
                matching(self, query).into_iter().filter(|item| !item.is_held_back()).collect()
            }
            EvidenceScope::Items(ids) => ids.iter().map(|&id| self.item(id)).collect::<Result<_>>()?,
        };
        let readiness = Readiness::new(self, Purpose::EVIDENCE);
        // An unplugged disk is no reason to take a clip away.
        let is_fault = |block: &Diagnostic| {
            block.code != Code::MediaMissing && (if_blocked != IfBlocked::AsIs || !is_waivable(block.code))
        };
        let may_stay = |item: &&Item| {
            item.is_askable() && item.source.is_some() && !readiness.open_blocks(item).iter().any(is_fault)
        };
        let mut plan = EvidencePlan {
            jobs: Vec::new(),
            variants: variants.iter().copied().collect(),
            remarks: BTreeMap::new(),
            blocked: Vec::new(),
            may_stay: self.items().iter().filter(may_stay).map(|item| item.id).collect(),
            exporter,
            if_blocked,
        };
        if matches!(scope, EvidenceScope::All) {
            plan.remark(
                self.items().len() - chosen.len(),
                "left out, as drafts, unconfirmed proposals, or held-back or rejected items",
            );
        }
        plan.remark(chosen.extract_if(.., |item| item.source.is_none()).count(), "left out, having no media");

        for item in chosen {
            let (Some(source), Some(file_name)) = (self.source_of(item), names.remove(&item.id)) else {
                continue;
            };
            let title = match item.imported_id() {
                Some(id) => format!("Item {}", excerpt(id, 40)),
                None if item.stem.trim().is_empty() => "A draft".to_owned(),
                None => format!("“{}”", excerpt(&item.stem, 40)),
            };
            let mut blocks = readiness.open_blocks(item);
            blocks.retain(|block| block.code != Code::HeldBack);
            let is_set_aside =
                item.set_aside && !blocks.is_empty() && !matches!(scope, EvidenceScope::Items(_));
            blocks.retain(|block| is_fault(block) || if_blocked == IfBlocked::ReadyOnly);
            match (blocks.is_empty(), readiness.whereabouts(source)) {
                _ if is_set_aside => plan.remark(1, "left out, as set aside until mended"),
                (false, _) if if_blocked == IfBlocked::ReadyOnly => plan.remark(1, "left out, as blocked"),
                (false, _) => plan.blocked.extend(blocks.into_iter().map(|block| block.headed(&title))),
                (true, whereabouts) => {
                    let found_at = if let Whereabouts::Here(file) = whereabouts { Some(file) } else { None };
                    let recipe =
                        self.recipe_to_release(item, source, found_at, if_blocked == IfBlocked::AsIs);
                    plan.jobs.push(Job {
                        item: item.id,
                        public_id: item.public_id(),
                        title,
                        file_name,
                        recipe,
                    });
                }
            }
        }
        // So that each file is opened and indexed once.
        plan.jobs.sort_by(|one, other| one.recipe.media.cmp(&other.recipe.media));
        Ok(plan)
    }

    fn exporter(&self) -> Result<Exporter> {
        let (records, id) = self.read_file(|file| Ok((file.touched_since(0)?, file.project_id()?)))?;
        let items_ever =
            records.into_iter().filter(|(kind, _)| *kind == Kind::Item).map(|(_, id)| id.into()).collect();
        Ok(Exporter { id: id.unwrap_or_default(), items_ever, guard: self.guard(false) })
    }

    /// What a person means by a folder that they typed: `~` is their home, and a bare name is beside the usual one.
    pub fn typed_folder(&self, typed: &str) -> PathBuf {
        let typed = Path::new(typed.trim());
        match typed.strip_prefix("~").ok().zip(dirs::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => self.usual_evidence_folder().with_file_name(typed),
        }
    }

    /// Beside the project, unless that is in the program's own folder, where nobody would find it.
    pub fn usual_evidence_folder(&self) -> PathBuf {
        let is_tucked_away = self.is_untitled() || self.profile().sample_at(self.path()).is_some();
        let visible = dirs::video_dir().or_else(dirs::home_dir).filter(|_| is_tucked_away);
        visible.unwrap_or_else(|| self.folder()).join(format!("{} evidence", self.name()))
    }
}

impl EvidencePlan {
    fn remark(&mut self, items: usize, what: &str) {
        if items > 0 {
            *self.remarks.entry(what.to_owned()).or_default() += items;
        }
    }

    /// An item that fails costs only itself. `replace` allows writing over files that this export didn't make.
    pub fn export(self, to: &Path, replace: bool, progress: &impl Progress) -> Result<EvidenceExported> {
        let Self { jobs, variants, remarks, blocked, may_stay, exporter, if_blocked } = self;
        let mut run = Run {
            folder: Folder::open(to, exporter.id, exporter.guard)?,
            replace,
            report: EvidenceExported { failures: blocked, ..EvidenceExported::default() },
            remarks,
            media: None,
            helper: Helper::default(),
            withdrawn: HashSet::new(),
        };
        // First, so that neither a failure nor a crash leaves a clip that may still hold the narrator.
        run.withdraw_outdated(&jobs, &may_stay, &exporter.items_ever);
        let (mut done, files) = (0, jobs.len() * variants.len());
        'sources: for jobs in jobs.chunk_by(|one, other| one.recipe.media == other.recipe.media) {
            run.media = None;
            let fingerprint = match jobs[0].recipe.media.fingerprint() {
                Ok(fingerprint) => fingerprint,
                Err(error) => {
                    let items = jobs.iter().map(|job| job.item);
                    run.report.failures.extend(Code::NotMade.about_items(items, &error.to_string()));
                    done += jobs.len() * variants.len();
                    continue;
                }
            };
            for (job, &variant) in
                jobs.iter().flat_map(|job| variants.iter().map(move |variant| (job, variant)))
            {
                let outcome = run.make(job, variant, &fingerprint, &watcher(progress, done, files));
                done += 1;
                let Err(error) = outcome else { continue };
                run.report.stopped = ends_the_export(&error);
                let code = if let AppError::Unfit { code, .. } = error { code } else { Code::NotMade };
                if code != Code::NotMade && if_blocked == IfBlocked::ReadyOnly {
                    *run.remarks.entry("left out, as blocked".into()).or_default() += 1;
                    continue;
                }
                let failure = code.about(About::Item(job.item), format!("{}: {error}", job.title));
                // Media that can't be read fails each variant alike.
                if !matches!(error, AppError::Cancelled) && run.report.failures.last() != Some(&failure) {
                    run.report.failures.push(failure);
                }
                if run.report.stopped {
                    break 'sources;
                }
            }
        }
        let Run { folder, mut report, remarks, withdrawn, .. } = run;
        report.removed = withdrawn.len();
        report.warnings.extend(folder.changed_files().map(|file| {
            let message =
                format!("{file} no longer belongs in the folder. It was kept, since someone changed it");
            Code::FileKept.about_file(&to.join(file), message)
        }));
        report.failures.extend(folder.close().err().map(|error| Code::NotRecorded.about_file(to, error)));
        let remarks = remarks.into_iter().map(|(what, items)| format!("{}: {what}", count(items, "item")));
        report.warnings.splice(..0, remarks.map(|line| Code::LeftOut.about(About::Project, line)));
        report.summary = summary(&report, to);
        Ok(report)
    }
}

struct Run {
    folder: Folder,
    replace: bool,
    report: EvidenceExported,
    remarks: BTreeMap<String, usize>,
    /// The source in hand, once a file has had to be made from it.
    media: Option<Media>,
    helper: Helper,
    /// The files that were removed, and have not been made again.
    withdrawn: HashSet<String>,
}

impl Job {
    fn file(&self, variant: Variant, shape: Shape) -> String {
        format!("{}/{}{}", variant.folder(), self.file_name, shape.suffix())
    }
}

impl Run {
    /// Of every variant, also those that are not asked for this time.
    fn withdraw_outdated(&mut self, jobs: &[Job], may_stay: &HashSet<ItemId>, items_ever: &HashSet<ItemId>) {
        let jobs: HashMap<_, _> = jobs.iter().map(|job| (job.item, job)).collect();
        let mut fingerprints = BTreeMap::new();
        let mut is_current = |entry: &Entry| {
            let Some(job) = jobs.get(&entry.item) else { return may_stay.contains(&entry.item) };
            let media = &job.recipe.media;
            let found = fingerprints.entry(media).or_insert_with(|| media.fingerprint().ok());
            // An unplugged disk makes no clip out of date.
            let fingerprint = found.as_ref().or(media.known_as.as_ref()).or(entry.made_from.as_ref());
            Shape::ALL.iter().any(|&shape| job.file(entry.variant, shape) == entry.file)
                && fingerprint.is_some_and(|print| job.recipe.digest(entry.variant, print) == entry.recipe)
        };
        let own = self.folder.own_entries(|item| items_ever.contains(&item));
        let outdated: Vec<_> =
            own.filter(|entry| !is_current(entry)).map(|entry| entry.file.clone()).collect();
        for file in outdated {
            match self.folder.withdraw(&file) {
                Ok(is_removed) => self.withdrawn.extend(is_removed.then_some(file)),
                Err(error) => {
                    let message = format!("An out-of-date file could not be removed. {error}");
                    self.report
                        .failures
                        .push(Code::FileKept.about_file(&self.folder.path_of(&file), message));
                }
            }
        }
    }

    fn make(
        &mut self,
        job: &Job,
        variant: Variant,
        fingerprint: &str,
        watch: &dyn Fn(f64) -> bool,
    ) -> Result<()> {
        if !watch(0.0) {
            return Err(AppError::Cancelled);
        }
        let recipe = job.recipe.digest(variant, fingerprint);
        if Shape::ALL.iter().any(|&shape| self.folder.reuse(&job.file(variant, shape), job.item, &recipe)) {
            self.report.up_to_date += 1;
            return Ok(());
        }

        let media = match &mut self.media {
            Some(media) => media,
            unopened => unopened.insert(job.recipe.open_media()?),
        };
        let Some(shape) = variant.shape(media.kind(), media.sound().is_some()) else {
            let remark =
                format!("nothing in {}/, since the media has no {}", variant.folder(), variant.needs());
            *self.remarks.entry(remark).or_default() += 1;
            return Ok(());
        };
        let (file, scratch) = (job.file(variant, shape), self.folder.scratch()?);
        let target = self.folder.path_of(&file);
        self.folder.check_way(&file, self.replace)?;
        let made = job
            .recipe
            .make(media, (variant, shape), None, &scratch, (&mut self.helper, watch))
            .map_err(|error| stopped_or(error, &scratch, &target))?;
        self.folder.check_way(&file, self.replace)?;

        let altered = |how| Code::EvidenceAltered.about(About::Item(job.item), format!("{file}: {how}"));
        self.report.warnings.extend(made.alteration.map(altered));
        let (first_frame, last_frame) = made.frames.unzip();
        let id = job.public_id.clone();
        let entry = Entry {
            id,
            variant,
            file: file.clone(),
            first_frame,
            last_frame,
            narration: made.verdict,
            item: job.item,
            recipe,
            content: String::new(),
            digest: None,
            made_from: Some(fingerprint.to_owned()),
            projects: BTreeSet::new(),
        };
        self.folder.place(&scratch, entry)?;
        self.withdrawn.remove(&file);
        self.report.written += 1;
        Ok(())
    }
}

/// Whether every later file would meet the same.
fn ends_the_export(error: &AppError) -> bool {
    match error {
        AppError::Media(MediaError { problem, .. }) => matches!(problem, Problem::Unwritable(_)),
        AppError::Io { source, .. } => source.kind() == std::io::ErrorKind::StorageFull,
        _ => matches!(error, AppError::Cancelled | AppError::Model(ModelError::Checksum { .. })),
    }
}

fn summary(report: &EvidenceExported, folder: &Path) -> String {
    let (written, folder) = (count(report.written, "file"), folder.display());
    let mut summary = match (report.written, report.up_to_date) {
        (0, 0) => "No evidence was exported.".to_owned(),
        (0, _) if report.failures.is_empty() && !report.stopped => {
            format!("The evidence in {folder} is up to date.")
        }
        (_, 0) => format!("Exported {written} to {folder}."),
        (_, kept) => format!("Exported {written} to {folder}; {kept} needed no change."),
    };
    if report.removed > 0 {
        summary += &format!(" Removed {} that no longer belonged there.", count(report.removed, "file"));
    }
    if report.stopped {
        summary += " The export was stopped; start it again to go on from there.";
    }
    summary
}
