//! # Key needs an expert
//!
//! ## What it finds
//! A key that refinement cannot turn into questions: it holds two terms of one exclusive subclass, or something
//! that is not a term.
//!
//! ## Why it matters
//! Either the label or the taxonomy is wrong, and only someone who looks at the picture can say which.
//!
//! ## Example
//! The key “Backlight, Side light”, where direction is exclusive.
//!
//! ## Fix
//! Needs judgement: keeps every label, making the rival terms the keys of a multi-select question. The queue also
//! offers to keep only one of them, or to respell or drop what is not a term.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject},
    refine::{expert_reason, key_decisions},
};

pub const META: Meta = Meta {
    fix: Fix::keep_every_label,
    choices,
    needs_terms: true,
    ..Meta::new(RuleGroup::Exclusivity, Severity::Error, check)
};

fn check(subject: &Subject<'_>) -> Option<String> {
    let reading =
        subject.reading.as_ref().filter(|reading| reading.is_mostly_terms() && subject.item.is_finished())?;
    expert_reason(subject.item, reading, subject.taxonomy)
}

fn choices(subject: &Subject<'_>) -> Vec<Fix> {
    let decisions = key_decisions(subject.item, subject.taxonomy).into_iter();
    decisions.map(|(summary, questions)| Fix { summary, questions, safe: false }).collect()
}
