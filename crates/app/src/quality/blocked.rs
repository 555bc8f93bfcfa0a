//! The blocked items among many, grouped by what blocks them, and the ways on.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    fmt,
    path::PathBuf,
};

use clipwright_core::{
    id::{ItemId, SourceId},
    item::Item,
    text::{count, excerpt},
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Purpose, Readiness, is_waivable};
use crate::{
    AppError, Project, Result,
    diagnostic::{Code, Diagnostic, Remedy, leave_out},
    exchange::release::{Selection, keep_whole_sets},
    project::Snapshot,
    user::Whereabouts,
};

/// In the window. The command line's `ready` lists them all.
const MOST_LISTED: usize = 20;
const MOST_IN_A_MESSAGE: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum IfBlocked {
    /// Nothing is written.
    #[default]
    Stop,
    ReadyOnly,
    /// For converting someone else's benchmark. What could not be waived still stops it.
    AsIs,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Blocked {
    /// One that is in several groups counts once.
    pub items: usize,
    pub groups: Vec<BlockGroup>,
    /// The first of those that wait for the person's yes.
    pub outside_folders: Vec<PathBuf>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct BlockGroup {
    #[specta(type = String)]
    pub code: Code,
    pub title: String,
    pub remedy: Remedy,
    pub waivable: bool,
    pub items: usize,
    pub first: Vec<BlockedItem>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct BlockedItem {
    pub id: ItemId,
    pub source: Option<SourceId>,
    /// The id that people see.
    pub name: String,
    pub stem: String,
    pub message: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct ReadyReport {
    /// How many items are.
    pub ready: usize,
    pub blocked: Vec<BlockLine>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize)]
pub struct BlockLine {
    pub item: String,
    pub code: Code,
    pub message: String,
}

/// What the gate made of a choice of items.
pub(crate) struct Gated {
    pub blocked: Blocked,
    /// Whether the work may not go on.
    pub stops: bool,
}

type Found<'a> = Vec<(&'a Item, Vec<Diagnostic>)>;

impl Readiness<'_> {
    /// Items that were set aside are no part of the choice while they are blocked.
    fn blocked_among<'a>(&self, items: &mut Vec<&'a Item>, warnings: &mut Vec<Diagnostic>) -> Found<'a> {
        let found = items.par_iter().map(|&item| (item, self.open_blocks(item)));
        let (aside, found): (Found<'_>, Found<'_>) =
            found.filter(|(_, blocks)| !blocks.is_empty()).partition(|(item, _)| item.set_aside);
        let aside = ids(&aside);
        warnings.extend(leave_out(items, "as set aside until mended", |item| !aside.contains(&item.id)));
        found
    }

    /// Leaves in `items` those that go out, or that would if the work were not stopped.
    pub(crate) fn gate(
        &self,
        items: &mut Vec<&Item>,
        if_blocked: IfBlocked,
        warnings: &mut Vec<Diagnostic>,
    ) -> Gated {
        let mut found = self.blocked_among(items, warnings);
        let blocked = self.grouped(&found);
        if if_blocked == IfBlocked::AsIs {
            found.retain(|(_, blocks)| blocks.iter().any(|block| !is_waivable(block.code)));
        }
        let held = ids(&found);
        let left_out = leave_out(items, "as blocked", |item| !held.contains(&item.id));
        warnings.extend(left_out.filter(|_| if_blocked == IfBlocked::ReadyOnly));
        Gated { blocked, stops: !held.is_empty() && if_blocked != IfBlocked::ReadyOnly }
    }

    pub(crate) fn grouped(&self, found: &Found<'_>) -> Blocked {
        let (mut groups, mut folders) = (BTreeMap::new(), BTreeSet::new());
        for (item, Diagnostic { code, message, .. }) in
            found.iter().flat_map(|(item, blocks)| blocks.iter().map(move |block| (item, block)))
        {
            let group = groups.entry(*code).or_insert_with(|| BlockGroup {
                code: *code,
                title: code.title(),
                remedy: code.remedy(),
                waivable: is_waivable(*code),
                items: 0,
                first: Vec::new(),
            });
            group.items += 1;
            group.first.extend((group.items <= MOST_LISTED).then(|| BlockedItem {
                id: item.id,
                source: item.source,
                name: item.public_id(),
                stem: excerpt(&item.stem, 120),
                message: message.clone(),
            }));
            let source = self.snapshot.source_of(item).filter(|_| *code == Code::MediaOutside);
            if let Some(Whereabouts::Outside(folder)) = source.map(|source| self.whereabouts(source)) {
                folders.insert(folder);
            }
        }
        Blocked {
            items: found.len(),
            groups: groups.into_values().collect(),
            outside_folders: folders.into_iter().take(MOST_LISTED).collect(),
        }
    }
}

fn ids(found: &Found<'_>) -> HashSet<ItemId> {
    found.iter().map(|(item, _)| item.id).collect()
}

impl Gated {
    pub fn passed(self) -> Result<Blocked> {
        if self.stops { Err(AppError::Blocked(Box::new(self.blocked))) } else { Ok(self.blocked) }
    }
}

impl fmt::Display for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blocked: {}.", count(self.items, "item"))?;
        for BlockGroup { code, title, items, first, .. } in &self.groups {
            write!(f, "\n\n{title} ({}): {}", code.name(), count(*items, "item"))?;
            for BlockedItem { name, message, .. } in first.iter().take(MOST_IN_A_MESSAGE) {
                write!(f, "\n  {}: {message}", excerpt(name, 60))?;
            }
            if *items > MOST_IN_A_MESSAGE {
                write!(f, "\n  and {} more", items - MOST_IN_A_MESSAGE)?;
            }
        }
        Ok(())
    }
}

impl Snapshot {
    /// What would stop an export in any format.
    pub(crate) fn blocked(&self) -> Blocked {
        let mut items = Selection::default().candidates(self, None, &mut Vec::new());
        Readiness::new(self, Purpose::ANY).gate(&mut items, IfBlocked::Stop, &mut Vec::new()).blocked
    }

    /// Of the items that an export would take by default.
    pub fn ready(&self, purpose: Purpose) -> ReadyReport {
        let mut warnings = Vec::new();
        let mut items = Selection::default().candidates(self, purpose.format(), &mut warnings);
        let found = Readiness::new(self, purpose).blocked_among(&mut items, &mut warnings);
        let lines = found.iter().flat_map(|(item, blocks)| {
            blocks.iter().map(|block| BlockLine {
                item: item.public_id(),
                code: block.code,
                message: block.message.clone(),
            })
        });
        let blocked = ids(&found);
        items.retain(|item| !blocked.contains(&item.id));
        warnings.extend(keep_whole_sets(&mut items));
        ReadyReport { ready: items.len(), blocked: lines.collect(), warnings }
    }
}

impl Project {
    /// One undo step.
    pub fn set_aside(&self, ids: &[ItemId], set_aside: bool) -> Result<()> {
        let label =
            format!("{} {}", if set_aside { "Set aside" } else { "Take back" }, count(ids.len(), "item"));
        self.edit(&label, |snapshot, edit| {
            ids.iter().try_for_each(|&id| {
                Ok(edit.put(&Item { set_aside, ..snapshot.item(id)?.clone() }).map(drop)?)
            })
        })
    }
}
