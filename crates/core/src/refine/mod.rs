//! Rebuilding option sets so that the options exclude each other.

mod fill;
mod no_questions;
mod paper;
mod positions;
mod question;
mod strict;

use serde::{Deserialize, Serialize};

pub use self::{
    fill::{FillError, fill_distractors},
    strict::{expert_reason, split_keeping_every_label},
};
use crate::{
    checks::{MIXED_DIMENSIONS, UNDECIDED_KEY},
    item::Item,
    taxonomy::Taxonomy,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Policy {
    /// RefineShot's method, as its published data shows it.
    Paper,
    /// That, and it splits compound keys, avoids overlaps, proposes "no" questions and balances key positions.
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
        let open = item.is_askable() && item.waiver(MIXED_DIMENSIONS).is_none();
        let Some(reading) = open.then(|| taxonomy.read(item)).flatten() else { return Outcome::Keep };
        let outcome = match self {
            Self::Paper => paper::refine(item, &reading, taxonomy, seed),
            Self::Strict => strict::refine(item, &reading, taxonomy, seed),
        };
        match outcome {
            Outcome::NeedsExpert(_) if !reading.is_mostly_terms() || item.waiver(UNDECIDED_KEY).is_some() => {
                Outcome::Keep
            }
            outcome => outcome,
        }
    }

    /// Depends on the items, the taxonomy and the seed alone, so a preview is what gets applied.
    pub fn plan(self, items: &[&Item], taxonomy: &Taxonomy, seed: u32) -> Plan {
        let outcomes = items.iter().map(|item| self.refine(item, taxonomy, seed)).collect();
        let mut plan = Plan { outcomes, proposals: Vec::new() };
        if self == Self::Strict {
            plan.proposals = no_questions::propose(items, &plan.outcomes, taxonomy, seed);
            positions::balance(items, &mut plan, seed);
        }
        plan
    }
}

impl Outcome {
    /// The questions that stand in the place of `item` afterwards.
    fn questions<'a>(&'a self, item: &'a Item) -> &'a [Item] {
        match self {
            Self::Change(questions) => questions,
            Self::Keep | Self::NeedsExpert(_) => std::slice::from_ref(item),
        }
    }
}
