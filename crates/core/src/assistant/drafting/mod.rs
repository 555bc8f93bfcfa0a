//! Drafting items: the question and its keys first, then distractors by strategy (MuseBench, C.5 and C.6).

pub mod distractors;
mod plan;
pub mod question;

pub use plan::{Form, Slot, plan};

use crate::{
    assistant::prompts::PromptTask,
    checks::{Finding, Severity},
    item::Item,
    text::fold,
    time::Span,
};

/// A clip, in words.
#[derive(Clone, Debug)]
pub struct ClipText {
    pub number: u32,
    pub span: Span,
    pub narration: String,
    pub caption: String,
}

impl ClipText {
    fn length(&self) -> usize {
        self.narration.len() + self.caption.len()
    }

    pub fn is_blank(&self) -> bool {
        self.length() == 0
    }
}

fn listed(clips: &[ClipText]) -> String {
    let line = |clip: &ClipText| {
        let parts = [("Narrator", &clip.narration), ("Shown", &clip.caption)];
        let parts =
            parts.iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| format!(" {name}: {text}"));
        format!("Clip {}.{}\n", clip.number, parts.collect::<String>())
    };
    clips.iter().filter(|clip| !clip.is_blank()).map(line).collect()
}

/// The clips that an item's evidence touches; all of them, if it has none.
pub fn during<'a>(clips: &'a [ClipText], item: &Item) -> &'a [ClipText] {
    let Some(evidence) = item.evidence else { return clips };
    let first = clips.partition_point(|clip| clip.span.end_ns <= evidence.span.start_ns);
    &clips[first..clips.partition_point(|clip| clip.span.start_ns < evidence.span.end_ns).max(first)]
}

impl Item {
    /// Whether a model wrote the question itself, and not only some of its distractors.
    pub fn written_by_model(&self) -> bool {
        self.drafted_by.as_ref().is_some_and(|by| by.prompt.starts_with(PromptTask::Question.guide().name))
    }
}

/// These clips, and then ever shorter runs of them down to one, each the half that says most.
pub fn ever_fewer(clips: &[ClipText]) -> impl Iterator<Item = &[ClipText]> {
    std::iter::successors(Some(clips), |clips| {
        let half = Some(clips.len() / 2).filter(|&half| half > 0)?;
        clips.windows(half).rev().max_by_key(|run| run.iter().map(ClipText::length).sum::<usize>())
    })
}

/// What the checks hold against a draft.
#[derive(Clone, Debug, Default)]
pub struct Faults {
    pub messages: Vec<String>,
    errors: usize,
    /// Whether other distractors could mend them all.
    pub spare_the_question: bool,
}

impl Faults {
    pub fn among(findings: Vec<Finding>) -> Self {
        const OF_DISTRACTORS: [&str; 5] =
            ["duplicate-options", "longest-key", "absolute-distractors", "all-of-the-above", "option-count"];
        let failed: Vec<_> =
            findings.into_iter().filter(|finding| finding.rule.meta.severity != Severity::Info).collect();
        Self {
            errors: failed.iter().filter(|finding| finding.rule.meta.severity == Severity::Error).count(),
            spare_the_question: failed.iter().all(|finding| OF_DISTRACTORS.contains(&finding.rule.name)),
            messages: failed
                .into_iter()
                .map(|finding| format!("{}: {}", finding.rule.doc().title, finding.message))
                .collect(),
        }
    }

    /// Adds what only a model would do, and so no check looks for.
    pub fn and_those_of_the_stem(mut self, item: &Item, others: &[Item]) -> Self {
        const SHORTEST_QUESTION: usize = 12;
        let fault = match fold(&item.stem) {
            stem if stem.len() < SHORTEST_QUESTION => "The question is too short to ask anything.",
            stem if others.iter().any(|other| fold(&other.stem) == stem) => {
                "The question has been asked already."
            }
            _ => return self,
        };
        self.messages.push(fault.into());
        Self { errors: self.errors + 1, spare_the_question: false, ..self }
    }

    /// Less is better.
    pub fn weight(&self) -> (usize, usize) {
        (self.errors, self.messages.len())
    }
}
