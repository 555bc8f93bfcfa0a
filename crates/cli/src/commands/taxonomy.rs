//! `taxonomy …`

use std::path::PathBuf;

use clap::Subcommand;
use clipwright_app::Result;

use crate::{Context, output::Output};

#[derive(Subcommand)]
pub enum Command {
    /// Add a taxonomy's categories to a project, in place of those with the same names
    Import {
        /// The project file
        project: PathBuf,
        /// A category.json
        file: PathBuf,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Output> {
        match self {
            Self::Import { project, file } => {
                let report = context.open(&project)?.import_taxonomy(&file)?;
                Ok(Output::new(&report, &report.summary).warnings(&report.warnings))
            }
        }
    }
}
