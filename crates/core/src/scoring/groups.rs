//! Questions that are also scored together, as right only if all are right.

use std::collections::{HashMap, HashSet};

use crate::id::ItemId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    id: ItemId,
    /// How many items it has. A group counts only where all of them are among the answers.
    pub size: usize,
}

/// The groups that one question is in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Groups {
    /// The questions that were split from one item.
    pub split: Option<Group>,
    /// The questions that share their options, each of which is the key once.
    pub set: Option<Group>,
}

/// An item, with the item that it was made from and the first member of its set.
pub type Ties = (ItemId, Option<ItemId>, Option<ItemId>);

pub fn groups_by_item(ties: impl IntoIterator<Item = Ties>) -> HashMap<ItemId, Groups> {
    let ties: HashSet<Ties> = ties.into_iter().collect();
    let (mut splits, mut sets) = (HashMap::<_, usize>::new(), HashMap::<_, usize>::new());
    for &(item, made_from, set) in &ties {
        *splits.entry(Some(made_from.unwrap_or(item))).or_default() += 1;
        *sets.entry(set).or_default() += 1;
    }
    let group = |id: Option<ItemId>, sizes: &HashMap<_, usize>| {
        Some(Group { id: id?, size: sizes[&id] }).filter(|group| group.size > 1)
    };
    let groups = |(item, made_from, set): Ties| {
        (item, Groups { split: group(Some(made_from.unwrap_or(item)), &splits), set: group(set, &sets) })
    };
    ties.into_iter().map(groups).collect()
}
