//! Bringing a benchmark into the project.

mod finder;
mod identities;
mod load;
mod media;
mod merge;
mod source_ids;

use std::path::PathBuf;

use clipwright_core::{item::ExtraColumn, text::count};
pub use clipwright_formats::benchmark::{
    AnswerKind, Reading,
    columns::{Role, role_choices},
};
use clipwright_formats::{
    FormatError,
    benchmark::{ALL_MEDIA, Doubt, Preview},
};
use serde::{Deserialize, Serialize};

pub(crate) use self::load::is_data_set;
pub use self::load::{Loaded, load};
use self::{
    identities::Identities,
    media::Media,
    merge::{Merger, Tally},
};
use crate::{
    AppError, Progress, Project, Result,
    diagnostic::{About, Code, Diagnostic, remarks_on},
    exchange::release::ImportedQuestions,
    fs,
    project::Snapshot,
};

/// One name for every file, so that a newer version under another file name meets the items that it updates.
pub const DEFAULT_COLLECTION: &str = "imported";
/// The extra column that lists the embedded pictures of a question that has several.
const ALL_PICTURES: &str = "all_pictures";
const ENTRIES_A_BATCH: usize = 200;
const BAD_ROWS_LISTED: usize = 50;

/// An item that came with several files keeps their list among its extra columns.
pub(crate) fn lists_files(column: &ExtraColumn) -> bool {
    ["path", "type", ALL_PICTURES, ALL_MEDIA].contains(&column.name.as_str()) && column.text.starts_with('[')
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("{path}: {source}")]
    Columns { path: PathBuf, source: FormatError },
    #[error("{path}: {source}")]
    UnnamedAnswers { path: PathBuf, source: FormatError },
    #[error("{path}: {source}")]
    Numbers { path: PathBuf, source: FormatError },
    #[error("{path}: {source}")]
    Letters { path: PathBuf, source: FormatError },
    #[error("{path}: {}\nNothing was imported; {} can be read.", rows.join("\n"), count(*good, "other row"))]
    BadRows { path: PathBuf, rows: Vec<String>, good: usize },
    #[error("{path}: there is no column “{name}”. Check the spelling.")]
    NoColumn { path: PathBuf, name: String },
    #[error(
        "{0}: this folder holds no benchmark: no metadata file, Parquet, JSON or table with questions. Choose another."
    )]
    NoBenchmark(PathBuf),
}

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct ImportOptions {
    /// Replace items that have the same id and other content, instead of stopping.
    pub update: bool,
    pub collection: Option<String>,
    pub reading: Reading,
    /// Import the rest, instead of nothing.
    pub skip_bad_rows: bool,
    /// Searched, at any depth, for media that is not where the file says.
    pub media_folder: Option<PathBuf>,
}

impl ImportOptions {
    fn collection(&self) -> Result<&str> {
        let name = self.collection.as_deref().map_or(DEFAULT_COLLECTION, str::trim);
        if name.is_empty() { Err(AppError::EmptyName) } else { Ok(name) }
    }
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Imported {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    /// Bad rows that were left out.
    pub skipped: usize,
    /// Media files that the benchmark names and that are not there. Their items work all the same.
    pub missing_media: usize,
    pub warnings: Vec<Diagnostic>,
    pub summary: String,
}

/// What an import would do.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ImportPreview {
    pub sample: Preview,
    /// What must be settled first. The outcome means nothing until it is.
    pub doubt: Option<String>,
    /// The first of them.
    pub bad_rows: Vec<String>,
    pub named_media: usize,
    pub outcome: Imported,
}

impl Snapshot {
    /// Changes nothing.
    pub fn preview_import(&self, mut loaded: Loaded, options: &ImportOptions) -> Result<ImportPreview> {
        let (collection, places) = (options.collection()?, self.places());
        let own = self.own_among_namesakes()?;
        let entries = std::mem::take(&mut loaded.parsed.entries);
        let mut merger = Merger::new(
            Identities::new(self, collection, own),
            Media::new(self, collection, &loaded, &places),
        );
        for entry in entries {
            merger.merge(entry);
            merger.media.changed.clear();
        }
        Ok(ImportPreview {
            outcome: report(&merger, &loaded, Vec::new()),
            named_media: merger.media.named(),
            bad_rows: listed(&loaded.parsed.bad_rows),
            doubt: loaded.parsed.doubt.clone().map(|doubt| doubt.into_error().to_string()),
            sample: loaded.parsed.preview.clone(),
        })
    }

    /// Where media that comes with the project, or inside a benchmark, is kept.
    pub(crate) fn own_media_folder(&self) -> PathBuf {
        self.folder().join(format!("{} media", self.name()))
    }

    fn places(&self) -> media::Places {
        media::Places { project: self.folder(), embedded: self.own_media_folder() }
    }
}

impl Project {
    /// One undo step.
    pub fn import(
        &self,
        mut loaded: Loaded,
        options: &ImportOptions,
        progress: &impl Progress,
    ) -> Result<Imported> {
        let (collection, places, path) =
            (options.collection()?, self.snapshot()?.places(), loaded.path.clone());
        let entries = std::mem::take(&mut loaded.parsed.entries);
        let bad_rows = listed(&loaded.parsed.bad_rows);
        match loaded.parsed.doubt.take() {
            Some(Doubt::Columns(source)) => return Err(ImportError::Columns { path, source }.into()),
            Some(Doubt::Numbers(source)) => return Err(ImportError::Numbers { path, source }.into()),
            Some(Doubt::Letters(source)) => return Err(ImportError::Letters { path, source }.into()),
            Some(Doubt::UnnamedAnswers(source)) => {
                return Err(ImportError::UnnamedAnswers { path, source }.into());
            }
            None if bad_rows.is_empty() || options.skip_bad_rows && !entries.is_empty() => {}
            None => return Err(ImportError::BadRows { path, rows: bad_rows, good: entries.len() }.into()),
        }
        let own = self.snapshot()?.own_among_namesakes()?;
        let mut unpacked = fs::NewFiles::in_folder(&places.embedded);
        let imported = self.edit(&format!("Import {}", fs::name_of(&path)), |snapshot, edit| {
            let mut merger = Merger::new(
                Identities::new(snapshot, collection, own),
                Media::new(snapshot, collection, &loaded, &places),
            );
            let (total, mut questions) = (entries.len(), ImportedQuestions::new(snapshot)?);
            let mut entries = entries.into_iter();
            edit.put_batches(|batch| {
                progress.step(total - entries.len(), total)?;
                for entry in entries.by_ref().take(ENTRIES_A_BATCH) {
                    let item = merger.merge(entry);
                    merger.media.changed.drain(..).for_each(|source| batch.add(source));
                    item.iter().try_for_each(|item| questions.add(item))?;
                    item.into_iter().for_each(|item| batch.add(item));
                }
                Ok::<_, AppError>(entries.len() > 0)
            })?;
            if let Some(first) = merger.tally.first_updated.clone().filter(|_| !options.update) {
                let (collection, differing) = (collection.to_owned(), merger.tally.updated);
                return Err(AppError::IdsTaken { path: path.clone(), collection, differing, first });
            }
            questions.record(&fs::name_of(&path), snapshot, edit)?;
            let needed = merger.media.needed.iter();
            for (name, bytes) in needed.filter_map(|name| loaded.parsed.embedded.get_key_value(name)) {
                unpacked.add(name, bytes)?;
            }
            // The person chose these folders, but not what the benchmark names outside them.
            let folders =
                [Some(&loaded.folder), Some(&places.embedded), options.media_folder.as_ref(), Some(&path)];
            let folders: Vec<_> = folders.into_iter().flatten().map(PathBuf::as_path).collect();
            snapshot.permission().allow_within(&folders, &merger.media.found)?;
            Ok(report(
                &merger,
                &loaded,
                bad_rows.iter().map(|row| Code::LeftOut.about_file(&path, row).headed("left out")).collect(),
            ))
        })?;
        unpacked.keep();
        Ok(imported)
    }
}

fn listed(bad_rows: &[FormatError]) -> Vec<String> {
    let more = bad_rows.len().checked_sub(BAD_ROWS_LISTED).filter(|more| *more > 0);
    let more = more.map(|more| format!("and {}", count(more, "more bad row")));
    bad_rows.iter().take(BAD_ROWS_LISTED).map(FormatError::to_string).chain(more).collect()
}

fn report(merger: &Merger<'_>, loaded: &Loaded, mut warnings: Vec<Diagnostic>) -> Imported {
    let Tally { added, updated, unchanged, .. } = merger.tally;
    let (skipped, missing_media) = (loaded.parsed.bad_rows.len(), merger.media.missing);
    let mut summary = format!("{} added, {updated} updated, {unchanged} unchanged.", count(added, "item"));
    if skipped > 0 {
        summary += &format!(" Left out: {}.", count(skipped, "bad row"));
    }
    if missing_media > 0 {
        summary +=
            &format!(" Not found: {}. The items work without them.", count(missing_media, "media file"));
    }
    warnings.extend(remarks_on(&loaded.path, loaded.parsed.warnings.clone()));
    warnings.extend(loaded.unreadable_media.iter().cloned());
    if merger.media.finder.doubtful > 0 {
        let names = count(merger.media.finder.doubtful, "media file");
        warnings.push(Code::NotLinked.about(
            About::Project,
            format!(
                "{names} could be any of several in the folder, so none was taken; choose a narrower folder"
            ),
        ));
    }
    Imported { added, updated, unchanged, skipped, missing_media, warnings, summary }
}
