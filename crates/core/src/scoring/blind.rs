//! What the audit's best blind guesser scores on the questions of a run, as they were asked.

use super::Row;
use crate::{
    audit::{self, Audit},
    item::{Choice, Item},
    taxonomy::Taxonomy,
};

/// Leaves out multi-select, where a guesser's one pick is no answer, and rotations, which would teach it the key.
pub fn guess(rows: &[Row], seed: u32) -> Audit {
    let mut seen = std::collections::HashSet::new();
    let single =
        rows.iter().filter(|row| !row.multi_select && row.rotation_of.is_none() && seen.insert(&row.name));
    let items: Vec<_> = single.map(item_of).collect();
    audit::audit(&items.iter().collect::<Vec<_>>(), &Taxonomy::default(), seed)
}

fn item_of(row: &Row) -> Item {
    let choice = |(position, text): (usize, &str)| Choice {
        text: text.to_owned(),
        key: row.keys.has(position),
        ..Choice::default()
    };
    Item {
        stem: row.stem.clone(),
        options: row.option_texts().map(choice).collect(),
        category: row.category().to_owned(),
        ..Item::default()
    }
}
