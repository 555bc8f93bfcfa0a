//! What a release keeps of an item's source, so that its evidence can be cut again just as it was.

use serde::{Deserialize, Serialize};

use crate::{
    cue::{Cue, Voice},
    item::Item,
    source::Source,
    time::Span,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PinnedSource {
    /// Absent for media that had never been seen.
    fingerprint: Option<String>,
    /// Those that can affect the evidence.
    cues: Vec<PinnedCue>,
    /// False where an item went out although nobody had settled who speaks in it.
    pub is_settled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct PinnedCue {
    span: Span,
    voice: Option<Voice>,
    /// Empty for the narrator, whose words reach no evidence.
    text: String,
}

impl PinnedSource {
    pub fn of(item: &Item, source: &Source, cues: &[Cue], is_settled: bool) -> Self {
        let pin = |cue: &Cue| {
            let voice = cue.voice.or(source.no_narrator.then_some(Voice::Work));
            let text = if voice == Some(Voice::Narrator) { String::new() } else { cue.text.clone() };
            PinnedCue { span: cue.span, voice, text }
        };
        Self {
            fingerprint: source.facts.as_ref().map(|facts| facts.fingerprint.clone()),
            cues: cues.iter().filter(|cue| item.is_affected_by(cue)).map(pin).collect(),
            is_settled,
        }
    }

    /// Today's source and its cues, as they were then.
    pub fn restore(&self, source: &Source) -> (Source, Vec<Cue>) {
        let mut source = Source { no_narrator: false, ..source.clone() };
        if let Some((facts, then)) = source.facts.as_mut().zip(self.fingerprint.as_ref()) {
            facts.fingerprint.clone_from(then);
        }
        let cues = self.cues.iter().cloned().map(|PinnedCue { span, voice, text }| Cue {
            source: source.id,
            span,
            voice,
            text,
            ..Cue::default()
        });
        let cues = cues.collect();
        (source, cues)
    }

    pub(super) fn differs_from(&self, other: &Self) -> bool {
        let prints = self.fingerprint.as_ref().zip(other.fingerprint.as_ref());
        self.cues != other.cues || prints.is_some_and(|(one, other)| one != other)
    }
}
