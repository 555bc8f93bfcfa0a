//! What evidence keeps of a transcript: the narrator is silenced, and the rest can be subtitles.

use serde::Serialize;

use crate::{
    cue::{Cue, Voice},
    source::Source,
    time::{NANOS_PER_MS, Nanos, Span},
};

/// Long enough not to click, and too short to cost a syllable of the work's own sound.
pub const FADE: Nanos = 30 * NANOS_PER_MS;

/// Spans without sound, in order and apart. The fades lie outside them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Silences(Vec<Span>);

impl Silences {
    pub fn new(spans: impl IntoIterator<Item = Span>) -> Self {
        let mut spans: Vec<Span> = spans.into_iter().filter(|span| span.start_ns < span.end_ns).collect();
        spans.sort();
        spans.dedup_by(|next, kept| {
            let joins = next.start_ns <= kept.end_ns;
            if joins {
                kept.end_ns = kept.end_ns.max(next.end_ns);
            }
            joins
        });
        Self(spans)
    }

    pub fn of_narrator(cues: &[Cue]) -> Self {
        Self::new(cues.iter().filter(|cue| is_narration(cue)).map(|cue| cue.span))
    }

    /// Those that reach into `span`, if only by their fades.
    pub fn around(&self, span: Span) -> Self {
        let first = self.0.partition_point(|silence| silence.end_ns.saturating_add(FADE) <= span.start_ns);
        let reaching =
            self.0[first..].iter().take_while(|silence| silence.start_ns.saturating_sub(FADE) < span.end_ns);
        Self(reaching.copied().collect())
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    /// How much of `span` is silent.
    pub fn length_within(&self, span: Span) -> Nanos {
        let shared = |silence: &Span| silence.end_ns.min(span.end_ns) - silence.start_ns.max(span.start_ns);
        self.0.iter().map(|silence| shared(silence).max(0)).sum()
    }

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

/// The words that can be heard in `span` once the narrator is gone. Cues that nobody has marked are among them.
pub fn subtitles(cues: &[Cue], span: Span) -> Vec<Subtitle> {
    let spoken = during(cues, span).filter(|cue| !is_narration(cue) && !cue.text.trim().is_empty());
    spoken.map(|cue| Subtitle { span: cue.span, text: cue.text.clone() }).collect()
}

/// How many cues in `span` might be narration that nobody has marked yet.
pub fn unmarked(cues: &[Cue], span: Span) -> usize {
    during(cues, span).filter(|cue| cue.voice.is_none()).count()
}

/// Why nobody can yet say that a span goes out without its narrator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled {
    NoTranscript,
    UnmarkedCues(usize),
    GuessedTimes,
    /// The transcript is on another clock than the media, as when it comes from an editor's timeline.
    CuesPastTheEnd,
}

/// `cues` are all of the source's. Whether it has any sound is for the caller to know.
pub fn unsettled(source: &Source, cues: &[Cue], span: Span) -> Option<Unsettled> {
    if source.no_narrator {
        return None;
    }
    match unmarked(cues, span) {
        _ if cues.is_empty() => Some(Unsettled::NoTranscript),
        0 => None,
        cues => Some(Unsettled::UnmarkedCues(cues)),
    }
}

fn is_narration(cue: &Cue) -> bool {
    cue.voice == Some(Voice::Narrator)
}

fn during(cues: &[Cue], span: Span) -> impl Iterator<Item = &Cue> {
    cues.iter().filter(move |cue| cue.span.start_ns < span.end_ns && span.start_ns < cue.span.end_ns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cues_are_silent_and_fades_lie_outside_them() {
        let spans = [(1500, 1600), (1000, 2000), (2000, 2500), (4000, 4000)];
        let silences = Silences::new(spans.map(|(start, end)| Span::from_ms(start, end)));
        assert_eq!(silences.spans(), [Span::from_ms(1000, 2500)]);
        let gains =
            [970, 985, 1000, 1700, 2500, 2515, 2530, 4000].map(|ms| silences.gain_at(ms * NANOS_PER_MS));
        assert_eq!(gains, [1.0, 0.5, 0.0, 0.0, 0.0, 0.5, 1.0, 1.0]);
        assert_eq!(silences.length_within(Span::from_ms(2000, 9000)), 500 * NANOS_PER_MS);
    }

    #[test]
    fn narration_is_never_a_subtitle() {
        let cue = |start, text: &str, voice| Cue {
            span: Span::from_ms(start, start + 1000),
            text: text.into(),
            voice,
            ..Cue::default()
        };
        let cues = [
            cue(0, "Note the light", Some(Voice::Narrator)),
            cue(1000, "Hello", Some(Voice::Work)),
            cue(2000, "Who is it?", None),
            cue(3000, "Later", None),
        ];
        let span = Span::from_ms(500, 3000);
        let texts: Vec<_> = subtitles(&cues, span).into_iter().map(|subtitle| subtitle.text).collect();
        assert_eq!(texts, ["Hello", "Who is it?"]);
        assert_eq!(unmarked(&cues, span), 1);
        assert_eq!(Silences::of_narrator(&cues).around(span).spans(), [Span::from_ms(0, 1000)]);
        assert_eq!(Silences::of_narrator(&cues).around(Span::from_ms(1030, 2000)).spans(), []);
    }
}
