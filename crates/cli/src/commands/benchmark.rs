//! `items` and `stats`.

use std::{collections::HashMap, path::PathBuf};

use clap::Args;
use clipwright_app::{Project, Result, exchange::cut_from::CutFrom, items::ItemQuery};
use clipwright_core::{id::SourceId, item::Item};
use serde_json::{Value, json};

use crate::{
    Context,
    output::{Output, table},
};

#[derive(Args)]
pub struct Items {
    /// The project file
    project: PathBuf,
}

impl Items {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let snapshot = project.snapshot()?;
        let media = snapshot.media_names();
        let items = snapshot.items();
        let shows_key = project.is_for_rating()?.then(|| snapshot.shows_key()).transpose()?;
        let shows_key = |item: &Item| shows_key.as_ref().is_none_or(|shows_key| shows_key(item));
        let rows = items.iter().map(|item| {
            let keys: Vec<_> = item.keys().filter(|_| shows_key(item)).map(|key| key.text.as_str()).collect();
            let state = if item.is_draft() {
                "draft"
            } else if item.proposal.is_some() {
                "proposal"
            } else if item.is_held_back() {
                "held back"
            } else {
                ""
            };
            [item.public_id(), item.category.clone(), item.stem.clone(), keys.join("; "), state.into()]
        });
        let text = table(["id", "category", "question", "answer", ""], rows);
        Ok(Output::list(items.iter().map(|item| described(item, &media, shows_key(item))), text))
    }
}

pub fn statistics(project: &Project) -> Result<Output> {
    let charts = project.snapshot()?.statistics(&ItemQuery::default());
    let tables = charts.iter().map(|chart| {
        table([chart.title, "items"], chart.bars.iter().map(|bar| [bar.label.clone(), bar.items.to_string()]))
    });
    Ok(Output::new(&charts, tables.collect::<Vec<_>>().join("\n")))
}

fn described(item: &Item, media: &HashMap<SourceId, String>, shows_key: bool) -> Value {
    let options = if shows_key { item.options.iter().collect() } else { item.options_for_raters() };
    let options: Value = options
        .iter()
        .map(|option| json!({ "text": option.text, "key": shows_key.then_some(option.key) }))
        .collect();
    let own = item.source.and_then(|source| media.get(&source));
    // An item on a clip that Clipwright exported still knows its place in the film.
    let cut_from = CutFrom::among(&item.extra).filter(|_| item.evidence.is_none());
    let evidence = cut_from.as_ref().map_or(item.evidence, |film| film.evidence);
    json!({
        "id": item.public_id(),
        "stem": item.stem,
        "category": item.category,
        "options": options,
        "sub_domain": item.sub_domain,
        "multi_select": item.multi_select,
        "collection": item.collection(),
        "media": cut_from.as_ref().map(|film| &film.title).or(own),
        "clip": own.filter(|_| cut_from.is_some()),
        "start_ms": evidence.map(|evidence| evidence.span.start_ms()),
        "end_ms": evidence.map(|evidence| evidence.span.end_ms()),
        "draft": item.is_draft(),
        "proposal": item.proposal.is_some(),
        "held_back": item.is_held_back(),
    })
}
