//! # Key is much the longest
//!
//! ## What it finds
//! Every key is at least half as long again as the longest distractor, and longer by 15 letters or more.
//!
//! ## Why it matters
//! Authors qualify the right answer and dash off the wrong ones, and a guesser knows it.
//!
//! ## Example
//! “To let posture and gesture carry the feeling” against “To save money” and “By accident”.

use crate::{
    checks::{Meta, RuleGroup, Severity, Subject},
    words::length,
};

pub const META: Meta = Meta::new(RuleGroup::Leaks, Severity::Warning, check);

const MORE_LETTERS: usize = 15;

fn check(subject: &Subject<'_>) -> Option<String> {
    let key = subject.keys().map(|(option, _)| length(&option.text)).min()?;
    let distractor = subject.distractors().map(|(option, _)| length(&option.text)).max()?;
    (key * 2 >= distractor * 3 && key >= distractor + MORE_LETTERS && subject.can_leak()).then(|| {
        format!(
            "The key is {:.1} times as long as the longest distractor.",
            key as f64 / distractor.max(1) as f64
        )
    })
}
