//! # Key repeats the narration
//!
//! ## What it finds
//! Most of the key's wording is spoken within a minute of the evidence (anywhere, if there is no span), and no
//! distractor's is.
//!
//! ## Why it matters
//! The transcript alone answers the question, so it tests listening for a phrase instead of watching.
//!
//! ## Example
//! The narrator says “the low angle makes him tower over us”, and the key is “It makes him tower over us”.

use crate::{
    checks::{Meta, Profile, RuleGroup, Severity, Subject},
    text::quoted_list,
    time::Span,
    words::{WORD, Word},
};

/// In WorldSense, speech is evidence like any other.
pub const META: Meta = Meta {
    profiles: &[Profile::General, Profile::MuseBench, Profile::ShotBench],
    ..Meta::new(RuleGroup::Leaks, Severity::Warning, check)
};

const NEAR_MS: i64 = 60_000;

fn check(subject: &Subject<'_>) -> Option<String> {
    if !subject.surroundings.has_narration() || !subject.can_leak() {
        return None;
    }
    let near = subject
        .item
        .evidence
        .map(|evidence| Span::from_ms(evidence.span.start_ms() - NEAR_MS, evidence.span.end_ms() + NEAR_MS));
    let is_quoted = |words: &[Word]| {
        let spoken = words.windows(2).filter(|pair| subject.surroundings.is_spoken(&pair[0], &pair[1], near));
        let (pairs, weight) =
            spoken.fold((0, 0), |(pairs, weight), pair| (pairs + 1, weight + pair[1].weight));
        weight >= WORD && pairs * 2 >= words.len()
    };
    let (key, _) = subject.keys().find(|(_, words)| is_quoted(words))?;
    (!subject.distractors().any(|(_, words)| is_quoted(words)))
        .then(|| format!("The narration says {} almost word for word.", quoted_list([&key.text])))
}
