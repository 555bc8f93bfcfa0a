//! # Overlapping options
//!
//! ## What it finds
//! One option implies another, or the taxonomy says that the two can be true together. In a multi-select item,
//! only a distractor that overlaps a key counts.
//!
//! ## Why it matters
//! Two options may both be right. If neither is the key, a reader can still strike one out unseen.
//!
//! ## Example
//! “Sunny” offered against “Daylight”.
//!
//! ## Fix
//! Safe: redraws the distractors from the terms that exclude the key.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject, pairs},
    taxonomy::{Taxonomy, Term},
};

pub const META: Meta =
    Meta { fix: Fix::refine, needs_terms: true, ..Meta::new(RuleGroup::Exclusivity, Severity::Error, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    let taxonomy = subject.taxonomy;
    let options = subject.reading.as_ref()?.options.iter().filter_map(|(option, parts)| {
        let terms: Vec<_> = parts.iter().map(|part| part.term).collect::<Option<_>>()?;
        (!terms.is_empty()).then_some((option, terms))
    });
    let options: Vec<_> = options.collect();
    pairs(&options).find_map(|((first, firsts), (second, seconds))| {
        if subject.item.multi_select && first.key == second.key {
            return None;
        }
        let (one, other) = (first.text.trim(), second.text.trim());
        match (
            entails(firsts, seconds, taxonomy),
            entails(seconds, firsts, taxonomy),
            &firsts[..],
            &seconds[..],
        ) {
            // The same thing twice is a duplicate, which another rule reports.
            (true, true, ..) => None,
            (true, false, ..) => Some(format!("“{one}” implies “{other}”.")),
            (false, true, ..) => Some(format!("“{other}” implies “{one}”.")),
            // Overlapping distractors are harmless while the key excludes them both.
            (.., [a], [b]) if (first.key || second.key) && taxonomy.overlap(a, b) => {
                Some(format!("“{one}” and “{other}” can both be true."))
            }
            _ => None,
        }
    })
}

fn entails(these: &[&Term], those: &[&Term], taxonomy: &Taxonomy) -> bool {
    let entailed = taxonomy.entailed(these);
    those.iter().all(|term| entailed.iter().any(|known| known.id == term.id))
}
