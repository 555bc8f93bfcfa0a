//! Times, and the line `00:00:01,000 --> 00:00:02,500`, as real files have them.

use std::fmt::Display;

use clipwright_core::time::Span;

use super::clock::Clock;
use crate::error::Warnings;

pub const ARROW: &str = "-->";
/// A last cue that has no end lasts at least this long.
const OPEN_END_MS: f64 = 2000.0;
/// Unhurried speech.
const MS_A_LETTER: f64 = 80.0;
/// A thousand hours, which no recording reaches.
const LATEST_MS: f64 = 3.6e9;

/// Settings after the second time are passed over.
pub fn parse(line: &str, clock: Clock) -> Option<Span> {
    parse_with_rest(line, clock).map(|(span, _)| span)
}

/// And what follows the second time.
pub fn parse_with_rest(line: &str, clock: Clock) -> Option<(Span, &str)> {
    // WebVTT does not count a vertical tab as white space.
    let is_space = |c: char| c.is_whitespace() && c != '\u{b}';
    let (before, rest) = line.split_once(['>', '→'])?;
    let start =
        before.trim_end_matches(|c| is_space(c) || ['-', '–', '—'].contains(&c)).trim_start_matches(is_space);
    let rest = rest.trim_start_matches(is_space);
    // Translating a file can put a space after each colon.
    let is_end = |(at, c): &(usize, char)| {
        let goes_on = rest[..*at].ends_with([':', '：', ','])
            && rest[*at + c.len_utf8()..].starts_with(char::is_numeric);
        is_space(*c) && !goes_on
    };
    let (end, rest) = rest.split_at(rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at));
    // "1 -> 2" and "3 --> 4" are words.
    let is_times = match line.contains(ARROW) {
        true => [start, end].iter().any(|time| time.contains([':', ';', '：', '.', ','])),
        false => [start, end].iter().all(|time| time.contains([':', '：'])) && before.len() > start.len(),
    };
    let span = Span::from_ms(clock.loose_milliseconds(start)?, clock.loose_milliseconds(end)?);
    is_times.then_some((span, rest))
}

/// Whether a line was meant as times, though it may not parse.
pub fn is_attempt(line: &str) -> bool {
    let has_clock = |text: &str| {
        text.as_bytes().windows(3).any(|w| w[1] == b':' && w[0].is_ascii_digit() && w[2].is_ascii_digit())
    };
    line.contains(ARROW) && has_clock(line)
        || parse(line, Clock::default()).is_some()
        || line.split_once('>').is_some_and(|(start, end)| {
            start.ends_with(['-', '–', '—', ' '])
                && start.trim_start().starts_with(|c: char| c.is_ascii_digit())
                && has_clock(start)
                && has_clock(end)
        })
}

/// For a format that has no timecodes.
pub fn milliseconds(time: &str) -> Option<i64> {
    Clock::default().milliseconds(time)
}

/// For a last cue that has no end. Cutting it short would leave its speaker audible.
pub fn time_to_say_ms(text: &str) -> f64 {
    OPEN_END_MS.max(text.trim().chars().count() as f64 * MS_A_LETTER)
}

/// For each start, the next one that differs from it.
pub fn next_starts(starts: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut next = vec![None; starts.len()];
    for at in (1..starts.len()).rev() {
        next[at - 1] = starts[at].filter(|start| Some(*start) != starts[at - 1]).or(next[at]);
    }
    next
}

/// Absent for a time that no recording has. Speech models can give slightly negative ones.
pub fn span(start_ms: f64, end_ms: f64) -> Option<Span> {
    let whole = |ms: f64| (-1000.0..LATEST_MS).contains(&ms).then(|| ms.max(0.0).round() as i64);
    Some(Span::from_ms(whole(start_ms)?, whole(end_ms)?))
}

/// Warns of a cue whose times are unreadable, which is left out, or backwards, which keeps its text.
pub fn checked(span: Option<Span>, place: impl Display, warnings: &mut Warnings) -> Option<Span> {
    match span {
        None => warnings.add(format!("{place}: these times cannot be read, so the cue was left out")),
        Some(span) if span.end_ns < span.start_ns => {
            warnings.add(format!("{place}: this cue ends before it starts, so it was given no length"));
        }
        Some(_) => {}
    }
    match span.filter(|span| span.end_ns >= span.start_ns) {
        Some(span) => warnings.gaps.note_good_cue(span),
        None => warnings.gaps.note_broken_cue(),
    }
    span.map(|span| Span { end_ns: span.end_ns.max(span.start_ns), ..span })
}

/// `01:02:03.004`, with `point` before the milliseconds.
pub fn clock(ms: i64, point: char) -> String {
    format!("{:02}:{:02}:{:02}{point}{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}

pub fn line(span: Span, point: char) -> String {
    format!("{} {ARROW} {}", clock(span.start_ms(), point), clock(span.end_ms(), point))
}
