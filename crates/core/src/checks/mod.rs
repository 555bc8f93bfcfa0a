//! Checks on items. Each rule is one file in `rules/`, whose heading is its documentation.

mod doc;
mod fix;
mod rules;
mod settings;
mod surroundings;

use std::{cell::OnceCell, collections::HashSet};

use serde::{Deserialize, Serialize};

pub use self::{
    doc::{RuleDoc, reference},
    fix::Fix,
    rules::{RULES, all_of_the_above::refers_to_other_options, same_meaning::Meaning},
    settings::{CheckSettings, Profile},
    surroundings::Surroundings,
};
use crate::{
    item::{Choice, Item},
    meaning::Judgements,
    taxonomy::{Reading, Taxonomy},
    words::{self, Word},
};

/// Waiving this rule also keeps refinement away from the item.
pub const MIXED_DIMENSIONS: &str = "mixed-dimensions";
/// The items that the strict policy leaves for an expert.
pub const UNDECIDED_KEY: &str = "undecided-key";
/// The one rule that needs a model.
pub const SAME_MEANING: &str = "same-meaning";
/// The one rule that is settled by confirming or rejecting, never by a waiver.
pub const UNCONFIRMED_PROPOSAL: &str = "unconfirmed-proposal";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The item may have no single right answer.
    Error,
    /// The item can be answered without watching, or breaks the profile.
    Warning,
    /// Worth a look.
    Info,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub enum RuleGroup {
    Exclusivity,
    Leaks,
    Form,
}

pub struct Rule {
    pub name: &'static str,
    source: &'static str,
    pub meta: Meta,
}

/// What a rule's file declares.
pub struct Meta {
    pub group: RuleGroup,
    pub severity: Severity,
    pub profiles: &'static [Profile],
    /// It can say nothing of an item whose category has no terms.
    pub needs_terms: bool,
    /// What is wrong with this item, if anything.
    check: fn(&Subject<'_>) -> Option<String>,
    fix: fn(&Subject<'_>) -> Option<Fix>,
    /// Other ways to settle it, between which a person decides.
    choices: fn(&Subject<'_>) -> Vec<Fix>,
}

impl Meta {
    const fn new(group: RuleGroup, severity: Severity, check: fn(&Subject<'_>) -> Option<String>) -> Self {
        Self {
            group,
            severity,
            profiles: &Profile::ALL,
            needs_terms: false,
            check,
            fix: |_| None,
            choices: |_| Vec::new(),
        }
    }
}

impl Rule {
    pub fn named(name: &str) -> Option<&'static Rule> {
        RULES.iter().find(|rule| rule.name == name)
    }

    /// Only for an item in which this rule has found a fault.
    pub fn fix(&self, subject: &Subject<'_>) -> Option<Fix> {
        (self.meta.fix)(subject)
    }

    /// Likewise.
    pub fn choices(&self, subject: &Subject<'_>) -> Vec<Fix> {
        (self.meta.choices)(subject)
    }
}

pub struct Finding {
    pub rule: &'static Rule,
    pub message: String,
    /// A waived finding is still reported to the editor, so that the waiver can be taken back.
    pub waived: bool,
}

/// An item with all that a rule may look at, read once for every rule.
pub struct Subject<'a> {
    item: &'a Item,
    taxonomy: &'a Taxonomy,
    settings: &'a CheckSettings,
    surroundings: &'a Surroundings,
    reading: Option<Reading<'a>>,
    stem_words: HashSet<Word>,
    /// The options that have text, with their content words in order.
    options: Vec<(&'a Choice, Vec<Word>)>,
    judgements: &'a dyn Judgements,
    meaning: OnceCell<Meaning<'a>>,
}

impl<'a> Subject<'a> {
    pub fn new(
        item: &'a Item,
        taxonomy: &'a Taxonomy,
        settings: &'a CheckSettings,
        surroundings: &'a Surroundings,
    ) -> Self {
        let typed = item.options.iter().filter(|option| !option.text.trim().is_empty());
        Self {
            item,
            taxonomy,
            settings,
            surroundings,
            reading: taxonomy.read(item),
            stem_words: words::content_set(&item.stem),
            options: typed.map(|option| (option, words::content(&option.text))).collect(),
            judgements: &(),
            meaning: OnceCell::new(),
        }
    }

    pub fn judged_by(self, judgements: &'a dyn Judgements) -> Self {
        Self { judgements, ..self }
    }

    pub fn meaning(&self) -> &Meaning<'a> {
        self.meaning.get_or_init(|| Meaning::of(self))
    }

    /// In the order of [`RULES`].
    pub fn findings(&self) -> Vec<Finding> {
        RULES.iter().filter_map(|rule| self.finding(rule)).collect()
    }

    /// Those that block an item. None of them looks at its surroundings.
    pub fn errors(&self) -> Vec<Finding> {
        let rules = RULES.iter().filter(|rule| rule.meta.severity == Severity::Error);
        rules.filter_map(|rule| self.finding(rule)).collect()
    }

    pub fn finding(&self, rule: &'static Rule) -> Option<Finding> {
        let message = self.settings.runs(rule).then(|| (rule.meta.check)(self))??;
        Some(Finding { rule, message, waived: self.item.waiver(rule.name).is_some() })
    }

    fn keys(&self) -> impl Iterator<Item = &(&'a Choice, Vec<Word>)> {
        self.options.iter().filter(|(option, _)| option.key)
    }

    fn distractors(&self) -> impl Iterator<Item = &(&'a Choice, Vec<Word>)> {
        self.options.iter().filter(|(option, _)| !option.key)
    }

    /// A leak sets keys apart from distractors, so it takes both. Terms are worded by the taxonomy, not the author.
    fn can_leak(&self) -> bool {
        self.keys().next().is_some()
            && self.distractors().next().is_some()
            && self.reading.as_ref().and_then(Reading::lone_terms).is_none()
    }
}

/// Each pair of a list's entries, once.
fn pairs<T>(list: &[T]) -> impl Iterator<Item = (&T, &T)> {
    list.iter().enumerate().flat_map(|(at, first)| list[at + 1..].iter().map(move |second| (first, second)))
}
