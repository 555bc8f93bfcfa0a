//! # Unknown term
//!
//! ## What it finds
//! Among options that are mostly terms of the taxonomy, something that is not.
//!
//! ## Why it matters
//! Nothing says whether it excludes the other options. It is often a misspelling, or an alias to add.
//!
//! ## Example
//! “Sidelight” among “Backlight”, “Top light” and “Underlight”.
//!
//! ## Fix
//! Needs judgement: respells it as the nearest term, if one is near.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject},
    id::ChoiceId,
    taxonomy::{Part, Term},
    text::excerpt,
};

pub const META: Meta =
    Meta { fix, needs_terms: true, ..Meta::new(RuleGroup::Exclusivity, Severity::Warning, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    let (_, text) = unknown(subject)?;
    let hint = nearest(subject, text).map(|term| format!(" Is it “{}”?", term.name)).unwrap_or_default();
    Some(format!(
        "“{}” is not a term of {}.{hint}",
        excerpt(text, 60),
        subject.reading.as_ref()?.category.name
    ))
}

fn fix(subject: &Subject<'_>) -> Option<Fix> {
    let (id, text) = unknown(subject)?;
    let name = &nearest(subject, text)?.name;
    let mut item = subject.item.clone();
    let option = item.options.iter_mut().find(|option| option.id == id)?;
    option.text = option.text.replacen(text, name, 1);
    Some(Fix { summary: format!("Respell it “{name}”"), questions: vec![item], safe: false })
}

fn unknown<'a>(subject: &Subject<'a>) -> Option<(ChoiceId, &'a str)> {
    let reading = subject.reading.as_ref().filter(|reading| reading.is_mostly_terms())?;
    let mut parts =
        reading.options.iter().flat_map(|(option, parts)| parts.iter().map(|part| (option.id, part)));
    // Terms that are run together have a rule of their own.
    let is_unknown = |part: &Part<'_>| {
        part.term.is_none() && subject.taxonomy.run_together(reading.category.id, part.text).is_none()
    };
    parts.find(|(_, part)| is_unknown(part)).map(|(id, part)| (id, part.text))
}

fn nearest<'a>(subject: &Subject<'a>, text: &str) -> Option<&'a Term> {
    subject.taxonomy.nearest(subject.reading.as_ref()?.category.id, text)
}
