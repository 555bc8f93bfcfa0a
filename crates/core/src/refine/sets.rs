//! Which questions form whole sets, and what the others wait for.
//!
//! A set is some questions with the same options, each of which is the key once. Whatever a guesser makes of the
//! options, it gets exactly one of them right.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::{
    id::RawId,
    item::Item,
    taxonomy::{spelling, yes_no_key},
    text::{count, excerpt, fold},
};

/// The places of each set's members. What is left of sets that have lost a member can form others.
pub fn whole_sets(items: &[&Item]) -> Vec<Vec<usize>> {
    let is_member = |&at: &usize| {
        let item = items[at];
        item.needs_partners() && item.set.is_some() && item.keys().count() == 1
    };
    let members = (0..items.len()).filter(is_member).collect();
    let (mut sets, rest) = gather(items, members, |item| item.set.unwrap_or_default().0);
    sets.extend(gather(items, rest, |item| RawId::derive(&[spelling(&item.stem).as_bytes()])).0);
    sets
}

/// The sets among items that have the same `bond`, and the items that are left over.
fn gather(items: &[&Item], places: Vec<usize>, bond: fn(&Item) -> RawId) -> (Vec<Vec<usize>>, Vec<usize>) {
    let mut alike: BTreeMap<_, BTreeMap<String, Vec<usize>>> = BTreeMap::new();
    for at in places {
        let item = items[at];
        let mut options: Vec<_> = item.options.iter().map(|option| spelling(&option.text)).collect();
        options.sort();
        let by_key = alike.entry((bond(item), fold(&item.category), options)).or_default();
        by_key.entry(item.keys().map(|key| spelling(&key.text)).collect()).or_default().push(at);
    }
    let (mut sets, mut rest) = (Vec::new(), Vec::new());
    for ((.., options), by_key) in alike {
        let fewest =
            by_key.values().map(Vec::len).min().filter(|_| by_key.len() == options.len()).unwrap_or(0);
        sets.extend((0..fewest).map(|nth| by_key.values().map(|places| places[nth]).collect()));
        rest.extend(by_key.values().flat_map(|places| &places[fewest..]));
    }
    rest.sort_unstable();
    (sets, rest)
}

/// Beside the items: whether each needs partners and has no whole set among them.
pub fn without_partners(items: &[&Item]) -> Vec<bool> {
    let mut lacking: Vec<_> = items.iter().map(|item| item.needs_partners()).collect();
    whole_sets(items).into_iter().flatten().for_each(|at| lacking[at] = false);
    lacking
}

/// Held-back items that wait for the same thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Waiting {
    pub category: String,
    /// Their key, or their question if that is answered with yes or no.
    pub subject: String,
    pub items: usize,
    /// What would release them all.
    pub needs: String,
}

/// The largest groups first.
pub fn waiting(items: &[&Item]) -> Vec<Waiting> {
    let mut by_subject: BTreeMap<(&str, &str, Option<bool>), Vec<&Item>> = BTreeMap::new();
    for &item in items.iter().filter(|item| item.is_held_back()) {
        let answer = yes_no_key(item);
        let key = item.keys().next().filter(|_| answer.is_none());
        let subject = key.map_or(&item.stem, |key| &key.text);
        by_subject.entry((item.category.trim(), subject, answer)).or_default().push(item);
    }
    let mut found = Vec::new();
    for ((category, subject, answer), items) in by_subject {
        let mut offered: HashMap<&str, usize> = HashMap::new();
        items
            .iter()
            .flat_map(|item| distractors(item))
            .for_each(|text| *offered.entry(text).or_default() += 1);
        // Naming the partners that suit the most keeps the groups few.
        let mut by_partners: BTreeMap<Vec<&str>, usize> = BTreeMap::new();
        for item in items {
            let most = distractors(item).map(|text| offered[text]).max();
            let mut partners: Vec<_> = distractors(item).filter(|text| Some(offered[text]) == most).collect();
            partners.sort_unstable();
            *by_partners.entry(partners).or_default() += 1;
        }
        found.extend(by_partners.into_iter().map(|(partners, items)| Waiting {
            category: category.into(),
            subject: subject.into(),
            items,
            needs: shots_wanted(items, answer, &partners),
        }));
    }
    found.sort_by_key(|group| std::cmp::Reverse(group.items));
    found
}

/// What would release one held-back item.
pub fn partner_wanted(item: &Item) -> String {
    shots_wanted(1, yes_no_key(item), &distractors(item).collect::<Vec<_>>())
}

fn distractors(item: &Item) -> impl Iterator<Item = &str> {
    item.options.iter().filter(|option| !option.key).map(|option| option.text.as_str())
}

fn shots_wanted(shots: usize, answer: Option<bool>, partners: &[&str]) -> String {
    let keys: Vec<_> = partners.iter().map(|text| excerpt(text, 60)).collect();
    let (shots, keys) = (count(shots, "more shot"), keys.join(" or "));
    match answer {
        Some(_) => format!("{shots} where the answer is “{keys}”"),
        None => format!("{shots} whose key is {keys}"),
    }
}
