//! # Same meaning
//!
//! ## What it finds
//! Two options that say the same in other words, or of which one implies the other, and a key that only restates
//! the stem. A local model reads them, in English only, and can be wrong. Terms are left to the taxonomy.
//!
//! ## Why it matters
//! Two options may both be right, or a reader can pick or strike one out without watching.
//!
//! ## Example
//! “It builds dread” beside “It creates a sense of fear”.
//!
//! ## Fix
//! Needs judgement: removes the one of the two that is not the key. Rewording it is often better.

use std::iter;

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject, pairs, refers_to_other_options},
    item::Choice,
    meaning::{Coverage, Inference, Inquiry, MOST_CHARACTERS, Overlap, Sentence, is_foreign},
    taxonomy::yes_no_key,
    text::excerpt,
};

pub const META: Meta = Meta { fix, ..Meta::new(RuleGroup::Exclusivity, Severity::Warning, check) };

#[derive(Clone, Copy)]
enum Fault<'a> {
    Overlap(&'a Choice, &'a Choice, Overlap),
    Restates(&'a Choice),
}

fn check(subject: &Subject<'_>) -> Option<String> {
    let quoted = |option: &Choice| format!("“{}”", excerpt(option.text.trim(), 120));
    Some(match fault(subject)? {
        Fault::Overlap(one, other, Overlap::Same) => {
            format!("{} and {} seem to say the same.", quoted(one), quoted(other))
        }
        Fault::Overlap(one, other, Overlap::FirstImpliesSecond)
        | Fault::Overlap(other, one, Overlap::SecondImpliesFirst) => {
            format!("{} seems to imply {}.", quoted(one), quoted(other))
        }
        Fault::Restates(key) => format!("The key {} seems only to restate the question.", quoted(key)),
    })
}

fn fix(subject: &Subject<'_>) -> Option<Fix> {
    let Fault::Overlap(first, second, _) = fault(subject)? else { return None };
    let spare = [second, first].into_iter().find(|option| !option.key)?;
    Some(Fix::remove_option(subject, spare)?.needing_judgement())
}

/// The gravest that the model has found so far.
fn fault<'a>(subject: &Subject<'a>) -> Option<Fault<'a>> {
    let spares_the_key = |fault: &Fault<'_>| matches!(fault, Fault::Overlap(a, b, _) if !a.key && !b.key);
    subject.meaning().faults.iter().min_by_key(|fault| spares_the_key(fault)).copied()
}

/// What the model's judgements say of one item.
pub struct Meaning<'a> {
    faults: Vec<Fault<'a>>,
    pub coverage: Coverage,
    /// What to ask the model next.
    pub unjudged: Vec<Inference>,
}

impl<'a> Meaning<'a> {
    pub(in crate::checks) fn of(subject: &Subject<'a>) -> Self {
        let (item, options) = (subject.item, prose(subject));
        let unread = |coverage| Self { faults: Vec::new(), coverage, unjudged: Vec::new() };
        let texts: Vec<_> =
            iter::once(item.stem.as_str()).chain(options.iter().map(|option| option.text.as_str())).collect();
        if options.is_empty() {
            return unread(Coverage::Checked);
        } else if texts.iter().any(|text| text.chars().count() > MOST_CHARACTERS) {
            return unread(Coverage::TooLong);
        } else if is_foreign(&texts.join(" ")) {
            return unread(Coverage::NotEnglish);
        }
        let (mut inquiry, mut faults) = (Inquiry::new(subject.judgements), Vec::new());
        let options: Vec<_> = options.iter().map(|&option| (option, Sentence::of(&option.text))).collect();
        for ((first, one), (second, other)) in pairs(&options) {
            // The same words twice are another rule's. Keys that are chosen together may overlap.
            if !one.is_spelt_like(other) && (!item.multi_select || first.key != second.key) {
                let overlap = inquiry.overlap(one, other);
                faults.extend(overlap.map(|overlap| Fault::Overlap(first, second, overlap)));
            }
        }
        let stem = Sentence::of(&item.stem);
        for (key, said) in options.iter().filter(|(option, _)| option.key && !item.stem.trim().is_empty()) {
            if inquiry.follows(&stem, said) != Some(true) {
                continue;
            }
            // A stem that lists the choices, as “Hard or soft?” does, gives none of them away. All are asked
            // about, so that their order makes no difference.
            let distractors = options.iter().filter(|(option, _)| !option.key);
            if distractors.filter(|(_, other)| inquiry.follows(&stem, other) != Some(false)).count() == 0 {
                faults.push(Fault::Restates(key));
            }
        }
        let awaited = inquiry.unjudged.first().map(Inference::id);
        Self {
            faults,
            coverage: awaited.map_or(Coverage::Checked, Coverage::Awaits),
            unjudged: inquiry.unjudged,
        }
    }
}

/// Not terms, yes and no, “All of the above”, or figures and letters such as “(b)(a)(c)”.
fn prose<'a>(subject: &Subject<'a>) -> Vec<&'a Choice> {
    if yes_no_key(subject.item).is_some() {
        return Vec::new();
    }
    let is_terms = |option: &Choice| {
        let mut read = subject.reading.iter().flat_map(|reading| &reading.options);
        read.any(|(other, parts)| other.id == option.id && parts.iter().all(|part| part.term.is_some()))
    };
    let has_a_word =
        |text: &str| text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1);
    let options = subject.options.iter().map(|(option, _)| *option);
    options
        .filter(|option| {
            has_a_word(&option.text) && !is_terms(option) && !refers_to_other_options(&option.text)
        })
        .collect()
}
