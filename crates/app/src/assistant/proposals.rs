//! The drafts that wait for a person.

use clipwright_core::{
    checks::UNCONFIRMED_PROPOSAL,
    id::ItemId,
    item::Item,
    text::{count, excerpt},
};
use serde::Serialize;

use super::AssistantError;
use crate::{
    Project, Result,
    project::{Edit, Snapshot, StoreError},
    quality::LiveFinding,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Proposal {
    pub item: Item,
    pub source_name: String,
    /// What the checks hold against it, the blind answer among them.
    pub findings: Vec<LiveFinding>,
    /// The question of the rejected item that it was drafted to replace.
    pub replaces: Option<String>,
}

fn is_waiting(item: &Item) -> bool {
    item.proposal.is_some() && item.drafted_by.is_some()
}

impl Snapshot {
    /// In the project's order.
    pub fn proposal_ids(&self) -> Vec<ItemId> {
        self.items().iter().filter(|item| is_waiting(item)).map(|item| item.id).collect()
    }

    /// Absent once it has been decided on.
    pub fn proposal(&self, id: ItemId) -> Result<Option<Proposal>> {
        let Some(item) = self.find_item(id).cloned().filter(is_waiting) else { return Ok(None) };
        let findings = self.open_findings(&item)?;
        Ok(Some(Proposal {
            source_name: self.source_of(&item).map(|source| source.name.clone()).unwrap_or_default(),
            replaces: item.replaces.and_then(|old| self.find_item(old)).map(|old| old.stem.clone()),
            findings,
            item,
        }))
    }

    pub(crate) fn open_findings(&self, item: &Item) -> Result<Vec<LiveFinding>> {
        let mut findings = self.check_item(item);
        findings.retain(|finding| finding.rule != UNCONFIRMED_PROPOSAL && finding.waived.is_none());
        Ok(findings)
    }
}

impl Project {
    /// One undo step. They stay marked as model-drafted.
    pub fn accept_proposals(&self, ids: &[ItemId]) -> Result<()> {
        self.decide("Accept", ids, |edit, item| edit.put(&Item { proposal: None, ..item.clone() }))
    }

    /// One undo step.
    pub fn reject_proposals(&self, ids: &[ItemId]) -> Result<()> {
        self.decide("Reject", ids, |edit, item| {
            edit.finish_typing::<Item>(item.id)?;
            edit.remove::<Item>(item.id)
        })
    }

    fn decide(
        &self,
        verb: &str,
        ids: &[ItemId],
        act: impl Fn(&mut Edit<'_>, &Item) -> Result<bool, StoreError>,
    ) -> Result<()> {
        self.edit(&format!("{verb} {}", count(ids.len(), "proposal")), |snapshot, edit| {
            for &id in ids {
                let item = Some(snapshot.item(id)?)
                    .filter(|item| is_waiting(item))
                    .ok_or(AssistantError::NotAProposal)?;
                if ids.len() == 1 {
                    edit.label = format!("{verb} “{}”", excerpt(&item.stem, 40));
                }
                act(edit, item)?;
            }
            Ok(())
        })
    }
}
