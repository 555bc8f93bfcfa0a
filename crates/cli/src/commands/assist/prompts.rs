//! `assist prompt`

use std::path::PathBuf;

use clap::Args;
use clipwright_app::{AppError, Result, assistant::PromptCard};
use clipwright_core::assistant::prompts::PromptTask;
use serde_json::json;

use crate::{
    Context,
    commands::by_name,
    output::{Output, table},
};

#[derive(Args)]
pub struct Prompt {
    /// The project file
    project: PathBuf,
    /// Print this prompt [default: list them]
    #[arg(value_parser = by_name::<PromptTask>)]
    task: Option<PromptTask>,
    /// Make this text file the prompt's next version
    #[arg(long, value_name = "FILE", requires = "task")]
    set: Option<PathBuf>,
    /// Print an earlier version
    #[arg(long, value_name = "N", requires = "task", conflicts_with = "set")]
    at_version: Option<u32>,
}

impl Prompt {
    pub fn run(self, context: &Context) -> Result<Output> {
        let project = context.open(&self.project)?;
        let warnings = self
            .task
            .zip(self.set.as_ref())
            .map(|(task, file)| project.save_prompt_from(task, file))
            .transpose()?;
        let cards = project.snapshot()?.prompt_cards()?;
        let Some(card) = cards.iter().find(|card| Some(card.task) == self.task) else {
            let row = |card: &PromptCard| {
                [card.versions[0].0.clone(), card.rules.len().to_string(), card.given.clone()]
            };
            return Ok(Output::new(&cards, table(["prompt", "rules", "is given"], cards.iter().map(row))));
        };
        let wanted = card
            .versions
            .iter()
            .find(|(_, prompt)| self.at_version.is_none_or(|wanted| prompt.version == wanted));
        let missing =
            || AppError::NoSuch { what: "version", name: self.at_version.unwrap_or_default().to_string() };
        let (label, prompt) = wanted.ok_or_else(missing)?;
        let json = json!({ "label": label, "version": prompt.version, "author": prompt.author, "text": prompt.text, "rules": card.rules });
        let text =
            if self.set.is_some() { format!("The prompt is now {label}.") } else { prompt.text.clone() };
        Ok(Output::new(&json, text).warnings(&warnings.unwrap_or_default()))
    }
}
