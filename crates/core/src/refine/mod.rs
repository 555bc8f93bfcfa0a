//! Rebuilding option sets so that the options exclude each other.

mod paper;

use serde::{Deserialize, Serialize};

use crate::{item::Item, taxonomy::Taxonomy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Policy {
    /// RefineShot's method, as its published data shows it.
    Paper,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nothing to do, or not a question about the taxonomy.
    Keep,
    Change(Box<Item>),
    /// The labels do not decide it; the text says why.
    NeedsExpert(String),
}

impl Policy {
    /// The outcome depends on the item, the taxonomy and the seed alone, so a preview is what gets applied.
    pub fn refine(self, item: &Item, taxonomy: &Taxonomy, seed: u32) -> Outcome {
        match self {
            Self::Paper => paper::refine(item, taxonomy, seed),
        }
    }
}
