//! The line `00:00:01,000 --> 00:00:02,500`, as SRT and WebVTT files really have it.

use clipwright_core::time::Span;

pub const ARROW: &str = "-->";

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
    let (clock, fraction) = time.split_once([',', '.']).unwrap_or((time, "0"));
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
