//! # Duplicate options
//!
//! ## What it finds
//! Two options that differ only in capitals, punctuation, an article or a slip of the pen, or that name the same
//! terms.
//!
//! ## Why it matters
//! Twins are both right or both wrong, so the item has two answers or fewer real options than it shows.
//!
//! ## Example
//! “Close-up” and “A close up.”
//!
//! ## Fix
//! Removes the twin that is not the key. Safe, unless they differ by a letter.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject, pairs},
    id::TermId,
    item::Choice,
    text::{fold, quoted_list},
};

pub const META: Meta = Meta { fix, ..Meta::new(RuleGroup::Exclusivity, Severity::Error, check) };

struct Twins<'a> {
    first: &'a Choice,
    second: &'a Choice,
    exact: bool,
}

fn check(subject: &Subject<'_>) -> Option<String> {
    let Twins { first, second, exact } = twins(subject)?;
    Some(if first.text == second.text {
        format!("{} is offered twice.", quoted_list([&first.text]))
    } else {
        format!(
            "{} {}.",
            quoted_list([&first.text, &second.text]),
            if exact { "say the same" } else { "differ by one letter" }
        )
    })
}

fn fix(subject: &Subject<'_>) -> Option<Fix> {
    let Twins { first, second, exact } = twins(subject)?;
    let fix = Fix::remove_option(subject, if second.key && !first.key { first } else { second })?;
    Some(if exact { fix } else { fix.needing_judgement() })
}

fn twins<'a>(subject: &Subject<'a>) -> Option<Twins<'a>> {
    let options: Vec<_> = subject
        .options
        .iter()
        .map(|(option, _)| (*option, plain(&option.text), terms(subject, option)))
        .collect();
    pairs(&options).find_map(|((first, one, these), (second, other, those))| {
        let (exact, near) = match (these, those) {
            (Some(these), Some(those)) => (these == those, false),
            _ => (one == other, is_slip(one, other)),
        };
        (exact || near).then_some(Twins { first, second, exact })
    })
}

fn terms(subject: &Subject<'_>, option: &Choice) -> Option<Vec<TermId>> {
    let (_, parts) = subject.reading.as_ref()?.options.iter().find(|(other, _)| other.id == option.id)?;
    let mut ids: Vec<_> = parts.iter().map(|part| Some(part.term?.id)).collect::<Option<_>>()?;
    ids.sort();
    ids.dedup();
    Some(ids)
}

/// Signs stay, since they carry meaning: "-5" and "5", "1.5" and "15", "C" and "C#".
fn plain(text: &str) -> Vec<String> {
    let folded = fold(text);
    let words = folded.split(' ').flat_map(|word| {
        let word = word.trim_end_matches(['.', ',', '!', '。']).trim_matches(['"', '“', '”']);
        let hyphenated = word.split('-').all(|part| part.len() > 1 && part.chars().all(char::is_alphabetic));
        word.split(move |c| hyphenated && c == '-')
    });
    let all: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    // In "a then b", "a" is a letter.
    let is_article = |at: usize| {
        ["a", "an", "the"].contains(&all[at])
            && all
                .get(at + 1)
                .is_some_and(|next| next.len() > 2 && !["and", "then", "few", "little"].contains(next))
    };
    let words: Vec<_> = (0..all.len()).filter(|&at| !is_article(at)).map(|at| all[at].to_owned()).collect();
    if words.is_empty() { vec![folded] } else { words }
}

/// A letter added, lost or swapped inside a long word. A changed letter, or one at either end, more often makes
/// another word: "walking" and "talking", "typical" and "atypical".
fn is_slip(one: &[String], other: &[String]) -> bool {
    let mut differing = one.iter().zip(other).filter(|(a, b)| a != b);
    let (Some((a, b)), None, true) = (differing.next(), differing.next(), one.len() == other.len()) else {
        return false;
    };
    let alphabetic = a.bytes().chain(b.bytes()).all(|byte| byte.is_ascii_alphabetic());
    let same_ends = a.bytes().next() == b.bytes().next() && a.bytes().last() == b.bytes().last();
    let substituted = || a.len() == b.len() && strsim::levenshtein(a, b) == 1;
    alphabetic
        && same_ends
        && (6..40).contains(&a.len().max(b.len()))
        && strsim::osa_distance(a, b) == 1
        && !substituted()
}
