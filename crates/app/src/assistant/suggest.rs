//! More distractors for the item being edited.

use clipwright_core::{
    assistant::{
        drafting::{
            distractors::{self, Distractor, Distractors},
            during, ever_fewer,
        },
        prompts::PromptTask,
    },
    item::{DraftedBy, Item},
};
use serde::{Deserialize, Serialize};

use super::{
    AssistantError, Endpoint,
    model::{Model, fitting},
};
use crate::{Project, Result, jobs::Onlooker};

const SUGGESTED: std::ops::RangeInclusive<usize> = 3..=5;

#[derive(Clone, Debug, Serialize, Deserialize, specta::Type)]
pub struct Suggestions {
    pub distractors: Vec<Distractor>,
    pub by: DraftedBy,
}

impl Suggestions {
    /// An item with a model's words in it is marked as such, whoever wrote the rest.
    pub fn added_to(&self, item: &Item) -> Item {
        let drafted_by = item.drafted_by.clone().or_else(|| Some(self.by.clone()));
        Item { drafted_by, ..item.with_distractors(&self.distractors) }
    }
}

impl Project {
    /// `item` need not have been saved, and nothing is written.
    pub fn suggest_distractors(
        &self,
        item: &Item,
        endpoint: &Endpoint,
        onlooker: &dyn Onlooker,
    ) -> Result<Suggestions> {
        if item.stem.trim().is_empty() || item.keys().all(|key| key.text.trim().is_empty()) {
            return Err(AssistantError::NoKeyYet.into());
        }
        if item.room_for_distractors() == 0 {
            return Err(AssistantError::NoRoom.into());
        }
        let model = Model::at(endpoint, &self.profile(), onlooker)?;
        let instructions = self.snapshot()?.prompts()?.instructions(PromptTask::Distractors, &item.category);
        let clips =
            item.source.map(|source| self.snapshot()?.clip_texts(source)).transpose()?.unwrap_or_default();
        let run = during(&clips, item);
        let (distractors, _) = fitting(run, ever_fewer(run).skip(1).chain([&[][..]]), |clips| {
            let brief = distractors::brief(&instructions, item, clips, SUGGESTED, &[]);
            model.verified_answer(&brief, &[], |found: Distractors| found.new_to(item, 1))
        })?;
        Ok(Suggestions { distractors, by: model.credit(&[&instructions]) })
    }
}
