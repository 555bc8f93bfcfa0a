//! One timed piece of a source's transcript.

pub mod edges;
pub mod marks;
pub mod timing;

use serde::{Deserialize, Serialize};

use crate::{
    id::{CueId, SourceId},
    time::{NANOS_PER_MS, Nanos, Span},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Cue {
    pub id: CueId,
    pub source: SourceId,
    pub span: Span,
    /// Plain text: no markup, and `\n` between lines.
    pub text: String,
    pub speaker: Option<String>,
    /// Absent until a person has said.
    pub voice: Option<Voice>,
    /// It came from plain text that was spread over the media, and nobody has timed it since.
    pub guessed_times: bool,
}

/// Whose words a cue holds. A narrator explains the answer, so evidence goes out without them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Voice {
    Narrator,
    /// Dialogue, song or anything else that belongs to the work itself.
    Work,
}

impl Cue {
    pub fn is_narration(&self) -> bool {
        self.voice == Some(Voice::Narrator)
    }

    /// Two cues, parted before the character at `at`, or nothing if either would be empty. They part at `time`
    /// if that is inside the cue, else in proportion to their texts.
    pub fn split(&self, at: usize, time: Option<Nanos>) -> Option<[Self; 2]> {
        let (head, tail) = self.text.split_at(self.text.char_indices().nth(at)?.0);
        if head.trim().is_empty() || tail.trim().is_empty() {
            return None;
        }
        let Span { start_ns, end_ns } = self.span;
        let inside = time.filter(|&time| start_ns < time && time < end_ns);
        let parting = inside.unwrap_or_else(|| self.span.part_way(at, self.text.chars().count()));
        Some([
            Self { text: head.trim().into(), span: Span { start_ns, end_ns: parting }, ..self.clone() },
            Self {
                id: CueId::random(),
                text: tail.trim().into(),
                span: Span { start_ns: parting, end_ns },
                ..self.clone()
            },
        ])
    }

    /// Narration stays narration, or merging would let the narrator back into the evidence.
    pub fn merged(&self, next: &Self) -> Self {
        let narrator = [self.voice, next.voice].into_iter().flatten().find(|&voice| voice == Voice::Narrator);
        Self {
            span: Span {
                start_ns: self.span.start_ns.min(next.span.start_ns),
                end_ns: self.span.end_ns.max(next.span.end_ns),
            },
            text: format!("{} {}", self.text, next.text).trim().to_owned(),
            speaker: self.speaker.clone().or_else(|| next.speaker.clone()),
            // Words that nobody has marked don't become the work's by joining some that are.
            voice: narrator.or(self.voice.and(next.voice)),
            guessed_times: self.guessed_times || next.guessed_times,
            ..self.clone()
        }
    }
}

/// Every time is multiplied by `stretch`, and then moved by `shift_ms`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, specta::Type)]
pub struct Retiming {
    pub shift_ms: i64,
    pub stretch: f64,
}

impl Retiming {
    /// A day either way, and anything between one frame rate and another.
    pub fn is_usable(self) -> bool {
        self.shift_ms.unsigned_abs() <= 86_400_000 && (0.1..=10.0).contains(&self.stretch)
    }

    /// Nothing moves to before the start.
    pub fn apply(self, span: Span) -> Span {
        let moved = |ns: Nanos| {
            ((ns as f64 * self.stretch).round() as Nanos).saturating_add(self.shift_ms * NANOS_PER_MS).max(0)
        };
        Span { start_ns: moved(span.start_ns), end_ns: moved(span.end_ns) }
    }
}

/// On one line, the words of the cues whose middle lies in `span`.
pub fn words_within<'a>(cues: impl IntoIterator<Item = &'a Cue>, span: Span) -> String {
    let within = cues.into_iter().filter(|cue| (span.start_ns..span.end_ns).contains(&cue.span.middle()));
    within.flat_map(|cue| cue.text.split_whitespace()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cue(text: &str) -> Cue {
        Cue { span: Span::from_ms(1000, 2000), text: text.into(), ..Cue::default() }
    }

    #[test]
    fn a_split_parts_at_the_playhead_or_by_the_text_and_a_merge_mends_it() {
        let whole = cue("שלום עולם!");
        let [head, tail] = whole.split(5, None).unwrap();
        assert_eq!((head.text.as_str(), tail.text.as_str(), tail.span.start_ms()), ("שלום", "עולם!", 1500));
        assert_eq!(head.merged(&tail), whole);
        assert_eq!(whole.split(5, Some(1200 * NANOS_PER_MS)).unwrap()[0].span.end_ms(), 1200);
        assert_eq!([0, 10, 99].map(|at| whole.split(at, None)), [None, None, None]);
    }

    #[test]
    fn narration_survives_a_merge() {
        let [work, narrator] =
            [Voice::Work, Voice::Narrator].map(|voice| Cue { voice: Some(voice), ..cue("a") });
        assert_eq!(work.merged(&narrator).voice, Some(Voice::Narrator));
        assert_eq!(work.merged(&cue("b")).voice, None);
    }

    #[test]
    fn retiming_stretches_then_shifts_and_stops_at_the_start() {
        let span = Span::from_ms(1000, 2000);
        assert_eq!(Retiming { shift_ms: 100, stretch: 1.5 }.apply(span), Span::from_ms(1600, 3100));
        assert_eq!(Retiming { shift_ms: -1500, stretch: 1.0 }.apply(span), Span::from_ms(0, 500));
    }
}
