//! `export`

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{
    Result,
    exchange::export::{EvidenceForm, ExportFormat, ExportOptions, ExportPreview},
};
use clipwright_core::text::count;

use super::{by_name, evidence::Percent, release::Choice};
use crate::{Context, output::Output};

#[derive(Args)]
pub struct Export {
    /// The project file
    project: PathBuf,
    /// The file or folder to write
    out: PathBuf,
    /// jsonl, csv, xlsx, shotbench, worldsense, vlmevalkit, lmms-eval, inspect, huggingface, label-studio or elan
    #[arg(long, value_parser = by_name::<ExportFormat>)]
    format: ExportFormat,
    /// What goes out of the media: clip, picture, sound, subtitled, frames, original or none [default: the format's own]
    #[arg(long, value_name = "FORM", value_parser = by_name::<EvidenceForm>)]
    evidence: Option<EvidenceForm>,
    /// Name the release [default: the next number]
    #[arg(long, value_name = "NAME")]
    release: Option<String>,
    /// Leave out items whose media is missing
    #[arg(long)]
    with_media_only: bool,
    /// Include the authors' notes and the narration that items were written from
    #[arg(long)]
    with_notes: bool,
    /// Include captions, and WorldSense's subtitles
    #[arg(long)]
    with_captions: bool,
    /// Include the reviewers' names
    #[arg(long)]
    with_names: bool,
    /// Leave out this imported column; may be given several times
    #[arg(long = "without-column", value_name = "NAME")]
    without_columns: Vec<String>,
    /// Replace OUT if it is a file; in a folder, replace what an export wrote and nobody has changed
    #[arg(long)]
    force: bool,
    /// Show what is blocked, the blind score, the columns and the open faults, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    choice: Choice,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<Output> {
        let Self {
            format,
            evidence,
            release,
            with_media_only,
            with_notes,
            with_captions,
            with_names,
            without_columns,
            force: replace,
            ..
        } = self;
        let (selection, arrangement) = self.choice.into_parts();
        let options = ExportOptions {
            format,
            selection,
            arrangement,
            evidence,
            with_media_only,
            with_notes,
            with_captions,
            with_names,
            without_columns,
            release,
            replace,
        };
        let project = context.open(&self.project)?;
        if self.dry_run {
            project.try_cuts(&options.selection, &Percent::default())?;
            let snapshot = project.snapshot()?;
            options.selection.prepare_to_balance(&snapshot, &Percent::default())?;
            let preview = snapshot.preview_export(&options)?;
            return Ok(Output::report(&preview, described(&preview)).warnings(&preview.lines()));
        }
        let report = project.export(&self.out, &options, &Percent::default())?;
        Ok(Output::report(&report, &report.summary).warnings(&report.warnings))
    }
}

fn described(preview: &ExportPreview) -> String {
    let size = format!("{} as {}", count(preview.items, "item"), count(preview.questions, "question"));
    let verdict = match preview.is_stopped {
        true => format!(
            "{}\n\nIt would write nothing. With --ready-only it would export {size}.",
            preview.blocked
        ),
        false => format!("It would export {size}."),
    };
    let blind = preview.blind.as_ref().map(|all| {
        format!(
            "\nWithout the media, the best guesser scores {:.1}%; chance is {:.1}%.",
            100.0 * all.blind,
            100.0 * all.chance
        )
    });
    format!("{verdict}{}\nColumns: {}.", blind.unwrap_or_default(), preview.columns.join(", "))
}
