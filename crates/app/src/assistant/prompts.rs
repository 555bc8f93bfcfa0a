//! Reading and editing the project's prompts.

use std::path::Path;

use clipwright_core::assistant::prompts::{
    LONGEST_PROMPT, PromptTask, PromptVersion, Prompts, TASKS, TaskGuide,
};
use serde::Serialize;

use super::AssistantError;
use crate::{
    Project, Result,
    diagnostic::{Diagnostic, remarks_on},
    fs,
    project::Snapshot,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct PromptCard {
    pub task: PromptTask,
    pub title: String,
    /// What is added to the prompt.
    pub given: String,
    /// Newest first, each with the name by which drafts know it. The first is in use.
    pub versions: Vec<(String, PromptVersion)>,
    /// Reviewers' rules that join it, each with its category.
    pub rules: Vec<(String, String)>,
}

impl Snapshot {
    pub(super) fn prompts(&self) -> Result<Prompts> {
        let rules = self.review_rules().into_iter().filter(|rule| !rule.text.is_empty());
        Ok(Prompts {
            written: self.records.prompts.to_vec(),
            rules: rules.map(|rule| (rule.category, rule.text)).collect(),
        })
    }

    pub fn prompt_cards(&self) -> Result<Vec<PromptCard>> {
        let prompts = self.prompts()?;
        let card = |guide: &TaskGuide| PromptCard {
            task: guide.task,
            title: guide.title.into(),
            given: guide.given.into(),
            versions: prompts
                .versions(guide.task)
                .into_iter()
                .map(|version| (version.label(), version))
                .collect(),
            rules: if guide.task.takes_rules() { prompts.rules.clone() } else { Vec::new() },
        };
        Ok(TASKS.iter().map(card).collect())
    }
}

impl Project {
    /// Makes a new version, unless the text is that of the one in use. One undo step.
    pub fn save_prompt(&self, task: PromptTask, text: &str) -> Result<()> {
        if !(1..=LONGEST_PROMPT).contains(&text.trim().chars().count()) {
            return Err(AssistantError::OddPrompt(LONGEST_PROMPT).into());
        }
        let author = self.author().name.clone();
        self.edit(&format!("Edit the prompt “{}”", task.guide().title), |_, edit| {
            let current =
                Prompts { written: edit.read().all()?, ..Prompts::default() }.versions(task).swap_remove(0);
            let next = PromptVersion::new(task, current.version.saturating_add(1), text, &author);
            if next.text != current.text {
                edit.put(&next)?;
            }
            Ok(())
        })
    }

    /// Gives the warnings of reading the file.
    pub fn save_prompt_from(&self, task: PromptTask, file: &Path) -> Result<Vec<Diagnostic>> {
        let read = fs::read(file, 1 << 20, clipwright_formats::plain_text::read)?;
        self.save_prompt(task, &read.content)?;
        Ok(remarks_on(file, read.warnings))
    }
}
