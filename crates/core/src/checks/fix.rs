//! What a rule offers to do about a fault.

use super::Subject;
use crate::{
    item::{Choice, Item, MIN_OPTIONS},
    refine::{Outcome, Policy, split_keeping_every_label},
    taxonomy::yes_no_key,
    text::{count, excerpt},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// An order, as a button would give it.
    pub summary: String,
    /// What takes the item's place: itself first, then any new questions. Empty if it goes.
    pub questions: Vec<Item>,
    /// A safe fix follows from the labels alone. Any other needs a person's judgement of the item.
    pub safe: bool,
}

impl Fix {
    /// The strict policy, on this item alone.
    pub(super) fn refine(subject: &Subject<'_>) -> Option<Self> {
        let questions = match Policy::Strict.refine(subject.item, subject.taxonomy, 0) {
            Outcome::Keep => return None,
            Outcome::NeedsExpert(_) => return Self::keep_every_label(subject),
            Outcome::Change(questions) => questions,
        };
        let summary = match &questions[..] {
            [only] if yes_no_key(only).is_some() => "Ask yes or no, since the key has no rival".into(),
            [only] => match subject.taxonomy.dimensions(&subject.taxonomy.read(only)?)[..] {
                [subclass] => format!("Draw every option from {}", subclass.label()),
                _ => "Offer only terms that exclude each other".into(),
            },
            several => format!("Split into {}, one for each dimension", count(several.len(), "question")),
        };
        Some(Self { summary, questions, safe: true })
    }

    pub(super) fn keep_every_label(subject: &Subject<'_>) -> Option<Self> {
        let questions = split_keeping_every_label(subject.item, subject.taxonomy, 0)?;
        Some(Self {
            summary: "Keep every label, with rival terms as several keys".into(),
            questions,
            safe: false,
        })
    }

    /// Never removes the only key, and leaves a question to ask.
    pub(super) fn remove_option(subject: &Subject<'_>, option: &Choice) -> Option<Self> {
        let mut item = subject.item.clone();
        item.options.retain(|other| other.id != option.id);
        let askable = item.options.len() >= MIN_OPTIONS && (!option.key || item.keys().next().is_some());
        askable.then(|| Self {
            summary: format!("Remove “{}”", excerpt(&option.text, 40)),
            questions: vec![item],
            safe: true,
        })
    }

    pub(super) fn needing_judgement(self) -> Self {
        Self { safe: false, ..self }
    }
}
