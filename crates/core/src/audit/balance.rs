//! The largest subset that we can find on which blind guessing is at chance.
//!
//! Two searches take turns until neither finds a leak: one evens out single cues, and the other prunes what the
//! learned guesser gets right and trains it afresh.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::{Embeddings, even_out::Search, prune::Pruner, sample::Sample};
use crate::{id::ItemId, item::Item, text::excerpt};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Balanced {
    pub dropped: HashSet<ItemId>,
    pub left_out: Vec<LeftOut>,
}

/// What one category lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct LeftOut {
    pub category: String,
    pub items: u32,
    pub of: u32,
    /// The keys of the items left out, with how many had each, the commonest first.
    pub keys: Vec<(String, u32)>,
}

pub fn balanced(items: &[&Item], embeddings: Option<&Embeddings>, seed: u32) -> Balanced {
    let sample = Sample::of(items);
    let mut search = Search::new(&sample, seed);
    search.even_out_all();
    search.take_back_all();
    let mut pruner = Pruner::new(&sample, embeddings, seed);
    while pruner.prune(&mut search.is_dropped) && search.even_out_all() {}
    let is_dropped = search.is_dropped;

    let left_out = sample.categories.iter().filter_map(|category| {
        let dropped: Vec<_> = category.rows.iter().filter(|row| is_dropped[row.place]).collect();
        let mut keys: BTreeMap<usize, u32> = BTreeMap::new();
        for key in dropped.iter().flat_map(|row| &row.options).filter(|offer| offer.key) {
            *keys.entry(key.text() - category.first_text).or_default() += 1;
        }
        let mut keys: Vec<_> =
            keys.into_iter().map(|(text, items)| (excerpt(category.texts[text], 60), items)).collect();
        keys.sort_by_key(|(_, items)| std::cmp::Reverse(*items));
        let (items, of) = (dropped.len() as u32, category.rows.len() as u32);
        (items > 0).then(|| LeftOut { category: category.name.into(), items, of, keys })
    });
    let dropped = sample.rows().filter(|row| is_dropped[row.place]).map(|row| row.item.id).collect();
    Balanced { left_out: left_out.collect(), dropped }
}
