//! What a release keeps of an item's source, so that its evidence can be cut again just as it was.

use serde::{Deserialize, Serialize};

use crate::{
    cue::{Cue, Voice},
    item::Item,
    narration::{REACH, Search, Speech},
    source::{CleanTrack, Source},
    time::Span,
    voices::{VoiceFinding, VoiceSpan, Voices},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PinnedSource {
    /// Absent for media that had never been seen.
    fingerprint: Option<String>,
    /// Those that can affect the evidence.
    cues: Vec<PinnedCue>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    heard: Vec<VoiceSpan>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    was_searched: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clean_track: Option<CleanTrack>,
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
    pub fn of(item: &Item, source: &Source, speech: Speech<'_>, is_settled: bool) -> Self {
        let pin = |cue: &Cue| {
            let voice = cue.voice.or(source.no_narrator.then_some(Voice::Work));
            let text = if voice == Some(Voice::Narrator) { String::new() } else { cue.text.clone() };
            PinnedCue { span: cue.span, voice, text }
        };
        Self {
            fingerprint: source.facts.as_ref().map(|facts| facts.fingerprint.clone()),
            cues: speech.cues.iter().filter(|cue| item.is_affected_by(cue)).map(pin).collect(),
            heard: speech.heard_during(item.span().widened(REACH)).heard.to_vec(),
            was_searched: speech.search != Search::NotMade,
            clean_track: source.clean_track.clone(),
            is_settled,
        }
    }

    /// Today's source and who speaks in it, as they were then.
    pub fn restore(&self, source: &Source) -> (Source, Voices) {
        let mut source =
            Source { no_narrator: false, clean_track: self.clean_track.clone(), ..source.clone() };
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
        let finding = self.was_searched.then(VoiceFinding::default);
        let voices = Voices { spans: self.heard.clone(), cues: cues.collect(), finding };
        (source, voices)
    }

    pub(super) fn differs_from(&self, other: &Self) -> bool {
        let prints = self.fingerprint.as_ref().zip(other.fingerprint.as_ref());
        let heard = |pinned: &Self| pinned.heard.iter().map(|one| (one.span, one.voice)).collect::<Vec<_>>();
        self.cues != other.cues
            || heard(self) != heard(other)
            || self.clean_track != other.clean_track
            || prints.is_some_and(|(one, other)| one != other)
    }
}
