//! What the checks have found, kept up to date as the project changes.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
};

use clipwright_core::{
    checks::{Finding, Subject, Surroundings},
    id::{ItemId, RawId, SourceId},
    item::Item,
    meaning::{Coverage, Judgements},
};
use rayon::prelude::*;

use crate::project::{Snapshot, Stale, locked};

#[derive(Clone, Default)]
pub(crate) struct Findings {
    items: HashMap<ItemId, Checked>,
    /// How many judgements of meaning there were. More arrive with no change to the project.
    judgements: usize,
}

#[derive(Clone)]
struct Checked {
    surroundings: RawId,
    findings: Arc<[Finding]>,
    coverage: Coverage,
}

/// Worked out when someone first asks. An edit can only affect the items that share its surroundings, so only those
/// are checked again.
#[derive(Default)]
pub(crate) struct FindingsIndex {
    current: Mutex<Option<Arc<Findings>>>,
    /// Held while they are worked out, which a write must not wait for.
    working: Mutex<()>,
    /// An earlier snapshot's, with all that has changed since.
    inherited: Option<(Arc<Findings>, Stale)>,
    /// The surroundings last asked for: typing asks for the same ones at every key.
    nearby: Mutex<Option<(RawId, Arc<Surroundings>)>>,
}

impl Findings {
    pub fn of(&self, item: ItemId) -> &[Finding] {
        self.items.get(&item).map_or(&[], |checked| &checked.findings)
    }

    pub fn coverage(&self, item: ItemId) -> Coverage {
        self.items.get(&item).map_or(Coverage::Checked, |checked| checked.coverage)
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        self.items.values().flat_map(|checked| checked.findings.iter())
    }

    /// Gives the surroundings to check again.
    fn forget(&mut self, stale: &Stale, snapshot: &Snapshot) -> HashSet<RawId> {
        let mut groups: HashSet<RawId> = stale.sources.iter().map(|source| source.0).collect();
        for id in &stale.items {
            groups.extend(self.items.remove(id).map(|checked| checked.surroundings));
            groups.extend(snapshot.find_item(*id).map(Surroundings::of));
        }
        groups
    }

    /// The surroundings of the items that have got the judgement that they waited for.
    fn answered(&self, judgements: &impl Judgements) -> impl Iterator<Item = RawId> {
        self.items.values().filter_map(|checked| match checked.coverage {
            Coverage::Awaits(inference) => judgements.of(inference).map(|_| checked.surroundings),
            _ => None,
        })
    }
}

impl FindingsIndex {
    pub fn after(&self, stale: &Stale) -> Self {
        let known = locked(&self.current).clone().map(|findings| (findings, Stale::default()));
        let mut inherited = known.or_else(|| self.inherited.clone()).filter(|_| !stale.rules);
        if let Some((_, so_far)) = &mut inherited {
            so_far.items.extend(&stale.items);
            so_far.sources.extend(&stale.sources);
        }
        Self { inherited, ..Self::default() }
    }
}

impl Snapshot {
    pub(crate) fn findings(&self) -> Arc<Findings> {
        let (index, cache) = (&self.findings, &self.profile().meaning.cache);
        let _working = locked(&index.working);
        let judgements = cache.catch_up();
        let current = locked(&index.current).clone().map(|known| (known, Stale::default()));
        let findings = match current.as_ref().or(index.inherited.as_ref()) {
            Some((known, stale))
                if stale.items.is_empty() && stale.sources.is_empty() && known.judgements == judgements =>
            {
                known.clone()
            }
            Some((known, stale)) => {
                let mut findings = Findings { items: known.items.clone(), judgements };
                let mut groups = findings.forget(stale, self);
                if known.judgements != judgements {
                    groups.extend(findings.answered(cache));
                }
                self.check(findings, |group| groups.contains(group))
            }
            None => self.check(Findings { judgements, ..Findings::default() }, |_| true),
        };
        locked(&index.current).insert(findings).clone()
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
            let checked = |item: &&Item| {
                let subject = self.subject(item, &surroundings);
                let (findings, coverage) = (subject.findings().into(), subject.meaning().coverage);
                (item.id, Checked { surroundings: group, findings, coverage })
            };
            items.iter().map(checked).collect()
        };
        findings.items.par_extend(groups.par_iter().flat_map_iter(check));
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
            .judged_by(&self.profile().meaning.cache)
    }
}
