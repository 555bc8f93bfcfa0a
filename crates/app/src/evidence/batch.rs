//! Exporting many items' evidence to a folder. Running it again makes only what is missing or has changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::ItemId,
    item::Item,
    text::{count, excerpt},
};
use clipwright_media::{Media, MediaError, Problem};
use serde::{Deserialize, Serialize};

use super::{
    Recipe, Variant,
    folder::{Entry, Folder, Occupant},
    names::file_names,
    stopped_or,
    variant::Shape,
    watcher,
};
use crate::{
    AppError, Progress, Project, Result,
    item_table::{ItemQuery, matching},
    permission::Whereabouts,
    quality::{IfBlocked, Purpose, Readiness, is_waivable},
};

#[derive(Clone, Debug, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum EvidenceScope {
    /// The benchmark: every item but drafts and unconfirmed proposals.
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
    blocked: Vec<String>,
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
    pub failures: Vec<String>,
    pub warnings: Vec<String>,
    /// Cancelled, or the disk is full. What was finished stays.
    pub stopped: bool,
    pub summary: String,
}

impl Project {
    /// Quick, unlike [`EvidencePlan::export`], which needs no project.
    pub fn plan_evidence(
        &mut self,
        scope: &EvidenceScope,
        variants: &[Variant],
        if_blocked: IfBlocked,
    ) -> Result<EvidencePlan> {
        self.catalog()?;
        let catalog = &self.catalog;
        let mut names = file_names(catalog.items());
        let mut chosen: Vec<&Item> = match scope {
            EvidenceScope::All => catalog.items().iter().filter(|item| item.is_askable()).collect(),
            EvidenceScope::Matching(query) => matching(catalog, query),
            EvidenceScope::Items(ids) => ids.iter().map(|&id| catalog.item(id)).collect::<Result<_>>()?,
        };
        let mut plan = EvidencePlan {
            jobs: Vec::new(),
            variants: variants.iter().copied().collect(),
            remarks: BTreeMap::new(),
            blocked: Vec::new(),
        };
        if matches!(scope, EvidenceScope::All) {
            plan.remark(catalog.items().len() - chosen.len(), "left out, as drafts or unconfirmed proposals");
        }
        plan.remark(chosen.extract_if(.., |item| item.source.is_none()).count(), "left out, having no media");

        let readiness = Readiness::new(catalog, Purpose::EVIDENCE);
        for item in chosen {
            let (Some(source), Some(file_name)) = (catalog.source_of(item), names.remove(&item.id)) else {
                continue;
            };
            let title = match item.imported_id() {
                Some(id) => format!("Item {}", excerpt(id, 40)),
                None if item.stem.trim().is_empty() => "A draft".to_owned(),
                None => format!("“{}”", excerpt(&item.stem, 40)),
            };
            let mut blocks = readiness.open_blocks(item);
            let is_set_aside =
                item.set_aside && !blocks.is_empty() && !matches!(scope, EvidenceScope::Items(_));
            blocks.retain(|block| if_blocked != IfBlocked::AsIs || !is_waivable(block.code));
            match (blocks.is_empty(), readiness.whereabouts(source)) {
                _ if is_set_aside => plan.remark(1, "left out, as set aside until mended"),
                (false, _) if if_blocked == IfBlocked::ReadyOnly => plan.remark(1, "left out, as blocked"),
                (false, _) => plan.blocked.extend(blocks.iter().map(|block| format!("{title}: {block}"))),
                (true, whereabouts) => {
                    let found_at = if let Whereabouts::Here(file) = whereabouts { Some(file) } else { None };
                    let recipe = self.recipe(item, source, found_at, catalog.cues(source.id));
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
        let is_tucked_away = self.is_untitled() || self.path() == self.profile.demo_path();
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
        let Self { jobs, variants, remarks, blocked } = self;
        let mut run = Run {
            folder: Folder::open(to)?,
            replace,
            report: EvidenceExported { failures: blocked, ..EvidenceExported::default() },
            remarks,
            media: None,
        };
        let (mut done, files) = (0, jobs.len() * variants.len());
        'sources: for jobs in jobs.chunk_by(|one, other| one.recipe.media == other.recipe.media) {
            run.media = None;
            let fingerprint = match jobs[0].recipe.media.fingerprint() {
                Ok(fingerprint) => fingerprint,
                Err(error) => {
                    run.report.failures.push(format!("{}: {error}", count(jobs.len(), "item")));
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
                let failure = format!("{}: {error}", job.title);
                // Media that can't be read fails each variant alike.
                if !matches!(error, AppError::Cancelled) && run.report.failures.last() != Some(&failure) {
                    run.report.failures.push(failure);
                }
                if run.report.stopped {
                    break 'sources;
                }
            }
        }
        let Run { folder, mut report, remarks, .. } = run;
        report.failures.extend(folder.close().err().map(|error| error.to_string()));
        let remarks = remarks.into_iter().map(|(what, items)| format!("{}: {what}", count(items, "item")));
        report.warnings.splice(..0, remarks);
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
}

impl Run {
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
        let file_as = |shape: Shape| format!("{}/{}{}", variant.folder(), job.file_name, shape.suffix());
        let occupant = |folder: &Folder, file: &str| folder.occupant(file, job.item, &recipe);
        let made_before =
            Shape::ALL.map(file_as).into_iter().find(|file| self.folder.has_made(file, &recipe));
        if made_before.is_some_and(|file| occupant(&self.folder, &file) == Occupant::UpToDate) {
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
        let (file, scratch) = (file_as(shape), self.folder.scratch()?);
        let target = self.folder.path_of(&file);
        let check_way = || match !self.replace && occupant(&self.folder, &file) == Occupant::Stranger {
            true => Err(AppError::InTheWay(target.clone())),
            false => Ok(()),
        };
        check_way()?;
        job.recipe.media.refuse_as_target(&target)?;
        let made = job
            .recipe
            .make(media, (variant, shape), None, &scratch, watch)
            .map_err(|error| stopped_or(error, &scratch, &target))?;
        check_way()?;

        self.report.warnings.extend(made.warnings.iter().map(|warning| format!("{file}: {warning}")));
        let (first_frame, last_frame) = made.frames.unzip();
        let id = job.public_id.clone();
        let entry = Entry {
            id,
            variant,
            file,
            first_frame,
            last_frame,
            item: job.item,
            recipe,
            content: String::new(),
        };
        self.folder.place(&scratch, entry)?;
        self.report.written += 1;
        Ok(())
    }
}

/// Whether every later file would meet the same.
fn ends_the_export(error: &AppError) -> bool {
    match error {
        AppError::Media(MediaError { problem, .. }) => matches!(problem, Problem::Unwritable(_)),
        AppError::Io { source, .. } => source.kind() == std::io::ErrorKind::StorageFull,
        _ => matches!(error, AppError::Cancelled),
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
    if report.stopped {
        summary += " The export was stopped; start it again to go on from there.";
    }
    summary
}
