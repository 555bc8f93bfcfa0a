//! # Mixed dimensions
//!
//! ## What it finds
//! The terms of an item's options span more than one subclass.
//!
//! ## Why it matters
//! Terms of different subclasses can be true of one shot, so a right answer may be marked wrong.
//!
//! ## Example
//! “Side light” (direction) offered against “Hard light” (quality).
//!
//! ## Fix
//! Safe: draws every option from the key's subclass, with one question for each dimension of a compound key.
//! A key that needs an expert gets that check's fix instead.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject},
    text::quoted_list,
};

pub const META: Meta = Meta { fix: Fix::refine, ..Meta::new(RuleGroup::Exclusivity, Severity::Error, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    let dimensions = subject.taxonomy.dimensions(subject.reading.as_ref()?);
    (dimensions.len() > 1).then(|| {
        format!("The options mix {}.", quoted_list(dimensions.iter().map(|subclass| subclass.label())))
    })
}
