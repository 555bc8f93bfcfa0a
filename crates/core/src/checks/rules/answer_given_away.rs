//! # Another item gives the answer away
//!
//! ## What it finds
//! Another stem on the same media (or, with none, nearby in the file), about the same things, holds all the
//! words of this item's key and of none of its distractors.
//!
//! ## Why it matters
//! Whoever sees both questions can answer this one without watching.
//!
//! ## Example
//! “What does the keeper ring?” (a brass bell), beside “Why does the keeper ring the brass bell?”

use crate::{
    checks::{Meta, RuleGroup, Severity, Subject},
    text::{excerpt, quoted_list},
    words::{self, WORD, Word, weight},
};

pub const META: Meta = Meta::new(RuleGroup::Leaks, Severity::Warning, check);

fn check(subject: &Subject<'_>) -> Option<String> {
    let item = subject.item;
    // Without media, the other item may be about another video, so one shared word is not enough.
    let least = if item.source.is_some() { WORD } else { 2 * WORD };
    subject.keys().find_map(|(key, words)| {
        let telling = news(words, subject);
        if weight(telling.iter().copied()) < least {
            return None;
        }
        let mut others = subject
            .surroundings
            .stems_with(&telling)
            .filter(|other| other.family != item.made_from.unwrap_or(item.id));
        let other = others.find(|other| {
            let stem = words::content_set(&other.stem);
            let holds = |words: &[Word]| {
                Some(news(words, subject))
                    .is_some_and(|news| !news.is_empty() && news.iter().all(|word| stem.contains(word)))
            };
            weight(stem.intersection(&subject.stem_words)) >= 2 * WORD
                && !subject.distractors().any(|(_, words)| holds(words))
        })?;
        Some(format!(
            "The key {} is in another item's stem: “{}”",
            quoted_list([&key.text]),
            excerpt(&other.stem, 100)
        ))
    })
}

/// The words of an option that its own stem has not said already.
fn news<'a>(words: &'a [Word], subject: &Subject<'_>) -> Vec<&'a Word> {
    words.iter().filter(|word| !subject.stem_words.contains(word)).collect()
}
