//! What evidence keeps of what is said: the narrator goes, and the rest can be subtitles.

use serde::Serialize;

use crate::{
    cue::{Cue, Voice, timing},
    source::Source,
    spans::Spans,
    time::{NANOS_PER_MS, Nanos, Span},
    voices::VoiceSpan,
};

/// Long enough not to click, and too short to cost a syllable of the work's own sound.
pub const FADE: Nanos = 30 * NANOS_PER_MS;
/// Treated on either side of the narrator's cues, whatever is heard there: subtitles run half a second out.
pub const MARGIN: Nanos = 600 * NANOS_PER_MS;
/// How much further a silence goes, at most, while the voice is heard running on.
pub const RUN_ON: Nanos = 1400 * NANOS_PER_MS;
/// Less sound than this between two silences is only a blip, and may be a syllable.
pub const BLIP: Nanos = 250 * NANOS_PER_MS;
/// A cut is whole frames, so it can be longer than its span. Its sound is kept this far outside the span.
pub const OVERHANG: Nanos = 400 * NANOS_PER_MS;
/// How far outside a span a cue can still affect its evidence.
pub const REACH: Nanos = 3000 * NANOS_PER_MS;
const _: () = assert!(MARGIN + RUN_ON + BLIP + FADE + OVERHANG <= REACH);

/// Who speaks in a source, as far as anyone knows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Speech<'a> {
    /// In order.
    pub cues: &'a [Cue],
    /// What was found or marked in the sound itself, in order.
    pub heard: &'a [VoiceSpan],
    pub search: Search,
}

/// How far the search for the narrator's voice has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Search {
    #[default]
    NotMade,
    /// No person has said that the voice which was found is the narrator's.
    Proposed,
    Confirmed,
}

impl<'a> Speech<'a> {
    pub fn of_cues(cues: &'a [Cue]) -> Self {
        Self { cues, ..Self::default() }
    }

    pub fn has_narrator(self) -> bool {
        self.cues.iter().any(Cue::is_narration)
            || self.heard.iter().any(|one| one.voice == Some(Voice::Narrator))
    }

    /// Of `heard`, only what overlaps `span`.
    pub fn heard_during(self, span: Span) -> Self {
        let rest = &self.heard[self.heard.partition_point(|one| one.span.end_ns <= span.start_ns)..];
        Self { heard: &rest[..rest.partition_point(|one| one.span.start_ns < span.end_ns)], ..self }
    }

    pub fn heard_as(self, voice: Option<Voice>) -> Spans {
        self.heard.iter().filter(|one| one.voice == voice).map(|one| one.span).collect()
    }

    /// Once the narrator has been searched for, what a person has still to settle: speech of which the model is
    /// unsure, and cues in which it heard nobody.
    pub fn unsure(self) -> Vec<Span> {
        let speech = self.heard_as(None);
        let is_unheard = |cue: &&Cue| {
            cue.voice.is_none() && cue.span.length() > 0 && speech.overlapping(cue.span).is_empty()
        };
        let cues = self.cues.iter().filter(|_| self.search != Search::NotMade).filter(is_unheard);
        let mut places: Vec<_> = cues.map(|cue| cue.span).chain(speech.iter().copied()).collect();
        places.sort();
        places
    }

    /// What is treated in evidence, margins included. A voice that runs on past a cue can add to it.
    pub fn narration(self) -> Spans {
        let cued: Spans = self.cues.iter().filter(|cue| cue.is_narration()).map(|cue| cue.span).collect();
        // What the model finds has its soft edges already.
        let edged = |one: &VoiceSpan| one.span.widened(if one.by_person { MARGIN / 2 } else { 0 });
        let heard = self.heard.iter().filter(|one| one.voice == Some(Voice::Narrator)).map(edged);
        let narration = cued.widened(MARGIN).with(&heard.collect());
        narration.joined(BLIP).without(&self.heard_as(Some(Voice::Work)))
    }
}

/// Spans without sound. The fades lie outside them.
#[derive(Clone, Debug, Default)]
pub struct Silences(pub Spans);

impl Silences {
    /// What to multiply the sound by: 0 in a silence, 1 from a fade's length away.
    pub fn gain_at(&self, time: Nanos) -> f32 {
        let next = self.0.partition_point(|span| span.end_ns <= time);
        let until = self.0.get(next).map_or(FADE, |span| span.start_ns.saturating_sub(time));
        let since = next.checked_sub(1).map_or(FADE, |last| time.saturating_sub(self.0[last].end_ns));
        let rise = |distance: Nanos| {
            let share = distance.clamp(0, FADE) as f32 / FADE as f32;
            share * share * (3.0 - 2.0 * share)
        };
        rise(until) * rise(since)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Subtitle {
    pub span: Span,
    pub text: String,
}

/// The words in `span` that are known to be the work's own.
pub fn subtitles(source: &Source, cues: &[Cue], span: Span) -> Vec<Subtitle> {
    let spoken = during(cues, span).filter(|cue| is_the_works(source, cue) && !cue.text.trim().is_empty());
    spoken.map(|cue| Subtitle { span: cue.span, text: cue.text.clone() }).collect()
}

pub fn is_the_works(source: &Source, cue: &Cue) -> bool {
    cue.voice.map_or(source.no_narrator, |voice| voice == Voice::Work)
}

/// How many cues that nobody has marked are near enough for their words to be heard in `span`.
fn unmarked(cues: &[Cue], span: Span) -> usize {
    during(cues, within_earshot(span)).filter(|cue| cue.voice.is_none()).count()
}

fn within_earshot(span: Span) -> Span {
    span.widened(MARGIN + OVERHANG)
}

/// Why nobody can yet say that a span goes out without its narrator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled {
    NoTranscript,
    UnmarkedCues(usize),
    GuessedTimes,
    /// The transcript is on another clock than the media, as when it comes from an editor's timeline.
    CuesPastTheEnd,
    /// Someone speaks here, and the model can't say who.
    Unsure(Span),
    /// Another voice is kept, and it would be the narrator's if the proposal were wrong.
    Unconfirmed,
}

/// `speech` is all of the source's. Whether it has any sound is for the caller to know.
pub fn unsettled(source: &Source, speech: Speech<'_>, span: Span) -> Option<Unsettled> {
    let Speech { cues, heard, search } = speech.heard_during(span.widened(OVERHANG));
    if source.no_narrator && !cues.iter().any(Cue::is_narration) {
        return None;
    }
    let unmarked = Some(unmarked(cues, span)).filter(|&cues| cues > 0 && !source.no_narrator);
    if search != Search::NotMade {
        let unsure = heard.iter().find(|one| one.voice.is_none()).map(|one| Unsettled::Unsure(one.span));
        let is_kept = |one: &VoiceSpan| one.voice != Some(Voice::Narrator) && !one.by_person;
        let unconfirmed =
            (search == Search::Proposed && heard.iter().any(is_kept)).then_some(Unsettled::Unconfirmed);
        return unconfirmed.or(unsure).or(unmarked.map(Unsettled::UnmarkedCues));
    }
    if cues.is_empty() {
        return Some(Unsettled::NoTranscript);
    }
    if timing::misfit_of(source, cues).is_some() {
        return Some(Unsettled::CuesPastTheEnd);
    }
    // Narration whose time is a guess could be anywhere.
    let matters = |cue: &Cue| !is_the_works(source, cue) || !source.no_narrator && cue.span.overlaps(span);
    if cues.iter().zip(timing::guesses(source, cues)).any(|(cue, guessed)| guessed && matters(cue)) {
        return Some(Unsettled::GuessedTimes);
    }
    unmarked.map(Unsettled::UnmarkedCues)
}

fn during(cues: &[Cue], span: Span) -> impl Iterator<Item = &Cue> {
    cues.iter().filter(move |cue| cue.span.overlaps(span))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::MediaFacts;

    #[test]
    fn cues_are_silent_and_fades_lie_outside_them() {
        let spans = [(1500, 1600), (1000, 2000), (2000, 2500), (4000, 4000)];
        let silences = Silences(spans.into_iter().map(|(start, end)| Span::from_ms(start, end)).collect());
        let gains =
            [970, 985, 1000, 1700, 2500, 2515, 2530, 4000].map(|ms| silences.gain_at(ms * NANOS_PER_MS));
        assert_eq!(gains, [1.0, 0.5, 0.0, 0.0, 0.0, 0.5, 1.0, 1.0]);
    }

    fn cue(start_ms: i64, text: &str, voice: Option<Voice>) -> Cue {
        Cue { span: Span::from_ms(start_ms, start_ms + 1000), text: text.into(), voice, ..Cue::default() }
    }

    fn source(no_narrator: bool) -> Source {
        let facts = MediaFacts { duration_ns: 60_000 * NANOS_PER_MS, ..MediaFacts::default() };
        Source { no_narrator, facts: Some(facts), ..Source::default() }
    }

    #[test]
    fn narration_goes_with_a_margin_and_no_blip_between() {
        let cues = [1000, 3400, 9000].map(|start| cue(start, "Note", Some(Voice::Narrator)));
        let narration = Speech::of_cues(&cues).narration();
        assert_eq!(*narration, [Span::from_ms(400, 5000), Span::from_ms(8400, 10_600)]);
    }

    #[test]
    fn only_the_works_own_words_are_subtitles() {
        let cues = [
            cue(0, "Note the light", Some(Voice::Narrator)),
            cue(1000, "Hello", Some(Voice::Work)),
            cue(2000, "Who is it?", None),
            cue(3000, "Later", Some(Voice::Work)),
        ];
        let texts = |no_narrator| {
            let subtitles = subtitles(&source(no_narrator), &cues, Span::from_ms(500, 3000));
            subtitles.into_iter().map(|subtitle| subtitle.text).collect::<Vec<_>>()
        };
        assert_eq!(texts(false), ["Hello"]);
        assert_eq!(texts(true), ["Hello", "Who is it?"]);
    }

    #[test]
    fn a_span_is_settled_once_no_narration_can_be_in_it_unmarked() {
        use Unsettled::*;
        let (narrator, work) = (Some(Voice::Narrator), Some(Voice::Work));
        let guessed = |start, voice| Cue { guessed_times: true, ..cue(start, "a", voice) };
        for (cues, usually, with_no_narrator) in [
            (vec![], Some(NoTranscript), None),
            (vec![cue(11_000, "a", narrator), cue(30_000, "b", None)], None, None),
            (vec![cue(8500, "a", None), cue(15_500, "b", None)], Some(UnmarkedCues(2)), None),
            (vec![guessed(40_000, narrator)], Some(GuessedTimes), Some(GuessedTimes)),
            (vec![guessed(40_000, None)], Some(GuessedTimes), None),
            (vec![guessed(11_000, work)], Some(GuessedTimes), None),
            (vec![cue(3_611_000, "a", narrator)], Some(CuesPastTheEnd), Some(CuesPastTheEnd)),
            (vec![cue(3_611_000, "a", None)], Some(CuesPastTheEnd), None),
        ] {
            let found = [false, true]
                .map(|none| unsettled(&source(none), Speech::of_cues(&cues), Span::from_ms(10_000, 15_000)));
            assert_eq!(found, [usually, with_no_narrator], "{cues:?}");
        }
    }
}
