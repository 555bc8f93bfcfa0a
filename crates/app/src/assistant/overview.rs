//! How far the assistant's loop has come with each source, and the keywords that find more.

use clipwright_core::{
    assistant::sourcing::{Keywords, Screening},
    id::SourceId,
    source::Vetting,
};
use serde::Serialize;

use crate::{Result, project::Snapshot};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SourceWork {
    pub id: SourceId,
    pub name: String,
    pub category: String,
    pub vetting: Vetting,
    pub screening: Option<Screening>,
    /// Whether screening admits it for vetting; absent until it has been screened.
    pub admitted: Option<bool>,
    pub has_narration: bool,
    pub clips: usize,
    pub captions: usize,
    pub proposals: usize,
    /// Those that are no proposals.
    pub items: usize,
}

impl Snapshot {
    /// Absent if the source has been removed.
    pub fn source_work(&self, id: SourceId) -> Result<Option<SourceWork>> {
        let Ok(source) = self.source(id).cloned() else { return Ok(None) };
        let (clips, items) = (self.clips(id)?, self.items().on_source(id).collect::<Vec<_>>());
        let proposals = items.iter().filter(|item| item.proposal.is_some()).count();
        Ok(Some(SourceWork {
            id,
            name: source.name,
            category: source.category,
            vetting: source.vetting,
            admitted: source.screening.as_ref().map(Screening::admits),
            screening: source.screening,
            has_narration: clips.iter().any(|clip| !clip.narration.is_empty()),
            clips: clips.len(),
            captions: clips.iter().filter(|clip| clip.captioned).count(),
            proposals,
            items: items.len() - proposals,
        }))
    }

    pub fn keywords(&self) -> &[Keywords] {
        &self.records.keywords
    }
}
