//! # Mixed dimensions
//!
//! ## What it finds
//! The terms of an item's options span more than one subclass, and the taxonomy does not say that they exclude
//! each other.
//!
//! ## Why it matters
//! Terms of different subclasses can be true of one shot, so a right answer may be marked wrong.
//!
//! ## Example
//! “Side light” (direction) offered against “Hard light” (quality).
//!
//! ## Fix
//! Safe: offers only terms that exclude the key, with one question for each dimension of a compound key. Each is
//! held back until it has partners. A key that needs an expert gets that check's fix instead.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject},
    text::quoted_list,
};

pub const META: Meta =
    Meta { fix: Fix::refine, needs_terms: true, ..Meta::new(RuleGroup::Exclusivity, Severity::Error, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    let reading = subject.reading.as_ref().filter(|reading| subject.taxonomy.is_mixed(reading))?;
    let dimensions = subject.taxonomy.dimensions(reading);
    Some(format!("The options mix {}.", quoted_list(dimensions.iter().map(|subclass| subclass.label()))))
}
