//! # Solved without the picture
//!
//! ## What it finds
//! An item that the assistant's model answered rightly from its words alone. Rewording the item clears it.
//!
//! ## Why it matters
//! It may test general knowledge, or a tell in the options, rather than watching. One right answer can also
//! be luck.
//!
//! ## Example
//! “Why is the villain lit from below?”, with “To look menacing” as its key.

use crate::checks::{Meta, RuleGroup, Severity, Subject};

pub const META: Meta = Meta::new(RuleGroup::Leaks, Severity::Warning, check);

fn check(subject: &Subject<'_>) -> Option<String> {
    let trial = subject.item.current_blind_trial().filter(|trial| trial.right)?;
    Some(format!("{} answered it rightly with no picture.", trial.model))
}
