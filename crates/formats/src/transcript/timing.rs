//! Times, and the line `00:00:01,000 --> 00:00:02,500`, as real files have them.

use std::fmt::Display;

use clipwright_core::time::Span;

use crate::error::Warnings;

pub const ARROW: &str = "-->";
/// How long to make a last cue that has no end.
pub const OPEN_END_MS: f64 = 2000.0;
/// A thousand hours, which no recording reaches.
const LATEST_MS: f64 = 3.6e9;

/// Settings after the second time are passed over.
pub fn parse(line: &str) -> Option<Span> {
    // WebVTT does not count a vertical tab as white space.
    let is_space = |c: char| c.is_whitespace() && c != '\u{b}';
    let (start, rest) = line.split_once(ARROW)?;
    let end = rest.trim_start_matches(is_space).split(is_space).next()?;
    Some(Span::from_ms(milliseconds(start.trim_matches(is_space))?, milliseconds(end)?))
}

/// Whether a line was meant as times, though it may not parse.
pub fn is_attempt(line: &str) -> bool {
    let has_clock = |text: &str| {
        text.as_bytes().windows(3).any(|w| w[1] == b':' && w[0].is_ascii_digit() && w[2].is_ascii_digit())
    };
    line.contains(ARROW) && has_clock(line)
        || line.split_once('>').is_some_and(|(start, end)| {
            start.ends_with(['-', '–', '—', ' '])
                && start.trim_start().starts_with(|c: char| c.is_ascii_digit())
                && has_clock(start)
                && has_clock(end)
        })
}

/// Hours and the fraction are optional, and the fraction is a decimal one: ",04" is 40 ms.
pub fn milliseconds(time: &str) -> Option<i64> {
    // Some writers put a third colon where the point belongs.
    let after_colon = || time.rsplit_once(':').filter(|_| time.matches(':').count() == 3);
    let (clock, fraction) = time.split_once([',', '.']).or_else(after_colon).unwrap_or((time, "0"));
    let number = |digits: &str| {
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse::<i64>().ok())?
    };
    let (hours, minutes, seconds) = match clock.splitn(4, ':').map(number).collect::<Option<Vec<_>>>()?[..] {
        [minutes, seconds] if minutes < 10_000 => (0, minutes, seconds),
        [hours, minutes, seconds] if hours < 1000 && minutes < 60 => (hours, minutes, seconds),
        _ => return None,
    };
    number(fraction).filter(|_| seconds < 60)?;
    let thousandths = number(&format!("{fraction:0<3}")[..3])?;
    Some(((hours * 60 + minutes) * 60 + seconds) * 1000 + thousandths)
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
