//! From a reply to the options that it picks, by one of three named rules.

pub(super) mod careful;
mod exact;
mod shotbench;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Letters, Row};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Reader {
    #[default]
    Careful,
    Shotbench,
    Exact,
}

/// With no letters, the reply is unparsed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub picked: Letters,
    /// The bytes of the reply that were taken as the answer.
    pub span: Range<usize>,
}

impl Reader {
    pub const ALL: [Self; 3] = [Self::Careful, Self::Shotbench, Self::Exact];

    pub fn name(self) -> &'static str {
        match self {
            Self::Careful => "careful",
            Self::Shotbench => "shotbench",
            Self::Exact => "exact",
        }
    }

    pub fn read(self, row: &Row) -> Reading {
        self.read_text(row, &Text::new(row.text()))
    }

    pub(super) fn read_text(self, row: &Row, reply: &Text<'_>) -> Reading {
        let reading = match self {
            Self::Careful => careful::read(row, reply),
            Self::Shotbench => shotbench::read(row, reply),
            Self::Exact => exact::read(row, reply),
        };
        reading.unwrap_or_default()
    }
}

/// Whether the reply sets reasoning apart, by tags or by the marks of a model's chat template.
pub fn has_marked_reasoning(reply: &str) -> bool {
    !careful::parts::Parts::of(&Text::new(reply)).reasoning.is_empty()
}

/// What follows the reply's reasoning; all of it, if it marks none.
pub fn after_reasoning(reply: &str) -> &str {
    &reply[careful::parts::Parts::of(&Text::new(reply)).thought_until.unwrap_or(0)..]
}

/// A text beside its lower case, in which everything is at the same byte.
pub(super) struct Text<'a> {
    pub written: &'a str,
    pub lower: String,
}

impl<'a> Text<'a> {
    pub fn new(written: &'a str) -> Self {
        let lower = if written.is_ascii() {
            written.to_ascii_lowercase()
        } else {
            let lowered = |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8());
            written
                .chars()
                .map(|c| if c.is_ascii() { c.to_ascii_lowercase() } else { lowered(c).unwrap_or(c) })
                .collect()
        };
        Self { written, lower }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.lower.len()
    }

    /// Where a tag next starts. `contains` is many times faster than `find`, and most searches fail.
    pub fn find(&self, tag: &str, from: usize) -> Option<usize> {
        let rest = &self.lower[from..];
        rest.contains(tag).then(|| rest.find(tag))?.map(|at| from + at)
    }
}
