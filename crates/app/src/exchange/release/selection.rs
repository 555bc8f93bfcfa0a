//! Which items go out, and under which ids.

use std::collections::{BTreeSet, HashMap, HashSet};

use clipwright_core::{item::Item, refine, release::Arrangement, review::Status};
use clipwright_formats::benchmark::writer::Format;
use serde::Deserialize;

use crate::{
    Progress, Result,
    diagnostic::{Code, Diagnostic, leave_out},
    items::{ItemQuery, matching},
    project::Snapshot,
    quality::{self, IfBlocked},
};

/// By default, every finished item that review has not rejected.
#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
#[serde(rename = "ItemSelection")]
pub struct Selection {
    pub matching: Option<ItemQuery>,
    pub accepted_only: bool,
    pub with_drafts: bool,
    pub with_rejected: bool,
    /// Only the largest subset found on which blind guessing is at chance.
    pub balanced: bool,
    pub if_blocked: IfBlocked,
}

impl Selection {
    /// In the project's order; not yet asked whether they are ready, and not yet balanced.
    pub(crate) fn candidates<'a>(
        &self,
        snapshot: &'a Snapshot,
        format: Option<Format>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Vec<&'a Item> {
        let mut items = match self.matching.clone() {
            Some(query) => matching(snapshot, &ItemQuery { sort: None, descending: false, ..query }),
            None => snapshot.items().iter().collect(),
        };
        let with_drafts = self.with_drafts && format.is_none_or(|format| format.guide().takes_drafts);
        warnings.extend(leave_out(
            &mut items,
            "as drafts, unconfirmed proposals or rejected items",
            |item| item.proposal.is_none() && (with_drafts || !item.is_draft()),
        ));
        warnings.extend(leave_out(&mut items, "as held back until they have partners", |item| {
            !item.is_held_back()
        }));
        warnings.extend(leave_out(&mut items, "as rejected in review", |item| {
            self.with_rejected || item.status() != Status::Rejected
        }));
        warnings.extend(leave_out(&mut items, "as not accepted in review", |item| {
            !self.accepted_only || item.status() == Status::Accepted
        }));
        // A benchmark that is only converted keeps all that the format can hold, scored or not.
        let is_whole =
            |format: &Format| self.if_blocked == IfBlocked::AsIs && format.guide().holds_what_it_cannot_score;
        if let Some(cannot_score) =
            format.filter(|format| !is_whole(format)).map(|format| format.guide().cannot_score)
        {
            for why in items.iter().filter_map(|item| cannot_score(item)).collect::<BTreeSet<_>>() {
                warnings.extend(leave_out(&mut items, &format!("as {why}"), |item| {
                    cannot_score(item) != Some(why)
                }));
            }
        }
        items
    }

    /// Does the slow part of balancing, where it can be watched and cancelled.
    pub fn prepare_to_balance(&self, snapshot: &Snapshot, progress: &impl Progress) -> Result<()> {
        if self.balanced { snapshot.embed(progress).map(drop) } else { Ok(()) }
    }

    /// The last step, since leaving out anything more would spoil it. Gives the ids of what it left out.
    pub(crate) fn balance(
        &self,
        snapshot: &Snapshot,
        items: &mut Vec<&Item>,
        how: Arrangement,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<String>> {
        warnings.extend(keep_whole_sets(items));
        let (left_out, lines) =
            if self.balanced { quality::keep_balanced(snapshot, items, how)? } else { Default::default() };
        warnings.extend(lines);
        Ok(left_out)
    }
}

/// The rest of a set would give its keys away, whatever it is that keeps a member from going out.
pub(crate) fn keep_whole_sets(items: &mut Vec<&Item>) -> Option<Diagnostic> {
    let lacking = items.iter().zip(refine::without_partners(items));
    let alone: HashSet<_> = lacking.filter_map(|(item, lacks)| lacks.then_some(item.id)).collect();
    let why = "as a partner in their set was changed or is not going out. Refining again finds them others";
    leave_out(items, why, |item| !alone.contains(&item.id))
}

/// Each item with an id that no other has.
pub(crate) fn named<'a>(items: &[&'a Item], warnings: &mut Vec<Diagnostic>) -> Vec<(&'a Item, String)> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for id in items.iter().filter_map(|item| item.imported_id()) {
        *uses.entry(id).or_default() += 1;
    }
    let shared = items.iter().filter(|item| item.imported_id().is_some_and(|id| uses[id] > 1));
    warnings.extend(Code::Renamed.about_items(
        shared.map(|item| item.id),
        "the id is in several collections, so the collection's name goes before it",
    ));
    let name = |item: &Item| match item.imported_id().filter(|id| uses[id] > 1).zip(item.collection()) {
        Some((id, collection)) => format!("{collection}/{id}"),
        None => item.public_id(),
    };
    // Another item may have been imported under the very name that this gives.
    let mut taken = HashSet::new();
    let unique = |&item: &&'a Item| match name(item) {
        name if !name.contains('/') || taken.insert(name.clone()) => (item, name),
        _ => (item, item.id.to_string()),
    };
    items.iter().map(unique).collect()
}
