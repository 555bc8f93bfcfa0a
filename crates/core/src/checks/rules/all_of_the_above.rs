//! # All or none of the above
//!
//! ## What it finds
//! An option that points at other options.
//!
//! ## Why it matters
//! Knowing part of the answer settles it, and it breaks when options are shuffled.
//!
//! ## Example
//! “None of the above”, “Both A and B”.
//!
//! ## Fix
//! Safe: removes it, where it is a distractor and no other option goes by letters.

use crate::{
    checks::{Fix, Meta, RuleGroup, Severity, Subject},
    item::Choice,
    text::quoted_list,
    words,
};

pub const META: Meta = Meta { fix, ..Meta::new(RuleGroup::Leaks, Severity::Warning, check) };

fn check(subject: &Subject<'_>) -> Option<String> {
    Some(format!("{} points at the other options.", quoted_list([&pointing(subject).next()?.text])))
}

fn fix(subject: &Subject<'_>) -> Option<Fix> {
    let option = pointing(subject).find(|option| !option.key)?;
    // Removing an option moves the letters of those after it.
    let lettered =
        pointing(subject).any(|other| other.id != option.id && names_letters(&words::split(&other.text)));
    Fix::remove_option(subject, option).filter(|_| !lettered)
}

fn pointing<'a>(subject: &Subject<'a>) -> impl Iterator<Item = &'a Choice> {
    subject.item.options.iter().filter(|option| refers_to_other_options(&option.text))
}

pub fn refers_to_other_options(text: &str) -> bool {
    const ABROAD: [&str; 11] = [
        "以上都",
        "以上皆",
        "以上均",
        "以上全",
        "上記のすべて",
        "上記すべて",
        "上記のいずれ",
        "las anteriores",
        "ci-dessus",
        "der oben genannten",
        "вышеперечисленн",
    ];
    const QUANTIFIERS: [&str; 5] = ["all", "none", "both", "neither", "any"];
    const POINTERS: [&str; 9] =
        ["above", "below", "these", "options", "answers", "choices", "previous", "preceding", "other"];
    const FILLERS: [&str; 12] = [
        "of",
        "the",
        "are",
        "is",
        "correct",
        "true",
        "right",
        "wrong",
        "mentioned",
        "listed",
        "apply",
        "statements",
    ];
    let words = words::split(text);
    let among = |list: &[&str], word: &String| list.contains(&word.as_str());
    // Every word must belong to the formula: "All of the lamps above her" is an answer of its own.
    let formula = words.iter().any(|word| among(&QUANTIFIERS, word))
        && words.iter().any(|word| among(&POINTERS, word))
        && words
            .iter()
            .all(|word| among(&QUANTIFIERS, word) || among(&POINTERS, word) || among(&FILLERS, word));
    let lower = text.to_lowercase();
    formula || names_letters(&words) || ABROAD.iter().any(|phrase| lower.contains(phrase))
}

fn names_letters(words: &[String]) -> bool {
    let is_letter = |word: &str| matches!(word.as_bytes(), [b'a'..=b'h']);
    matches!(words, [opener, first, _, second] if ["both", "neither", "either"].contains(&opener.as_str()) && is_letter(first) && is_letter(second))
}
