//! # Option contradicts itself
//!
//! ## What it finds
//! A distractor that joins two terms of one exclusive subclass.
//!
//! ## Why it matters
//! It can be struck out without looking at the picture.
//!
//! ## Example
//! “Hard light, Soft light, Underlight”.
//!
//! ## Fix
//! Safe: asks one question for each dimension of the key.

use crate::checks::{Fix, Meta, RuleGroup, Severity, Subject};

pub const META: Meta = Meta {
    fix: Fix::refine,
    needs_terms: true,
    ..Meta::new(RuleGroup::Exclusivity, Severity::Warning, check)
};

fn check(subject: &Subject<'_>) -> Option<String> {
    // A key that does so is the business of `undecided-key`.
    let mut distractors =
        subject.reading.as_ref()?.options.iter().filter(|(option, parts)| !option.key && parts.len() > 1);
    distractors.find_map(|(option, parts)| {
        let terms: Vec<_> = parts.iter().filter_map(|part| part.term).collect();
        let (one, other) = subject.taxonomy.contradiction(&terms)?;
        Some(format!("“{}” cannot be true: “{}” excludes “{}”.", option.text.trim(), one.name, other.name))
    })
}
