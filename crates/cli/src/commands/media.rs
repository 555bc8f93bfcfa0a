//! `media …`

use std::path::PathBuf;

use clap::Subcommand;
use clipwright_app::{Result, library, sources};

use crate::{Context, interrupt::Interrupt, output::Output};

#[derive(Subcommand)]
pub enum Command {
    /// Write a run of frames as H.264 and AAC in MP4
    Cut(super::evidence::Cut),
    /// Add files, or the media in folders, to a project; this also finds media that has moved
    Add {
        /// The project file
        project: PathBuf,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    #[command(flatten)]
    File(super::media_file::Command),
    /// Look in a folder for a project's missing media, and add nothing else
    Relink {
        /// The project file
        project: PathBuf,
        folder: PathBuf,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self {
            Self::File(command) => command.run(),
            Self::Relink { project, folder } => {
                let report = context.open(&project)?.relink(&sources::search(&folder, &Interrupt)?)?;
                Ok(Output::new(&report, &report.summary).warnings(&report.warnings))
            }
            Self::Cut(cut) => cut.run(),
            Self::Add { project, files } => {
                let mut project = context.open(&project)?;
                let report =
                    project.add_media(library::inspect(&files, &project.media_cache(), &Interrupt)?)?;
                let output = Output::new(&report, &report.summary)
                    .warnings(&[&report.failures[..], &report.warnings].concat());
                Ok(if report.sources.is_empty() {
                    output.refused()
                } else {
                    output.findings(!report.failures.is_empty())
                })
            }
        }
    }
}
