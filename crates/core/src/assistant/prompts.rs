//! The instructions for each task, and a project's versions of them.
//!
//! A prompt holds instructions only. The material and the form of the reply are added to it, so no edit can
//! break a job.

use serde::{Deserialize, Serialize};

use crate::{
    id::{PromptId, RawId},
    text::{count, fold},
};

pub const LONGEST_PROMPT: usize = 20_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum PromptTask {
    #[default]
    Keywords,
    Screening,
    Caption,
    Question,
    Distractors,
    Blind,
    Reasoning,
    StepByStep,
    Consistency,
    Adherence,
}

pub struct TaskGuide {
    pub task: PromptTask,
    pub name: &'static str,
    pub title: &'static str,
    /// What is added to the prompt.
    pub given: &'static str,
    wording: &'static str,
}

macro_rules! tasks {
    ($($task:ident $name:literal $file:literal $title:literal $given:literal,)*) => {
        /// In the order of the enum.
        pub const TASKS: &[TaskGuide] = &[$(TaskGuide {
            task: PromptTask::$task,
            name: $name,
            title: $title,
            given: $given,
            wording: include_str!(concat!("wording/", $file, ".txt")),
        }),*];
    };
}

tasks! {
    Keywords "keywords" "keywords" "Search keywords" "the category, and the keywords so far",
    Screening "screening" "screening" "Screening" "the category, the source's details and its transcript",
    Caption "caption" "caption" "Captions" "the clip's frames, its narration and the captions before it",
    Question "question" "question" "Questions and keys" "the narration, the clips' captions and the questions so far",
    Distractors "distractors" "distractors" "Distractors" "the question, its clips and the seven strategies",
    Blind "blind" "blind" "Blind answer" "the question and its options",
    Reasoning "reasoning" "reasoning" "Run: reasoning" "the evidence, the question and its options",
    StepByStep "step-by-step" "step_by_step" "Run: step by step" "the evidence, the question and its options",
    Consistency "consistency" "consistency" "Judge: consistency" "the question, its options and the reply",
    Adherence "adherence" "adherence" "Judge: adherence" "the run's instructions and the reply",
}

impl PromptTask {
    pub fn guide(self) -> &'static TaskGuide {
        &TASKS[self as usize]
    }

    /// Reviewers' rules say what good items are like, which a model that answers them must not hear.
    pub fn takes_rules(self) -> bool {
        matches!(self, Self::Keywords | Self::Screening | Self::Caption | Self::Question | Self::Distractors)
    }
}

/// Never changed once written: drafts name it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct PromptVersion {
    pub id: PromptId,
    pub task: PromptTask,
    /// Version 1 comes with the program.
    pub version: u32,
    pub text: String,
    pub author: String,
}

impl PromptVersion {
    pub fn new(task: PromptTask, version: u32, text: &str, author: &str) -> Self {
        let text = text.trim().replace("\r\n", "\n");
        let id = RawId::derive(&[
            b"prompt",
            task.guide().name.as_bytes(),
            &version.to_le_bytes(),
            text.as_bytes(),
        ]);
        Self { id: id.into(), task, version, text, author: author.to_owned() }
    }

    /// "question v2 (3fa2c1)". Two people can each write a version 2, and the digits tell them apart.
    pub fn label(&self) -> String {
        format!("{} v{} ({})", self.task.guide().name, self.version, &self.id.to_string()[..6])
    }
}

/// A project's prompts, and the rules that its reviewers wrote.
#[derive(Clone, Debug, Default)]
pub struct Prompts {
    pub written: Vec<PromptVersion>,
    /// A category, or nothing for every category, and the rule.
    pub rules: Vec<(String, String)>,
}

/// A prompt as it applies to one category.
#[derive(Clone, Debug)]
pub struct Instructions {
    pub text: String,
    pub rules: Vec<String>,
    /// What a draft records.
    pub label: String,
}

impl Prompts {
    /// Newest first, and never empty.
    pub fn versions(&self, task: PromptTask) -> Vec<PromptVersion> {
        let mut versions: Vec<_> =
            self.written.iter().filter(|prompt| prompt.task == task).cloned().collect();
        versions.push(PromptVersion::new(task, 1, task.guide().wording, "Clipwright"));
        versions.sort_by_key(|prompt| std::cmp::Reverse((prompt.version, prompt.id)));
        versions
    }

    pub fn instructions(&self, task: PromptTask, category: &str) -> Instructions {
        let current = self.versions(task).swap_remove(0);
        let applies = |of: &str| task.takes_rules() && (of.trim().is_empty() || fold(of) == fold(category));
        let rules: Vec<_> =
            self.rules.iter().filter(|(of, _)| applies(of)).map(|(_, rule)| rule.clone()).collect();
        let mut label = current.label();
        if !rules.is_empty() {
            label += &format!(" + {}", count(rules.len(), "rule"));
        }
        Instructions { text: current.text, rules, label }
    }
}
