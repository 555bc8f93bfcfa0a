//! `media …`

use std::path::PathBuf;

use clap::Subcommand;
use clipwright_app::{Result, library, sources};
use serde_json::json;

use clipwright_core::text::count;

use super::evidence::Percent;
use crate::{
    Context,
    interrupt::Interrupt,
    output::{Output, table},
};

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
    /// Let exports and packets take a project's media from a folder outside its own
    Allow {
        /// The project file
        project: PathBuf,
        /// With the folders below it [default: only list the folders that wait for this]
        folder: Option<PathBuf>,
    },
    /// Take the file that is now in a source's place as that source, keeping its items and cues
    Accept {
        /// The project file
        project: PathBuf,
        /// The media file
        media: PathBuf,
    },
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
                let mut project = context.open(&project)?;
                let searched = sources::search(&folder, &project.sought()?, &Percent::default())?;
                let report = project.relink(&searched)?;
                Ok(Output::new(&report, &report.summary).warnings(&report.warnings))
            }
            Self::Accept { project, media } => {
                let mut project = context.open(&project)?;
                let source = project.source_named(&media)?;
                project.accept_replacement(source)?;
                Ok(Output::new(&json!({ "source": source }), format!("Accepted {}", media.display())))
            }
            Self::Allow { project, folder: Some(folder) } => {
                let sources = context.open(&project)?.allow_folder(&folder)?;
                let text = format!("Allowed {}, with {}.", folder.display(), count(sources, "media file"));
                Ok(Output::new(&json!({ "allowed": sources }), text))
            }
            Self::Allow { project, folder: None } => {
                let folders = context.open(&project)?.outside_folders()?;
                let rows = folders
                    .iter()
                    .map(|(folder, sources)| [sources.to_string(), folder.display().to_string()]);
                let text = if folders.is_empty() {
                    "No folder waits to be allowed.".into()
                } else {
                    table(["files", "folder"], rows)
                };
                let listed = folders
                    .iter()
                    .map(|(folder, sources)| json!({ "folder": folder.to_string_lossy(), "files": sources }));
                Ok(Output::new(&listed.collect::<Vec<_>>(), text).findings(!folders.is_empty()))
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
