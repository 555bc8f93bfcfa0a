//! `score`, `runs`, `results`, `report` and `suspects`

mod replies;
pub mod results;
pub mod runs;
pub mod score;
mod score_json;
mod tables;

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{
    Project, Result,
    evaluation::results::{Results, Scoring},
};
use clipwright_core::scoring::{Reader, adherence::Format};

use super::by_name;

#[derive(Args)]
struct Named {
    /// The project file
    project: PathBuf,
    /// The run's name
    run: String,
}

#[derive(Args)]
struct ReaderArg {
    /// How replies are read: careful, shotbench or exact
    #[arg(long, default_value = "careful", value_parser = by_name::<Reader>)]
    reader: Reader,
}

#[derive(Args)]
struct ScoringArgs {
    #[command(flatten)]
    reader: ReaderArg,
    /// Score by this release's keys [default: today's]
    #[arg(long, value_name = "NAME")]
    release: Option<String>,
}

impl ScoringArgs {
    fn results(&self, project: &Project) -> Result<Results> {
        let snapshot = project.snapshot()?;
        let release = self.release.as_ref().map(|name| snapshot.release_named(name)).transpose()?;
        snapshot.results(Scoring { reader: self.reader.reader, release: release.map(|release| release.id) })
    }
}

#[derive(Args)]
struct Judging {
    /// A judge's table of ids with `consistency` or `adherence`; may be repeated [default: our own rules]
    #[arg(long, value_name = "FILE")]
    verdicts: Vec<PathBuf>,
    /// Words that the prompt asked every reply to have, such as "Step 1"; repeat it, in their order
    #[arg(long = "step", value_name = "TEXT")]
    steps: Vec<String>,
    /// A tag that the prompt asked for, such as think; repeat it, in their order
    #[arg(long = "tag", value_name = "NAME")]
    tags: Vec<String>,
}

impl Judging {
    fn format(&self) -> Format {
        Format::new(&self.steps, &self.tags)
    }
}
