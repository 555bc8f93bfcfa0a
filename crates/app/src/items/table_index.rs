//! What filtering and scrolling the table would otherwise work out again and again.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use clipwright_core::id::ItemId;
use rayon::prelude::*;

use super::table::{ItemQuery, ItemState, state};
use crate::{
    project::{ItemIndex, Snapshot, Stale, locked},
    quality::{Purpose, Readiness},
};

#[derive(Default)]
pub(crate) struct TableIndex {
    /// Of the items that have been looked at. A row's own badge is never taken from here.
    states: Mutex<Arc<HashMap<ItemId, ItemState>>>,
    /// The places of the items that the table last asked for.
    last_match: Mutex<Option<(ItemQuery, Arc<Vec<usize>>)>>,
}

impl TableIndex {
    pub fn after(earlier: Option<&Snapshot>, items: &ItemIndex, stale: &Stale) -> Self {
        let earlier = earlier.filter(|_| !stale.rules);
        let mut states = earlier.map(|earlier| locked(&earlier.table.states).clone()).unwrap_or_default();
        if !states.is_empty() {
            let on_sources =
                stale.sources.iter().flat_map(|&source| items.on_source(source)).map(|item| item.id);
            for id in stale.items.iter().chain(&stale.reviewed).copied().chain(on_sources) {
                Arc::make_mut(&mut states).remove(&id);
            }
        }
        Self { states: Mutex::new(states), last_match: Mutex::default() }
    }

    /// For when something outside the project's file has changed what is ready.
    pub fn forget_states(&self) {
        (*locked(&self.states), *locked(&self.last_match)) = Default::default();
    }

    /// Of every item.
    pub(crate) fn states(&self, snapshot: &Snapshot) -> Arc<HashMap<ItemId, ItemState>> {
        let (mut states, items) = (locked(&self.states).clone(), snapshot.items());
        if states.len() < items.len() {
            let readiness = Readiness::new(snapshot, Purpose::ANY);
            let unknown = (0..items.len())
                .into_par_iter()
                .map(|place| &items[place])
                .filter(|item| !states.contains_key(&item.id));
            let found: Vec<_> = unknown.map(|item| (item.id, state(&readiness, item))).collect();
            Arc::make_mut(&mut states).extend(found);
            *locked(&self.states) = states.clone();
        }
        states
    }

    pub(super) fn matches(&self, query: &ItemQuery, find: impl FnOnce() -> Vec<usize>) -> Arc<Vec<usize>> {
        let known = locked(&self.last_match).clone().filter(|(asked, _)| asked == query);
        let (_, places) = known.unwrap_or_else(|| {
            let found = (query.clone(), Arc::new(find()));
            locked(&self.last_match).insert(found).clone()
        });
        places
    }
}
