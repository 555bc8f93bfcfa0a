//! Rebuilding option sets so that the options exclude each other.

mod decisions;
mod fill;
mod matching;
mod no_questions;
mod paper;
mod partners;
mod positions;
mod question;
mod sets;
mod strict;

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

pub use self::{
    decisions::key_decisions,
    fill::{FillError, fill_distractors},
    partners::{Patience, find_partners},
    sets::{Waiting, partner_wanted, waiting, whole_sets, without_partners},
    strict::{expert_reason, split_keeping_every_label},
};
pub(crate) use self::{
    question::waiting_yes_or_no,
    strict::{is_surely_wrong, waiting_choice},
};
use crate::{
    checks::{MIXED_DIMENSIONS, UNDECIDED_KEY},
    item::{HELD_BACK, Item},
    taxonomy::Taxonomy,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Policy {
    /// RefineShot's method, as its published data shows it.
    Paper,
    /// Sets of questions that share their options, each of which is the key once, so that no guesser beats chance.
    Strict,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nothing to do, or not a question about the taxonomy.
    Keep,
    /// The item as it should be, then any further questions that were split from it.
    Change(Vec<Item>),
    /// The labels do not decide it; the text says why.
    NeedsExpert(String),
}

/// What a policy would do to a whole project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// One for each item, in the order given.
    pub outcomes: Vec<Outcome>,
    /// New items whose keys no label entails.
    pub proposals: Vec<Item>,
}

impl Policy {
    pub fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Strict => "strict",
        }
    }

    /// The part of the policy that looks at one item alone.
    pub fn refine(self, item: &Item, taxonomy: &Taxonomy, seed: u32) -> Outcome {
        let outcome = match self {
            _ if !is_open(item) => Outcome::Keep,
            Self::Paper => taxonomy
                .read(item)
                .map_or(Outcome::Keep, |reading| paper::refine(item, &reading, taxonomy, seed)),
            Self::Strict => strict::refine(item, taxonomy, seed),
        };
        let is_prose = || !taxonomy.read(item).is_some_and(|reading| reading.is_mostly_terms());
        match outcome {
            Outcome::NeedsExpert(_) if is_prose() || item.waiver(UNDECIDED_KEY).is_some() => Outcome::Keep,
            outcome => outcome,
        }
    }

    /// Depends on the items, the taxonomy and the seed alone, so a preview is what gets applied. No category
    /// affects another.
    pub fn plan(self, items: &[&Item], taxonomy: &Taxonomy, seed: u32) -> Plan {
        let outcomes = items.iter().map(|item| self.refine(item, taxonomy, seed)).collect();
        let mut plan = Plan { outcomes, proposals: Vec::new() };
        if self == Self::Strict {
            plan.keep_earlier_splits(items);
            plan.form_sets(items, taxonomy, seed);
            plan.proposals = no_questions::propose(items, &plan.outcomes, taxonomy, seed);
            positions::balance(items, &mut plan.outcomes, seed);
        }
        plan
    }
}

/// Whether nobody has said that its options are to stay as they are.
fn is_open(item: &Item) -> bool {
    item.is_finished() && item.waiver(MIXED_DIMENSIONS).is_none() && item.waiver(HELD_BACK).is_none()
}

impl Plan {
    /// Importing the benchmark again brings a compound key back, but what was split from it is still there.
    fn keep_earlier_splits(&mut self, items: &[&Item]) {
        let taken: HashSet<_> = items.iter().map(|item| item.id).collect();
        for (item, outcome) in items.iter().zip(&mut self.outcomes) {
            if let Outcome::Change(questions) = outcome {
                questions.retain(|question| question.id == item.id || !taken.contains(&question.id));
            }
        }
    }

    fn form_sets(&mut self, items: &[&Item], taxonomy: &Taxonomy, seed: u32) {
        let (mut places, mut questions) = (Vec::new(), Vec::new());
        for (at, (&item, outcome)) in items.iter().zip(&self.outcomes).enumerate() {
            for (nth, question) in outcome.questions(item).iter().enumerate() {
                places.push((at, nth));
                questions.push((question, item));
            }
        }
        for (place, question) in find_partners(&questions, taxonomy, seed, Patience::TakeAnySet) {
            let (at, nth) = places[place];
            match &mut self.outcomes[at] {
                Outcome::Change(questions) => questions[nth] = question,
                outcome => *outcome = Outcome::Change(vec![question]),
            }
        }
    }
}

impl Outcome {
    /// The questions that stand in the place of `item` afterwards.
    pub fn questions<'a>(&'a self, item: &'a Item) -> &'a [Item] {
        match self {
            Self::Change(questions) => questions,
            Self::Keep | Self::NeedsExpert(_) => std::slice::from_ref(item),
        }
    }
}
