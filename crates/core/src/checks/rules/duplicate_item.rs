//! # Duplicate item
//!
//! ## What it finds
//! An earlier item asks the same question about the same media and span. Items that name no media must agree in
//! everything, stand near each other in their file, and not be asking for a term or a yes or no.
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
    taxonomy::yes_no_key,
    text::excerpt,
};

pub const META: Meta = Meta { fix, ..Meta::new(RuleGroup::Form, Severity::Warning, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    let first = original(subject)?;
    let media = if subject.item.source.is_some() { " about the same media" } else { "" };
    let answer = if first.keys == keys(subject.item) { "" } else { ", with another answer" };
    Some(format!("Item {} asks the same{media}{answer}.", excerpt(&first.public_id, 24)))
}

fn fix(subject: &Subject<'_>) -> Option<Fix> {
    (original(subject)?.keys == keys(subject.item)).then(|| Fix {
        summary: "Remove this item".into(),
        questions: Vec::new(),
        safe: false,
    })
}

fn original<'a>(subject: &Subject<'a>) -> Option<&'a Neighbour> {
    let Subject { item, surroundings, .. } = subject;
    let first = surroundings.first_to_ask(item).filter(|_| !item.stem.trim().is_empty())?;
    // ShotBench asks one question of hundreds of pictures: there, a twin without media proves nothing.
    let is_formula =
        || subject.reading.is_some() || yes_no_key(item).is_some() || surroundings.is_formula(&item.stem);
    (item.source.is_some() || !is_formula() && first.keys == keys(item)).then_some(first)
}
