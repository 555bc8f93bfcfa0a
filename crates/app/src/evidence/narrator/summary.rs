//! What will become of an item's sound, for its author to check.

use clipwright_core::item::Item;
use serde::Serialize;

use super::{Means, seconds};
use crate::{
    AppError, Result,
    project::Snapshot,
    quality::{goes_as_it_came, unsettled_speech},
};

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct NarrationSummary {
    /// What was done to the narrator, or else what will be. Absent where none is known in the span.
    pub treatment: Option<String>,
    /// A model has listened to this very evidence.
    pub is_checked: bool,
    /// The work's own sound would stay under the narrator, with the models that this computer lacks.
    pub lacks_models: bool,
    /// Why a narrator may be heard all the same.
    pub doubt: Option<String>,
}

impl Snapshot {
    pub fn narration_summary(&self, item: &Item) -> Result<NarrationSummary> {
        let source = self.source_of(item).ok_or(AppError::Gone("media"))?;
        let speech = self.speech(source.id);
        let is_unchecked = goes_as_it_came(item, source, speech) && !source.no_narrator;
        let doubt = match unsettled_speech(item, source, speech) {
            Some((code, _)) => Some(format!("{}.", code.title())),
            None => is_unchecked.then(|| "It goes out as it came, not checked for narration.".into()),
        };
        let narrated = speech.narration().length_within(item.span());
        if narrated == 0 {
            return Ok(NarrationSummary { doubt, ..NarrationSummary::default() });
        }
        let (verdict, means) = (self.evidence_recipe(item)?.verdict(), Means::of(self, source));
        let planned = || match means.keeps_sound() {
            true => format!("Narrator: {} to be removed. Not listened to yet.", seconds(narrated)),
            false => format!("Narrator: {} to be silenced.", seconds(narrated)),
        };
        Ok(NarrationSummary {
            is_checked: verdict.as_ref().is_some_and(super::Verdict::is_checked),
            treatment: Some(verdict.map_or_else(planned, |verdict| verdict.in_words())),
            lacks_models: !means.keeps_sound(),
            doubt,
        })
    }
}
