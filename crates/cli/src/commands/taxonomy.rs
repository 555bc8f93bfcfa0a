//! `taxonomy …`

use std::path::PathBuf;

use clap::Subcommand;
use clipwright_app::{
    Result,
    taxonomy::{CategoryNode, Preset, TaxonomyFormat},
};

use super::by_name;
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Subcommand)]
pub enum Command {
    /// Add a taxonomy's categories to a project, in place of those with the same names
    Import {
        /// The project file
        project: PathBuf,
        /// A category.json, or a table with the columns category, subclass and term
        file: PathBuf,
    },
    /// Add the categories of one of Clipwright's own taxonomies that the project does not have yet
    Preset {
        /// The project file
        project: PathBuf,
        /// cinematography, musebench or worldsense
        #[arg(value_parser = by_name::<Preset>)]
        name: Preset,
    },
    /// Make a starting taxonomy from the items' options, for the categories that have none
    Propose {
        /// The project file
        project: PathBuf,
    },
    /// List the terms, and how often each is offered and is the answer
    Show {
        /// The project file
        project: PathBuf,
    },
    /// Write the taxonomy as a category.json or a CSV table
    Export {
        /// The project file
        project: PathBuf,
        /// The file to write
        out: PathBuf,
        /// json or csv [default: by the name of OUT]
        #[arg(long, value_parser = by_name::<TaxonomyFormat>)]
        format: Option<TaxonomyFormat>,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Output> {
        let report = match self {
            Self::Import { project, file } => context.open(&project)?.import_taxonomy(&file)?,
            Self::Preset { project, name } => context.open(&project)?.add_preset(name)?,
            Self::Propose { project } => context.open(&project)?.propose_taxonomy()?,
            Self::Export { project, out, format, force } => context
                .open(&project)?
                .snapshot()?
                .export_taxonomy(&out, format.unwrap_or(TaxonomyFormat::usual_for(&out)), force)?,
            Self::Show { project } => return Ok(shown(&context.open(&project)?.snapshot()?.taxonomy_tree())),
        };
        Ok(Output::report(&report, &report.summary).warnings(&report.warnings))
    }
}

fn shown(tree: &[CategoryNode]) -> Output {
    let mut rows = Vec::new();
    for CategoryNode { category, subclasses, .. } in tree {
        for node in subclasses {
            let subclass =
                node.subclass.name.clone() + if node.subclass.exclusive { "" } else { " (not exclusive)" };
            let row = |term: &str, offered: String, key: String, definition: &str| {
                [category.name.clone(), subclass.clone(), term.into(), offered, key, definition.into()]
            };
            rows.extend(
                node.terms
                    .is_empty()
                    .then(|| row("", String::new(), String::new(), &node.subclass.definition)),
            );
            rows.extend(node.terms.iter().map(|one| {
                row(&one.term.name, one.offered.to_string(), one.key.to_string(), &one.term.definition)
            }));
        }
    }
    Output::new(&tree, table(["category", "subclass", "term", "offered", "key", "definition"], rows))
}
