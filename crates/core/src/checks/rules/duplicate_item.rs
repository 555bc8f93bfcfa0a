//! # Duplicate item
//!
//! ## What it finds
//! An earlier item asks the same question, with the same options, on the same media and span. Items that name
//! no media are not compared, unless they came with other columns and those agree too.
//!
//! ## Why it matters
//! It counts twice in every score, and if the keys differ one of them is wrong.
//!
//! ## Example
//! One file imported into two collections.
//!
//! ## Fix
//! Needs judgement: removes the later item, where the keys agree.

use crate::{
    checks::{
        Fix, Meta, RuleGroup, Severity, Subject,
        surroundings::{Neighbour, keys},
    },
    text::excerpt,
};

pub const META: Meta = Meta { fix, ..Meta::new(RuleGroup::Form, Severity::Warning, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    let first = original(subject)?;
    let answer = if first.keys == keys(subject.item) { "" } else { ", with another answer" };
    Some(format!("Item {} asks the same about the same media{answer}.", excerpt(&first.public_id, 24)))
}

fn fix(subject: &Subject<'_>) -> Option<Fix> {
    (original(subject)?.keys == keys(subject.item)).then(|| Fix {
        summary: "Remove this item".into(),
        questions: Vec::new(),
        safe: false,
    })
}

fn original<'a>(subject: &Subject<'a>) -> Option<&'a Neighbour> {
    subject.surroundings.first_to_ask(subject.item).filter(|_| !subject.item.stem.trim().is_empty())
}
