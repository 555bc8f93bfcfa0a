//! # No evidence span
//!
//! ## What it finds
//! An item that does not say which part of its source answers it.
//!
//! ## Why it matters
//! A model is shown the span and a reviewer checks it. Without one, both get the whole essay, narration and all.
//!
//! ## Example
//! An item written with no in and out marks.

use crate::checks::{Meta, Profile, RuleGroup, Severity, Subject};

pub const META: Meta =
    Meta { profiles: &[Profile::MuseBench], ..Meta::new(RuleGroup::Form, Severity::Warning, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    (subject.item.evidence.is_none() && !subject.surroundings.is_still())
        .then(|| "No evidence span is marked.".into())
}
