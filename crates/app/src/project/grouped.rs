//! Records under what they belong to, such as cues under their source. Snapshots share the groups that are the same.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use clipwright_core::id::RawId;
use clipwright_store::Record;

use super::Changes;
use crate::Result;

#[derive(Clone, Default)]
pub struct Grouped<R>(Arc<Groups<R>>);

#[derive(Clone, Default)]
struct Groups<R> {
    groups: BTreeMap<RawId, Arc<Vec<R>>>,
    owners: HashMap<RawId, RawId>,
}

impl<R: Record + Clone> Grouped<R> {
    pub fn of(&self, owner: impl Into<RawId>) -> &[R] {
        self.0.groups.get(&owner.into()).map_or(&[], |group| group)
    }

    pub fn all(&self) -> impl Iterator<Item = &R> {
        self.0.groups.values().flat_map(|group| group.iter())
    }

    /// Records with the same `order` stay as they entered. Gives the owners whose groups have changed.
    pub fn follow<K: Ord>(
        &mut self,
        changes: &Changes<'_>,
        owner: fn(&R) -> RawId,
        order: fn(&R) -> K,
    ) -> Result<BTreeSet<RawId>> {
        let (changed, mut affected) = (changes.records(|record: R| record)?, BTreeSet::new());
        if changed.is_empty() {
            return Ok(affected);
        }
        let Groups { groups, owners } = Arc::make_mut(&mut self.0);
        let (mut revised, mut added) = (HashMap::new(), Vec::new());
        for (id, record) in changed {
            let (before, after) = (owners.remove(&id), record.as_ref().map(owner));
            owners.extend(after.map(|after| (id, after)));
            affected.extend(before.into_iter().chain(after));
            match before == after {
                true => revised.extend(record.map(|record| (id, record))),
                false => added.extend(after.zip(record)),
            }
        }
        for (owner, record) in added {
            Arc::make_mut(groups.entry(owner).or_default()).push(record);
        }
        for &owner in &affected {
            let group = Arc::make_mut(groups.entry(owner).or_default());
            group.retain_mut(|record| {
                let id = record.id().into();
                *record = revised.remove(&id).unwrap_or_else(|| std::mem::take(record));
                owners.get(&id) == Some(&owner)
            });
            group.sort_by_key(order);
        }
        Ok(affected)
    }
}
