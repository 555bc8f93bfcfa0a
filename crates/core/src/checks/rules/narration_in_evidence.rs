//! # Narration inside the evidence
//!
//! ## What it finds
//! Half a second or more of the transcript's speech within the evidence span, unless it is marked as the narrator's.
//!
//! ## Why it matters
//! An essayist tends to explain the very thing asked. Move the span, or mark the cues as the narrator's, so that clips leave them out.
//!
//! ## Example
//! A span under the words “notice how the light isolates her”.

use crate::{
    checks::{Meta, Profile, RuleGroup, Severity, Subject},
    text::excerpt,
    time::{NANOS_PER_MS, Nanos},
};

pub const META: Meta =
    Meta { profiles: &[Profile::MuseBench], ..Meta::new(RuleGroup::Form, Severity::Info, check) };

/// Cues are timed loosely, so a sliver at either end is no speech.
const AUDIBLE: Nanos = 500 * NANOS_PER_MS;

fn check(subject: &Subject<'_>) -> Option<String> {
    let span = subject.item.evidence?.span;
    let mut speech = subject.surroundings.speech_during(span);
    let (_, text) =
        speech.find(|(cue, _)| cue.end_ns.min(span.end_ns) - cue.start_ns.max(span.start_ns) >= AUDIBLE)?;
    Some(format!("Someone speaks during the evidence: “{}”", excerpt(text, 80)))
}
