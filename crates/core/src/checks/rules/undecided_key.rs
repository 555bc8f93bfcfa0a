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
//! Needs judgement: keeps every label, making the rival terms the keys of a multi-select question.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject},
    refine::{expert_reason, split_keeping_every_label},
};

pub const META: Meta = Meta { fix, ..Meta::new(RuleGroup::Exclusivity, Severity::Error, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    let reading = subject.reading.as_ref().filter(|_| subject.item.is_askable())?;
    expert_reason(subject.item, reading, subject.taxonomy)
}

fn fix(subject: &Subject<'_>) -> Option<Fix> {
    let questions = split_keeping_every_label(subject.item, subject.taxonomy, 0)?;
    Some(Fix {
        summary: "Keep every label, with several keys where they are rivals".into(),
        questions,
        safe: false,
    })
}
