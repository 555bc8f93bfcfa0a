//! What the checks have found, kept up to date as the project changes.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, OnceLock},
};

use clipwright_core::{
    checks::{Finding, Subject, Surroundings},
    id::{ItemId, RawId, SourceId},
    item::Item,
};
use rayon::prelude::*;

use crate::project::{Snapshot, Stale, locked};

/// Every item's findings, with the surroundings in which it was checked.
#[derive(Clone, Default)]
pub(crate) struct Findings(HashMap<ItemId, (RawId, Arc<[Finding]>)>);

/// Worked out when someone first asks. An edit can only affect the items that share its surroundings, so only those
/// are checked again.
#[derive(Default)]
pub(crate) struct FindingsIndex {
    current: OnceLock<Arc<Findings>>,
    /// An earlier snapshot's, with all that has changed since.
    inherited: Option<(Arc<Findings>, Stale)>,
    /// The surroundings last asked for: typing asks for the same ones at every key.
    nearby: Mutex<Option<(RawId, Arc<Surroundings>)>>,
}

impl Findings {
    pub fn of(&self, item: ItemId) -> &[Finding] {
        self.0.get(&item).map_or(&[], |(_, findings)| findings)
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        self.0.values().flat_map(|(_, findings)| findings.iter())
    }

    /// Gives the surroundings to check again.
    fn forget(&mut self, stale: &Stale, snapshot: &Snapshot) -> HashSet<RawId> {
        let mut groups: HashSet<RawId> = stale.sources.iter().map(|source| source.0).collect();
        for id in &stale.items {
            groups.extend(self.0.remove(id).map(|(group, _)| group));
            groups.extend(snapshot.find_item(*id).map(Surroundings::of));
        }
        groups
    }
}

impl FindingsIndex {
    pub fn after(&self, stale: &Stale) -> Self {
        let known = self.current.get().map(|findings| (findings.clone(), Stale::default()));
        let mut inherited = known.or_else(|| self.inherited.clone()).filter(|_| !stale.rules);
        if let Some((_, so_far)) = &mut inherited {
            so_far.items.extend(&stale.items);
            so_far.sources.extend(&stale.sources);
        }
        Self { inherited, ..Self::default() }
    }
}

impl Snapshot {
    pub(crate) fn findings(&self) -> &Findings {
        self.findings.current.get_or_init(|| match &self.findings.inherited {
            Some((known, stale)) if stale.items.is_empty() && stale.sources.is_empty() => known.clone(),
            Some((known, stale)) => {
                let mut findings = Findings::clone(known);
                let groups = findings.forget(stale, self);
                self.check(findings, |group| groups.contains(group))
            }
            None => self.check(Findings::default(), |_| true),
        })
    }

    fn check(&self, mut findings: Findings, is_due: impl Fn(&RawId) -> bool) -> Arc<Findings> {
        let mut groups: HashMap<RawId, Vec<&Item>> = HashMap::new();
        for (group, item) in self.items().iter().map(|item| (Surroundings::of(item), item)) {
            if is_due(&group) {
                groups.entry(group).or_default().push(item);
            }
        }
        let check = |(&group, items): (&RawId, &Vec<&Item>)| -> Vec<_> {
            let surroundings = self.surroundings(items[0].source, items);
            items
                .iter()
                .map(|item| (item.id, (group, self.subject(item, &surroundings).findings().into())))
                .collect()
        };
        findings.0.par_extend(groups.par_iter().flat_map_iter(check));
        Arc::new(findings)
    }

    /// `item` need not have been saved.
    pub(crate) fn examine<T>(&self, item: &Item, look: impl FnOnce(&Subject<'_>) -> T) -> T {
        let group = Surroundings::of(item);
        let known = locked(&self.findings.nearby).clone().filter(|(known, _)| *known == group);
        let (_, surroundings) = known.unwrap_or_else(|| {
            let same = |other: &&Item| other.source == item.source && Surroundings::of(other) == group;
            let items: Vec<_> = self.items().iter().filter(same).collect();
            locked(&self.findings.nearby)
                .insert((group, Arc::new(self.surroundings(item.source, &items))))
                .clone()
        });
        look(&self.subject(item, &surroundings))
    }

    pub(crate) fn surroundings(&self, source: Option<SourceId>, items: &[&Item]) -> Surroundings {
        let kind = source.and_then(|id| Some(self.source(id).ok()?.kind));
        Surroundings::new(kind, items, source.map_or(&[], |source| self.cues(source)))
    }

    pub(crate) fn subject<'a>(&'a self, item: &'a Item, surroundings: &'a Surroundings) -> Subject<'a> {
        Subject::new(item, self.taxonomy(), self.check_settings(), surroundings)
    }
}
