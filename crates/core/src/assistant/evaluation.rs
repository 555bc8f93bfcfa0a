//! What a model under evaluation is told: the question as it was released, and nothing that authors wrote
//! about it.

use serde::{Deserialize, Serialize};

use super::prompts::PromptTask;
use crate::{asked::Asked, scoring::adherence::Format};

/// RefineShot's three ways to ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum Prompting {
    Direct,
    Reasoning,
    StepByStep,
}

impl Prompting {
    /// The prompt that follows the question. A direct question is asked exactly as exports ask it.
    pub fn task(self) -> Option<PromptTask> {
        match self {
            Self::Direct => None,
            Self::Reasoning => Some(PromptTask::Reasoning),
            Self::StepByStep => Some(PromptTask::StepByStep),
        }
    }

    pub fn name(self) -> &'static str {
        self.task().map_or("direct", |task| task.guide().name)
    }
}

/// `subtitles` are the work's own words, a cue each.
pub fn prompt(asked: &Asked, subtitles: &[String], instructions: Option<&str>) -> String {
    let subtitles =
        (!subtitles.is_empty()).then(|| format!("The video's subtitles:\n{}", subtitles.join("\n")));
    let parts = [subtitles, Some(asked.prompt()), instructions.map(str::to_owned)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// The numbered steps and the tags that these instructions spell out.
pub fn format_in(instructions: &str) -> Format {
    let steps = (1..).map(|number| format!("Step {number}")).take_while(|step| instructions.contains(step));
    let closed = instructions.split("</").skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
    let mut tags: Vec<String> = Vec::new();
    for tag in closed.filter(|tag| instructions.contains(&format!("<{tag}>"))) {
        if !tags.iter().any(|known| known == tag) {
            tags.push(tag.to_owned());
        }
    }
    Format::new(&steps.collect::<Vec<_>>(), &tags)
}
