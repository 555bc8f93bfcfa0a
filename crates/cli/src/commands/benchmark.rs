//! `import`, `items`, `stats` and `export`.

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{
    Project, Result,
    export::{ExportFormat, ExportOptions},
    import::ImportOptions,
    item_table::ItemQuery,
};
use clipwright_core::item::Item;
use serde_json::{Value, json};

use super::by_name;
use crate::{
    Context,
    output::{Output, table},
};

#[derive(Args)]
pub struct Import {
    /// The project file
    project: PathBuf,
    /// ShotBench's TSV, a table with the columns id, question, A, B, …, answer, category, or JSON Lines
    file: PathBuf,
    /// Replace items that have the same id and other content
    #[arg(long)]
    update: bool,
    /// Keep this file's ids apart from those of other files
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
}

impl Import {
    pub fn run(self, context: &Context) -> Result<Output> {
        let options = ImportOptions { update: self.update, collection: self.collection };
        let report = context.open(&self.project)?.import(&self.file, &options, &())?;
        Ok(Output::new(&report, &report.summary).warnings(&report.warnings))
    }
}

#[derive(Args)]
pub struct Items {
    /// The project file
    project: PathBuf,
}

impl Items {
    pub fn run(self, context: &Context) -> Result<Output> {
        let mut project = context.open(&self.project)?;
        let items = project.items()?;
        let rows = items.iter().map(|item| {
            let keys: Vec<_> = item.keys().map(|key| key.text.as_str()).collect();
            let state = if item.is_draft() {
                "draft"
            } else if item.proposal.is_some() {
                "proposal"
            } else {
                ""
            };
            [item.public_id(), item.category.clone(), item.stem.clone(), keys.join("; "), state.into()]
        });
        let text = table(["id", "category", "question", "answer", ""], rows);
        Ok(Output::new(&items.iter().map(described).collect::<Vec<_>>(), text))
    }
}

pub fn statistics(project: &mut Project) -> Result<Output> {
    let charts = project.statistics(&ItemQuery::default())?;
    let tables = charts.iter().map(|chart| {
        table([chart.title, "items"], chart.bars.iter().map(|bar| [bar.label.clone(), bar.items.to_string()]))
    });
    Ok(Output::new(&charts, tables.collect::<Vec<_>>().join("\n")))
}

fn described(item: &Item) -> Value {
    let options: Value =
        item.options.iter().map(|option| json!({ "text": option.text, "key": option.key })).collect();
    json!({
        "id": item.public_id(),
        "stem": item.stem,
        "category": item.category,
        "options": options,
        "sub_domain": item.sub_domain,
        "multi_select": item.multi_select,
        "collection": item.collection(),
        "draft": item.is_draft(),
        "proposal": item.proposal.is_some(),
    })
}

#[derive(Args)]
pub struct Export {
    /// The project file
    project: PathBuf,
    /// The file to write
    out: PathBuf,
    /// jsonl or shotbench
    #[arg(long, value_parser = by_name::<ExportFormat>)]
    format: ExportFormat,
    /// Include unfinished items
    #[arg(long)]
    with_drafts: bool,
    /// Include the authors' notes and the narration that items were written from
    #[arg(long)]
    with_notes: bool,
    /// Write only the largest subset found on which blind guessing is at chance
    #[arg(long)]
    balanced: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<Output> {
        let Self { format, with_drafts, with_notes, balanced, force: replace, .. } = self;
        let options = ExportOptions { format, with_drafts, with_notes, balanced, replace };
        let report = context.open(&self.project)?.export(&self.out, &options)?;
        Ok(Output::new(&report, &report.summary).warnings(&report.warnings))
    }
}
