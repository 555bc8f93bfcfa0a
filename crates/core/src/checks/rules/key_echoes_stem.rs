//! # Key echoes the stem
//!
//! ## What it finds
//! The key repeats two or more words of the stem that no distractor has, or is made of the stem's words alone
//! while no distractor has any.
//!
//! ## Why it matters
//! Matching words picks the answer without watching.
//!
//! ## Example
//! “Why does the camera circle the dancer?” with the key “To circle the dancer like a hunter”.

use std::collections::HashSet;

use crate::{
    checks::{Meta, RuleGroup, Severity, Subject},
    text::quoted_list,
    words::{WORD, Word, weight},
};

pub const META: Meta = Meta::new(RuleGroup::Leaks, Severity::Warning, check);

fn check(subject: &Subject<'_>) -> Option<String> {
    let echoed = |words: &'_ [Word]| -> HashSet<Word> {
        words.iter().filter(|word| subject.stem_words.contains(word)).cloned().collect()
    };
    let keys = subject.keys().map(|(_, words)| (words, echoed(words)));
    keys.filter(|(_, echo)| !echo.is_empty() && subject.can_leak()).find_map(|(words, echo)| {
        let others: Vec<_> = subject.distractors().map(|(_, words)| echoed(words)).collect();
        let mut own: Vec<_> =
            echo.iter().filter(|word| !others.iter().any(|other| other.contains(word))).collect();
        let most_elsewhere = others.iter().map(weight).max()?;
        let stands_out =
            weight(own.iter().copied()) >= 2 * WORD && weight(&echo) >= most_elsewhere + 2 * WORD;
        let nothing_else =
            most_elsewhere == 0 && weight(&echo) >= WORD && words.iter().all(|word| echo.contains(word));
        own.sort_by_key(|word| words.iter().position(|other| other == *word));
        (stands_out || nothing_else).then(|| {
            format!(
                "Only the key repeats the stem's {}.",
                quoted_list(own.iter().take(4).map(|word| &word.text))
            )
        })
    })
}
