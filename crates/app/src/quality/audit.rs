//! The audit of what a blind guesser can exploit, and the items behind its figures.

use clipwright_core::{
    audit::{self, Audit, Balanced, Guesser, LeftOut},
    item::Item,
    taxonomy::spelling,
    text::{count, fold},
};
use serde::{Deserialize, Serialize};

use crate::{
    diagnostic::{About, Code, Diagnostic},
    items::{ItemPage, rows},
    project::Snapshot,
};

/// The window and balanced exports always use this seed, so that they agree with each other and with yesterday.
pub const SEED: u32 = 0;

/// What to list of a category.
#[derive(Clone, Debug, Deserialize, specta::Type)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub enum Leak {
    /// The items that this guesser gets right.
    Guesser { guesser: Guesser },
    /// The items whose key is this text.
    Key { text: String },
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct BalancePreview {
    pub kept: usize,
    pub of: usize,
    pub left_out: Vec<LeftOut>,
}

impl Snapshot {
    pub fn audit(&self, seed: u32) -> Audit {
        audit::audit(&self.items().iter().collect::<Vec<_>>(), self.taxonomy(), seed)
    }

    /// The first `most` of them.
    pub fn leaking_items(&self, category: &str, leak: &Leak, most: usize) -> ItemPage {
        let wanted = fold(category);
        let taxonomy = self.taxonomy();
        let items: Vec<_> =
            self.items().iter().filter(|item| item.is_askable() && fold(&item.category) == wanted).collect();
        let found: Vec<&Item> = match leak {
            Leak::Guesser { guesser } => audit::guessed_items(&items, *guesser, SEED)
                .into_iter()
                .filter_map(|id| self.find_item(id))
                .collect(),
            Leak::Key { text } => {
                let known = taxonomy.category(category);
                let meaning = |text: &str| {
                    spelling(
                        known.and_then(|known| taxonomy.term(known.id, text)).map_or(text, |term| &term.name),
                    )
                };
                items
                    .into_iter()
                    .filter(|item| item.keys().any(|key| meaning(&key.text) == meaning(text)))
                    .collect()
            }
        };
        ItemPage { total: found.len(), rows: rows(self, found.into_iter().take(most)) }
    }

    pub fn preview_balance(&self) -> BalancePreview {
        let items: Vec<_> = self.items().iter().filter(|item| item.is_askable()).collect();
        let Balanced { dropped, left_out } = audit::balanced(&items, SEED);
        BalancePreview { kept: items.len() - dropped.len(), of: items.len(), left_out }
    }
}

/// Keeps the subset on which blind guessing is at chance, and says in a line for each category what it left out.
pub(crate) fn keep_balanced(items: &mut Vec<&Item>) -> (Vec<String>, Vec<Diagnostic>) {
    const KEYS_NAMED: usize = 4;
    let Balanced { dropped, left_out } = audit::balanced(items, SEED);
    let ids = items.extract_if(.., |item| dropped.contains(&item.id)).map(Item::public_id).collect();
    let lines = left_out.into_iter().map(|LeftOut { category, items, of, keys }| {
        let named: Vec<_> =
            keys.iter().take(KEYS_NAMED).map(|(key, items)| format!("“{key}” ({items})")).collect();
        let more = if keys.len() > KEYS_NAMED { ", …" } else { "" };
        let category = if category.is_empty() { "no category" } else { &category };
        format!(
            "{category}: {items} of {} left out for balance, with the keys {}{more}",
            count(of as usize, "item"),
            named.join(", ")
        )
    });
    (ids, lines.map(|line| Code::LeftOut.about(About::Project, line)).collect())
}
