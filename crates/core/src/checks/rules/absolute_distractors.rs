//! # Absolutes in distractors only
//!
//! ## What it finds
//! Words such as “always”, “never” and “only” in at least half of the distractors (or in two), and in no key.
//! English and Chinese.
//!
//! ## Why it matters
//! Sweeping claims are rarely true, so a practised guesser strikes them out.
//!
//! ## Example
//! “It is purely decorative” and “It never affects the mood” against “It softens the mood”.

use crate::{
    checks::{Meta, RuleGroup, Severity, Subject},
    text::{count, quoted_list},
    words,
};

pub const META: Meta = Meta::new(RuleGroup::Leaks, Severity::Warning, check);

const ABSOLUTES: [&str; 24] = [
    "always",
    "never",
    "only",
    "solely",
    "purely",
    "entirely",
    "completely",
    "totally",
    "exclusively",
    "merely",
    "absolutely",
    "impossible",
    "invariably",
    "all",
    "every",
    "nothing",
    "总 是",
    "从 不",
    "永 远",
    "完 全",
    "绝 对",
    "仅 仅",
    "只 是",
    "唯 一",
];

fn check(subject: &Subject<'_>) -> Option<String> {
    let mut found: Vec<_> = subject.distractors().filter_map(|(option, _)| absolute(&option.text)).collect();
    let marked = found.len();
    let enough = marked >= 2 || marked == 1 && subject.distractors().count() <= 2;
    if !enough || !subject.can_leak() || subject.keys().any(|(option, _)| absolute(&option.text).is_some()) {
        return None;
    }
    found.sort();
    found.dedup();
    let words = quoted_list(found.iter().map(|word| word.replace(' ', "")));
    Some(format!("The key makes no sweeping claim, unlike {}: {words}.", count(marked, "distractor")))
}

/// "Never" by itself is an answer to "How often?", not a claim.
fn absolute(text: &str) -> Option<&'static str> {
    if text.is_ascii() && !text.trim().contains(' ') {
        return None;
    }
    let words = words::split(text);
    let has = |word: &&str| {
        if word.is_ascii() {
            words.iter().any(|one| one == word)
        } else {
            !text.is_ascii() && words::has_phrase(&words, word)
        }
    };
    ABSOLUTES.into_iter().find(has).filter(|_| !words::has_phrase(&words, "not only"))
}
