//! Which items go out, and under which ids.

use std::collections::{HashMap, HashSet};

use clipwright_core::{item::Item, review::Status, source::Vetting, text::count};
use serde::Deserialize;

use crate::{
    audit,
    catalog::Catalog,
    item_table::{ItemQuery, matching},
};

/// By default, every finished item that review has not rejected.
#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
#[serde(rename = "ItemSelection")]
pub struct Selection {
    pub matching: Option<ItemQuery>,
    pub accepted_only: bool,
    pub with_drafts: bool,
    pub with_rejected: bool,
    /// Only the largest subset found on which blind guessing is at chance.
    pub balanced: bool,
}

/// What people should know of a choice of items, a line each.
#[derive(Default)]
pub(crate) struct Remarks(pub Vec<String>);

impl Remarks {
    pub fn add(&mut self, items: usize, what: &str) {
        self.0.extend((items > 0).then(|| format!("{}: {what}", count(items, "item"))));
    }

    pub fn keep(&mut self, items: &mut Vec<&Item>, otherwise: &str, wanted: impl Fn(&Item) -> bool) {
        let before = items.len();
        items.retain(|item| wanted(item));
        self.add(before - items.len(), &format!("left out, {otherwise}"));
    }
}

impl Selection {
    /// In the project's order, and not yet balanced.
    pub(crate) fn items<'a>(&self, catalog: &'a Catalog, remarks: &mut Remarks) -> Vec<&'a Item> {
        let mut items = match self.matching.clone() {
            Some(query) => matching(catalog, &ItemQuery { sort: None, descending: false, ..query }),
            None => catalog.items().iter().collect(),
        };
        remarks.keep(&mut items, "as drafts or unconfirmed proposals", |item| {
            item.proposal.is_none() && (self.with_drafts || !item.is_draft())
        });
        remarks.keep(&mut items, "as rejected in review", |item| {
            self.with_rejected || item.status() != Status::Rejected
        });
        remarks.keep(&mut items, "as not accepted in review", |item| {
            !self.accepted_only || item.status() == Status::Accepted
        });
        let is_rejected =
            |item: &&&Item| catalog.source_of(item).is_some_and(|source| source.vetting == Vetting::Rejected);
        remarks.add(items.iter().filter(is_rejected).count(), "exported, although the source was rejected");
        items
    }

    /// The last step, since leaving out anything more would spoil it. Gives the ids of what it left out.
    pub(crate) fn balance(&self, items: &mut Vec<&Item>, remarks: &mut Remarks) -> Vec<String> {
        let (left_out, lines) = if self.balanced { audit::keep_balanced(items) } else { Default::default() };
        remarks.0.extend(lines);
        left_out
    }
}

/// Each item with an id that no other has.
pub(crate) fn named<'a>(items: &[&'a Item], remarks: &mut Remarks) -> Vec<(&'a Item, String)> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for id in items.iter().filter_map(|item| item.imported_id()) {
        *uses.entry(id).or_default() += 1;
    }
    remarks.add(
        uses.values().filter(|&&uses| uses > 1).sum(),
        "the id is in several collections, so the collection's name goes before it",
    );
    let name = |item: &Item| match item.imported_id().filter(|id| uses[id] > 1).zip(item.collection()) {
        Some((id, collection)) => format!("{collection}/{id}"),
        None => item.public_id(),
    };
    // Another item may have been imported under the very name that this gives.
    let mut taken = HashSet::new();
    let unique = |&item: &&'a Item| match name(item) {
        name if !name.contains('/') || taken.insert(name.clone()) => (item, name),
        _ => (item, item.id.to_string()),
    };
    items.iter().map(unique).collect()
}
