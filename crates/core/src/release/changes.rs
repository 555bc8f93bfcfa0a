//! What differs between two releases, item by item.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::PinnedSource;
use crate::{asked::Asked, id::RawId};

/// A question as a release keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frozen {
    pub asked: Asked,
    /// Changes with the item's media, span and covers.
    pub evidence: RawId,
    /// The rest of what its evidence is made from. Absent without media, and in releases that did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pinned: Option<PinnedSource>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
#[serde(rename = "ReleaseDifference")]
pub enum Difference {
    Added,
    Removed,
    Answer,
    Question,
    Options,
    Evidence,
    Category,
    Order,
}

impl Difference {
    pub fn title(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Answer => "answer",
            Self::Question => "question",
            Self::Options => "options",
            Self::Evidence => "evidence",
            Self::Category => "category",
            Self::Order => "order of options",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename = "ReleaseChange")]
pub struct Change {
    /// The item's id in the newer release that has it.
    pub name: String,
    /// The gravest first.
    pub differences: Vec<Difference>,
    pub before: Option<Asked>,
    pub after: Option<Asked>,
}

/// The items that differ, the gravest changes first. Rotations follow from the first order, and are passed over.
pub fn changes(before: &[Frozen], after: &[Frozen]) -> Vec<Change> {
    let is_first = |frozen: &&Frozen| frozen.asked.rotation == 0;
    let earlier: HashMap<_, _> = before.iter().filter(is_first).map(|old| (old.asked.item, old)).collect();
    let later: HashSet<_> = after.iter().map(|new| new.asked.item).collect();
    let kept = after.iter().filter(is_first).map(|new| (earlier.get(&new.asked.item).copied(), Some(new)));
    let gone = before.iter().filter(is_first).filter(|old| !later.contains(&old.asked.item));
    let change = |(old, new): (Option<&Frozen>, Option<&Frozen>)| {
        let differences = match (old, new) {
            (Some(old), Some(new)) => differences(old, new),
            (None, _) => vec![Difference::Added],
            (_, None) => vec![Difference::Removed],
        };
        let name = new.or(old).filter(|_| !differences.is_empty())?.asked.name.clone();
        let [before, after] = [old, new].map(|side| side.map(|frozen| frozen.asked.clone()));
        Some(Change { name, differences, before, after })
    };
    let mut changes: Vec<_> = kept.chain(gone.map(|old| (Some(old), None))).filter_map(change).collect();
    changes.sort_by_key(|change| change.differences[0]);
    changes
}

fn differences(before: &Frozen, after: &Frozen) -> Vec<Difference> {
    fn texts(asked: &Asked, keys_only: bool) -> Vec<&str> {
        let options = asked.options.iter().filter(|option| option.key || !keys_only);
        let mut texts: Vec<&str> = options.map(|option| option.text.as_str()).collect();
        texts.sort_unstable();
        texts
    }
    let (old, new) = (&before.asked, &after.asked);
    let same_options = texts(old, false) == texts(new, false);
    let is_cut_otherwise =
        before.pinned.as_ref().zip(after.pinned.as_ref()).is_some_and(|(old, new)| old.differs_from(new));
    let same_order = old.options.iter().zip(&new.options).all(|(one, other)| one.text == other.text);
    [
        (texts(old, true) != texts(new, true), Difference::Answer),
        (old.stem != new.stem || old.multi_select != new.multi_select, Difference::Question),
        (!same_options, Difference::Options),
        (before.evidence != after.evidence || is_cut_otherwise, Difference::Evidence),
        (old.category != new.category, Difference::Category),
        (same_options && !same_order, Difference::Order),
    ]
    .into_iter()
    .filter_map(|(differs, difference)| differs.then_some(difference))
    .collect()
}
