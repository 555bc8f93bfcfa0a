//! Whether a transcript's times can be believed: they may be on another clock than the media, or only guesses.

use serde::Serialize;

use super::Cue;
use crate::{
    source::Source,
    time::{NANOS_PER_MS, NANOS_PER_SECOND, Nanos, Span},
};

/// Subtitles often outlast a film that was trimmed by this much.
const OVERRUN: Nanos = 5 * NANOS_PER_SECOND;
/// A subtitler's credit or an advertisement can stand at any time.
const MOST_STRAYS: usize = 2;
const MINUTE: Nanos = 60 * NANOS_PER_SECOND;
const HOUR: Nanos = 60 * MINUTE;
/// How many seconds before the hour an editor's timeline usually starts.
const LEADERS: [Nanos; 8] = [0, 2, 8, 10, 30, 60, 90, 120];

/// Cues that lie past the media's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Misfit {
    pub cues: usize,
    pub past_the_end: usize,
    pub first_ns: Nanos,
    pub length_ns: Nanos,
    /// Brings every cue inside. Absent where the times don't tell, as with a whole film's subtitles on an excerpt.
    pub shift_ms: Option<i64>,
}

/// Nothing if the cues fit media of this length, or only a few run past its end.
pub fn misfit(spans: impl IntoIterator<Item = Span>, length_ns: Nanos) -> Option<Misfit> {
    let (mut cues, mut past_the_end, mut first_ns, mut last_ns) = (0, 0, Nanos::MAX, 0);
    for Span { start_ns, .. } in spans {
        cues += 1;
        past_the_end += usize::from(start_ns >= length_ns);
        (first_ns, last_ns) = (first_ns.min(start_ns), last_ns.max(start_ns));
    }
    if past_the_end == 0 {
        return None;
    }
    let fits_from = |origin: &Nanos| {
        (1..=first_ns).contains(origin)
            && first_ns - origin < length_ns
            && last_ns - origin < length_ns.saturating_add(OVERRUN)
    };
    let hour = first_ns.saturating_add(2 * MINUTE) / HOUR * HOUR;
    let timeline = LEADERS.iter().map(|leader| hour - leader * NANOS_PER_SECOND).find(fits_from);
    let are_strays = past_the_end <= MOST_STRAYS && 2 * past_the_end < cues;
    let runs_over = past_the_end < cues && last_ns - length_ns < OVERRUN;
    if timeline.is_none() && (are_strays || runs_over) {
        return None;
    }
    let minute = Some(first_ns / MINUTE * MINUTE).filter(|minute| past_the_end == cues && fits_from(minute));
    let shift_ms = timeline.or(minute).map(|origin| -origin / NANOS_PER_MS);
    Some(Misfit { cues, past_the_end, first_ns, length_ns, shift_ms })
}

/// As [`misfit`], for the cues that a source has.
pub fn misfit_of(source: &Source, cues: &[Cue]) -> Option<Misfit> {
    misfit(cues.iter().map(|cue| cue.span), source.length()?)
}

/// For each of a source's cues, which are in order, whether its times are only a guess.
pub fn guesses<'a>(source: &Source, cues: &'a [Cue]) -> impl Iterator<Item = bool> + use<'a> {
    let length = source.length().unwrap_or(0);
    let never_timed = cues.iter().all(|cue| cue.span == Span::default());
    let spread = move |first: usize| cues.get(first..first + 2).is_some_and(|pair| were_spread(pair, length));
    cues.iter().enumerate().map(move |(at, cue)| {
        cue.guessed_times || never_timed || spread(at) || at.checked_sub(1).is_some_and(spread)
    })
}

/// Cues in older project files don't say that they were spread. But then neighbours meet between two
/// milliseconds, and each holds exactly its letters' share of the media.
fn were_spread(pair: &[Cue], length: Nanos) -> bool {
    let whole = Span { start_ns: 0, end_ns: length };
    let letters_in_all = |Cue { span, text, .. }: &Cue| {
        let (letters, own_length) = (text.chars().count(), span.end_ns - span.start_ns);
        if own_length < NANOS_PER_MS || length <= 0 {
            return None;
        }
        let all = (length as f64 * letters as f64 / own_length as f64).round() as usize;
        let before = (span.start_ns as f64 * all as f64 / length as f64).round() as usize;
        let edges = [before, before.saturating_add(letters)].map(|part| whole.part_way(part, all));
        (edges == [span.start_ns, span.end_ns]).then_some(all)
    };
    let meeting = pair[0].span.end_ns;
    meeting == pair[1].span.start_ns
        && meeting % NANOS_PER_MS != 0
        && letters_in_all(&pair[0]).is_some_and(|all| letters_in_all(&pair[1]) == Some(all))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::MediaFacts;

    /// The shift in seconds that is offered, if the cues that start at these seconds don't fit.
    fn offer(starts: &[i64], length: i64) -> Option<Option<i64>> {
        let spans = starts.iter().map(|start| Span::from_ms(start * 1000, start * 1000 + 2000));
        misfit(spans, length * NANOS_PER_SECOND).map(|misfit| misfit.shift_ms.map(|ms| ms / 1000))
    }

    #[test]
    fn an_editors_timeline_is_noticed_with_its_shift() {
        assert_eq!(offer(&[3601, 3620], 30), Some(Some(-3600)));
        assert_eq!(offer(&[36_075, 36_100], 120), Some(Some(-36_000)));
        assert_eq!(offer(&[3599, 3620], 30), Some(Some(-3598)));
        assert_eq!(offer(&[603, 620], 30), Some(Some(-600)));
        assert_eq!(offer(&[3605, 4000, 5000, 6000, 7300], 7200), Some(Some(-3600)));
    }

    #[test]
    fn a_little_overrun_fits_and_a_whole_films_subtitles_get_no_guess() {
        assert_eq!(offer(&[1, 29], 30), None);
        assert_eq!(offer(&[1, 31, 32, 33], 30), None);
        assert_eq!(offer(&[1, 10, 20, 9000], 30), None);
        assert_eq!(offer(&[1, 10, 20, 25, 50, 500, 5000], 30), Some(None));
        assert_eq!(offer(&[31], 30), Some(None));
    }

    #[test]
    fn text_that_was_spread_is_known_by_its_times_alone() {
        let whole = Span::from_ms(0, 20_000);
        let facts = MediaFacts { duration_ns: whole.end_ns, ..MediaFacts::default() };
        let source = Source { facts: Some(facts), ..Source::default() };
        let mut cues = [(0, "One"), (3, "Three"), (8, "Seven"), (13, "Nine")].map(|(before, text)| Cue {
            span: Span {
                start_ns: whole.part_way(before, 17),
                end_ns: whole.part_way(before + text.len(), 17),
            },
            text: text.into(),
            ..Cue::default()
        });
        assert!(guesses(&source, &cues).eq([true; 4]));
        cues[3].span.end_ns -= NANOS_PER_SECOND;
        assert!(guesses(&source, &cues).eq([true, true, true, false]));

        let even = [0, 10_000].map(|ms| Cue { span: Span::from_ms(ms, ms + 10_000), ..cues[0].clone() });
        assert!(guesses(&source, &even).eq([false; 2]));
    }
}
