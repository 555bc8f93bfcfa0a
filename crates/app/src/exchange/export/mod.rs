//! Writing the project's items as a benchmark: a quick plan, the slow writing, which needs no project, and the
//! record of the release.

mod agreement;
mod card;
mod entry;
mod markdown;
mod media;
mod plan;
mod planner;
mod private_paths;
mod spare_clips;

use std::path::{Path, PathBuf};

use clipwright_core::{release::Arrangement, text::count};
pub use clipwright_formats::benchmark::writer::{EvidenceForm, FORMATS, Format as ExportFormat};
use clipwright_formats::benchmark::{
    Entry,
    writer::{Benchmark, Document, MediaLayout},
};
use serde::{Deserialize, Serialize};

pub use self::plan::{ExportPlan, ExportPreview};
use crate::{
    AppError, Progress, Project, Result,
    diagnostic::{About, Code, Diagnostic},
    evidence::{FailedCut, Verdict, is_piece_name},
    exchange::release::{Selection, Unrecorded},
    fs::{self, Published, StagedOutput},
};

const CARD: &str = "README.md";
/// Not JSON, which a harness could take for more questions.
const VERDICTS: &str = "narration.log";

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{format} cannot hold the evidence as “{wanted}”. Choose among: {offered}.")]
    NoSuchEvidence { format: &'static str, wanted: &'static str, offered: String },
    #[error("{}", .0.first().map_or("", |failed| &failed.message))]
    CannotCut(Vec<FailedCut>),
    #[error("The items have no imported column called “{0}”. Check the spelling.")]
    NoColumn(String),
}

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct ExportOptions {
    pub format: ExportFormat,
    pub selection: Selection,
    pub arrangement: Arrangement,
    /// Absent for the format's usual one.
    pub evidence: Option<EvidenceForm>,
    /// Leave out the items whose evidence cannot be made.
    pub with_media_only: bool,
    /// And the narration that items were written from.
    pub with_notes: bool,
    pub with_captions: bool,
    /// Of reviewers.
    pub with_names: bool,
    /// Imported columns that stay home.
    pub without_columns: Vec<String>,
    /// Numbered if absent.
    pub release: Option<String>,
    /// Write over what is there.
    pub replace: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Exported {
    pub items: usize,
    /// More than the items where they are rotated.
    pub questions: usize,
    /// Its name; absent if the project could not be written to.
    pub release: Option<String>,
    /// The file that holds the questions.
    pub file: PathBuf,
    /// What was left out, or what the format could not hold.
    pub warnings: Vec<Diagnostic>,
    /// The ids of the items that were left out for balance.
    pub left_out: Vec<String>,
    pub summary: String,
}

/// An export whose files are in place.
pub struct Written {
    report: Exported,
    release: Unrecorded,
    name: Option<String>,
}

impl ExportPlan {
    /// All of it appears, or nothing. After [`ExportError::CannotCut`], plan again: see [`Project::export`].
    pub fn write(self, progress: &impl Progress) -> Result<Written> {
        let Self { options, out, name, mut entries, wanted, card, release, preview, spare_clips } = self;
        let guide = options.format.guide();
        let as_table = out.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tsv"));
        let summary = format!("Exported {} to {}", count(preview.items, "item"), fs::name_of(&out.path));
        let mut output =
            StagedOutput::new(out, &document_names(&options, &name, &entries, as_table), is_piece_name)?;
        let mut warnings = preview.lines();
        let media::Outcome { warnings: remarks, verdicts } =
            media::make(wanted, &mut entries, &options, &mut output, &spare_clips, progress)?;
        warnings.extend(remarks);

        let staged = output.staging();
        let benchmark = Benchmark {
            name: &name,
            entries: &entries,
            is_circular: options.arrangement.circular,
            as_table,
            read_file: &|file| std::fs::read(staged.join(file)),
        };
        let mut documents = (guide.documents)(&benchmark);
        let mut narration = String::new();
        if !verdicts.is_empty() {
            narration =
                format!("## Narration\n\n{}\n\n", Verdict::sum_up(&verdicts.values().collect::<Vec<_>>()));
            let line = |(file, verdict): (&String, &Verdict)| format!("{file}\t{}\n", verdict.in_words());
            documents.push(Document::of_text(VERDICTS, verdicts.iter().map(line).collect::<String>()));
        }
        let text = format!(
            "{}{card}{narration}## Loading it\n\n{}\n",
            (guide.card_header)(&entries),
            (guide.usage)(&benchmark)
        );
        documents.push(Document::of_text(CARD, text));
        let Published { file, remarks } =
            output.finish(documents, guide.layout != MediaLayout::Embedded, progress)?;
        warnings.extend(remarks.into_iter().map(|remark| Code::FileKept.about_file(&file, remark)));

        let ExportPreview { items, questions, left_out, .. } = preview;
        let report = Exported { items, questions, release: None, file, warnings, left_out, summary };
        Ok(Written { report, release, name: options.release })
    }
}

/// Known before any media is made, since a document is written only when it is asked to be.
fn document_names(options: &ExportOptions, name: &str, entries: &[Entry], as_table: bool) -> Vec<String> {
    let is_circular = options.arrangement.circular;
    let benchmark = Benchmark { name, entries, is_circular, as_table, read_file: &|_| Ok(Vec::new()) };
    let documents = (options.format.guide().documents)(&benchmark);
    documents.into_iter().map(|document| document.name).chain([CARD.into()]).collect()
}

impl Project {
    pub fn export(&self, path: &Path, options: &ExportOptions, progress: &impl Progress) -> Result<Exported> {
        loop {
            let snapshot = self.snapshot()?;
            options.selection.prepare_to_balance(&snapshot, progress)?;
            let plan = snapshot.plan_export(path, options)?;
            drop(snapshot);
            match plan.write(progress) {
                Ok(written) => return Ok(self.record_export(written)),
                Err(error) => self.learn_from(error)?,
            }
        }
    }

    /// Evidence that could not be made now blocks its items, so the next plan stops for them or leaves them out. Any
    /// other error is given back.
    pub fn learn_from(&self, error: AppError) -> Result<()> {
        match &error {
            AppError::Export(ExportError::CannotCut(failed)) if self.note_failed_cuts(failed.clone())? => {
                Ok(())
            }
            _ => Err(error),
        }
    }

    /// The files are out by now, so a project that cannot be written to costs only the record.
    pub fn record_export(&self, Written { mut report, release, name }: Written) -> Exported {
        match self.record_release(name.as_deref(), release) {
            Ok(release) => {
                report.summary += &format!(", as “{}”", release.name);
                report.release = Some(release.name);
            }
            Err(error) => {
                let message = format!("no release was recorded: {error}");
                report.warnings.insert(0, Code::NotRecorded.about(About::Project, message));
            }
        }
        report
    }
}
