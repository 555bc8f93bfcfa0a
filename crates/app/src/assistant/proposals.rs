//! The drafts that wait for a person.

use clipwright_core::{
    checks::UNCONFIRMED_PROPOSAL,
    id::ItemId,
    item::Item,
    text::{count, excerpt},
};
use clipwright_store::Edit;
use serde::Serialize;

use super::AssistantError;
use crate::{Project, Result, quality::LiveFinding};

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

impl Project {
    /// In the project's order.
    pub fn proposal_ids(&mut self) -> Result<Vec<ItemId>> {
        Ok(self.items()?.iter().filter(|item| is_waiting(item)).map(|item| item.id).collect())
    }

    /// Absent once it has been decided on.
    pub fn proposal(&mut self, id: ItemId) -> Result<Option<Proposal>> {
        let Some(item) = self.item(id)?.filter(is_waiting) else { return Ok(None) };
        let findings = self.open_findings(&item)?;
        let catalog = self.catalog()?;
        Ok(Some(Proposal {
            source_name: catalog.source_of(&item).map(|source| source.name.clone()).unwrap_or_default(),
            replaces: item.replaces.and_then(|old| catalog.find_item(old)).map(|old| old.stem.clone()),
            findings,
            item,
        }))
    }

    /// One undo step. They stay marked as model-drafted.
    pub fn accept_proposals(&mut self, ids: &[ItemId]) -> Result<()> {
        self.decide("Accept", ids, |edit, item| edit.put(&Item { proposal: None, ..item.clone() }))
    }

    /// One undo step.
    pub fn reject_proposals(&mut self, ids: &[ItemId]) -> Result<()> {
        self.decide("Reject", ids, |edit, item| {
            edit.finish_typing::<Item>(item.id)?;
            edit.remove::<Item>(item.id)
        })
    }

    fn decide(
        &mut self,
        verb: &str,
        ids: &[ItemId],
        act: impl Fn(&mut Edit<'_>, &Item) -> clipwright_store::Result<bool>,
    ) -> Result<()> {
        self.edit(&format!("{verb} {}", count(ids.len(), "proposal")), |catalog, edit| {
            for &id in ids {
                let item = Some(catalog.item(id)?)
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

    pub(crate) fn open_findings(&mut self, item: &Item) -> Result<Vec<LiveFinding>> {
        let mut findings = self.check_item(item)?;
        findings.retain(|finding| finding.rule != UNCONFIRMED_PROPOSAL && finding.waived.is_none());
        Ok(findings)
    }
}
