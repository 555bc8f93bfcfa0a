//! What the checks have found, kept up to date as the project changes.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    checks::{Finding, Subject, Surroundings},
    cue::Cue,
    id::{ItemId, RawId, SourceId},
    item::Item,
};
use clipwright_store::{Kind, Reader};
use rayon::prelude::*;

use crate::project::Catalog;

/// Past this, reading all cues is quicker than asking for each source's.
const MANY_SOURCES: usize = 1_000;

/// Every item's findings, kept between calls. An edit can only affect the items that share its surroundings, so
/// only those are checked again.
#[derive(Default)]
pub(crate) struct Findings {
    revision: Option<i64>,
    by_item: HashMap<ItemId, (RawId, Vec<Finding>)>,
    /// The surroundings last asked for, at a revision: typing asks for the same ones at every key.
    nearby: Option<((RawId, i64), Surroundings)>,
}

impl Findings {
    pub fn of(&self, item: ItemId) -> &[Finding] {
        self.by_item.get(&item).map_or(&[], |(_, findings)| findings)
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        self.by_item.values().flat_map(|(_, findings)| findings)
    }

    pub fn refresh(&mut self, catalog: &Catalog, reader: Reader<'_>) -> clipwright_store::Result<()> {
        let revision = reader.revision()?;
        let stale = match self.revision.take() {
            Some(known) if known <= revision => self.forget_touched(catalog, &reader.touched_since(known)?),
            _ => None,
        };
        if stale.is_none() {
            self.by_item.clear();
        }
        let mut groups: HashMap<RawId, Vec<&Item>> = HashMap::new();
        for item in catalog.items().iter().filter(|_| stale.as_ref().is_none_or(|stale| !stale.is_empty())) {
            let group = Surroundings::of(item);
            if stale.as_ref().is_none_or(|stale| stale.contains(&group)) {
                groups.entry(group).or_default().push(item);
            }
        }
        let mut cues: HashMap<SourceId, Vec<Cue>> = HashMap::new();
        if groups.len() > MANY_SOURCES {
            reader.all::<Cue>()?.into_iter().for_each(|cue| cues.entry(cue.source).or_default().push(cue));
        } else {
            for source in groups.values().filter_map(|items| items[0].source) {
                cues.insert(source, reader.children(source)?);
            }
        }
        let check = |(&group, items): (&RawId, &Vec<&Item>)| -> Vec<_> {
            let source = catalog.source_of(items[0]);
            let cues = items[0].source.and_then(|source| cues.get(&source)).map_or(&[][..], Vec::as_slice);
            let surroundings = Surroundings::new(source.map(|source| source.kind), items, cues);
            items
                .iter()
                .map(|item| (item.id, (group, catalog.subject(item, &surroundings).findings())))
                .collect()
        };
        self.by_item.par_extend(groups.par_iter().flat_map_iter(check));
        self.revision = Some(revision);
        Ok(())
    }

    /// The surroundings to check again; absent if anything but items has changed.
    fn forget_touched(&mut self, catalog: &Catalog, touched: &[(Kind, RawId)]) -> Option<HashSet<RawId>> {
        let mut stale = HashSet::new();
        for &(kind, id) in touched {
            match kind {
                Kind::Item => {
                    stale.extend(self.by_item.remove(&id.into()).map(|(group, _)| group));
                    stale.extend(catalog.find_item(id.into()).map(Surroundings::of));
                }
                Kind::Release | Kind::ReleasePart => {}
                Kind::Run | Kind::Replies | Kind::Verdicts | Kind::Correction => {}
                Kind::Source => drop(stale.insert(id)),
                _ => return None,
            }
        }
        Some(stale)
    }

    pub fn around(
        &mut self,
        item: &Item,
        catalog: &Catalog,
        reader: Reader<'_>,
    ) -> clipwright_store::Result<&Surroundings> {
        let key @ (group, _) = (Surroundings::of(item), reader.revision()?);
        let nearby = match self.nearby.take().filter(|(known, _)| *known == key) {
            Some(nearby) => nearby,
            None => {
                let same = |other: &&Item| other.source == item.source && Surroundings::of(other) == group;
                let items: Vec<_> = catalog.items().iter().filter(same).collect();
                (key, surroundings(catalog, reader, item.source, &items)?)
            }
        };
        Ok(&self.nearby.insert(nearby).1)
    }
}

pub(crate) fn surroundings(
    catalog: &Catalog,
    reader: Reader<'_>,
    source: Option<SourceId>,
    items: &[&Item],
) -> clipwright_store::Result<Surroundings> {
    let cues = source.map(|source| reader.children::<Cue>(source)).transpose()?.unwrap_or_default();
    Ok(Surroundings::new(source.and_then(|id| Some(catalog.source(id).ok()?.kind)), items, &cues))
}

impl Catalog {
    pub(crate) fn subject<'a>(&'a self, item: &'a Item, surroundings: &'a Surroundings) -> Subject<'a> {
        Subject::new(item, self.taxonomy(), self.check_settings(), surroundings)
    }
}
