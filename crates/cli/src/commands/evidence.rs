//! `media cut` and `evidence`

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use clap::Args;
use clipwright_app::{
    Progress, Result,
    evidence::{CutRequest, EvidenceScope, Variant, cut_file},
    fs::Guard,
};
use clipwright_core::text::count;

use super::{by_name, ready::WaysOn};
use crate::{Context, interrupt::Interrupt, output::Output};

#[derive(Args)]
pub struct Cut {
    file: PathBuf,
    /// The first frame, counted from 0
    first: u32,
    /// The last frame, which is included
    last: u32,
    /// The MP4 file to write
    out: PathBuf,
    /// Silence the cues of this transcript, whose times are those of the whole file
    #[arg(long, value_name = "TRANSCRIPT")]
    silence: Option<PathBuf>,
    /// Move the transcript's cues this many seconds later; negative for earlier
    #[arg(long, value_name = "S", value_parser = super::seconds, allow_negative_numbers = true, requires = "silence")]
    shift: Option<i64>,
    /// Which video stream [default: the largest]
    #[arg(long, value_name = "N")]
    stream: Option<u32>,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

impl Cut {
    pub fn run(self) -> Result<Output> {
        let Self { file, first, last, out, silence, shift, stream, force } = self;
        let request = CutRequest { file, stream, frames: first..=last, silence, shift_ms: shift, out };
        let report =
            cut_file(&request, Guard::with_projects_around(&request.out, force), &Percent::default())?;
        let text = format!("Wrote {} to {}", count(report.frames, "frame"), request.out.display());
        Ok(Output::new(&report, text).warnings(&report.warnings))
    }
}

#[derive(Args)]
pub struct Evidence {
    /// The project file
    project: PathBuf,
    /// Where the files go; those that are up to date are not made again, and those of items that no longer go out are removed
    folder: PathBuf,
    /// What to write of each item: clip, picture, sound, subtitled, frames
    #[arg(long = "as", value_name = "VARIANTS", value_delimiter = ',', default_value = "clip")]
    #[arg(value_parser = by_name::<Variant>)]
    variants: Vec<Variant>,
    /// Only the item with this id, draft or not; may be given several times [default: all but drafts]
    #[arg(long = "item", value_name = "ID")]
    items: Vec<String>,
    #[command(flatten)]
    ways_on: WaysOn,
    /// Also replace files that this export did not make
    #[arg(long)]
    force: bool,
}

impl Evidence {
    pub fn run(self, context: &Context) -> Result<Output> {
        let mut project = context.open(&self.project)?;
        let scope = match self.items.is_empty() {
            true => EvidenceScope::All,
            false => EvidenceScope::Items(project.items_named(&self.items)?),
        };
        let plan = project.plan_evidence(&scope, &self.variants, self.ways_on.chosen())?;
        drop(project);
        let report = plan.export(&self.folder, self.force, &Percent::default())?;
        let output = Output::new(&report, &report.summary)
            .warnings(&[&report.failures[..], &report.warnings].concat());
        Ok(match (report.failures.is_empty(), report.written + report.up_to_date) {
            (false, 0) => output.refused(),
            (whole, _) => output.findings(!whole),
        })
    }
}

/// Counts up on one line of a terminal, and keeps out of logs.
#[derive(Default)]
pub struct Percent(AtomicUsize);

impl Progress for Percent {
    fn report(&self, done: usize, total: usize) {
        let percent = 100 * done / total.max(1);
        if self.0.swap(percent, Relaxed) != percent && io::stderr().is_terminal() {
            eprint!("{percent:3}%\r");
        }
    }

    fn is_cancelled(&self) -> bool {
        Interrupt.is_cancelled()
    }
}
