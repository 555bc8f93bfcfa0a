//! What will become of an item's sound, for its author to check.

use clipwright_core::{item::Item, narration::Silences, time::Nanos};
use serde::Serialize;

use crate::{
    AppError, Result,
    project::Snapshot,
    quality::{goes_as_it_came, unsettled_speech},
};

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct NarrationSummary {
    /// By the cues alone. Listening to the sound can add to it.
    pub silenced_ns: Nanos,
    /// Why a narrator may be heard all the same.
    pub doubt: Option<String>,
}

impl Snapshot {
    pub fn narration_summary(&self, item: &Item) -> Result<NarrationSummary> {
        let source = self.source_of(item).ok_or(AppError::Gone("media"))?;
        let cues = self.cues(source.id);
        let is_unchecked = goes_as_it_came(item, source, cues) && !source.no_narrator;
        let doubt = match unsettled_speech(item, source, cues) {
            Some((code, _)) => Some(format!("{}.", code.title())),
            None => is_unchecked.then(|| "It goes out as it came, not checked for narration.".into()),
        };
        Ok(NarrationSummary { silenced_ns: Silences::of_narrator(cues).length_within(item.span()), doubt })
    }
}
