//! The time that opens a passage of text, with its end and its speaker where the line gives them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{clock::Clock, speakers, timing, youtube_panel};

const TIME: &str = r"[0-9]{1,4}[:;][0-9]{1,2}(?:[:;][0-9]{1,3}){0,2}(?:[.,][0-9]+)?";
const SECONDS: &str = r"[0-9]+(?:\.[0-9]+)?s|[0-9]+\.[0-9]+";
const UNTIL: &str = r"[ \t]*(?:[-–—=]+>|[-–—~→]+|to)[ \t]*|[ \t]+";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is fixed")
}

/// A time or a range, in brackets or not.
static TIMES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?<open>\**[\[(] ?)(?<a>{TIME}|{SECONDS})(?:(?:{UNTIL})(?<b>{TIME}|{SECONDS}))? ?[\])]\**|(?<c>{TIME})(?:(?:{UNTIL})(?<d>{TIME}))?"
    ))
});
/// As Descript puts them into a paragraph.
static INSIDE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\[({TIME})\]")));

pub struct Stamp<'a> {
    pub start_ms: i64,
    pub end_ms: Option<i64>,
    pub speaker: Option<&'a str>,
    /// The rest of its line.
    pub words: &'a str,
    /// Prose, too, may open a line with a time: "10:30 is late".
    pub may_be_prose: bool,
}

/// `0:07 words`, `[00:07.600 --> 00:10.000] words`, `00:00:07:12 - 00:00:10:00`, `Mara  0:07` or `Mara: [0:07] words`.
pub fn opening(line: &str, clock: Clock) -> Option<Stamp<'_>> {
    let line = line.trim();
    if let Some((seconds, words)) = youtube_panel::fused(line) {
        return Some(Stamp {
            start_ms: seconds * 1000,
            end_ms: None,
            speaker: None,
            words,
            may_be_prose: false,
        });
    }
    let found = first_times(line)?;
    let (whole, is_bracketed) = (found.get(0)?, found.name("open").is_some());
    let (start, end) = (found.name("a").or(found.name("c"))?, found.name("b").or(found.name("d")));
    let (before, after) = (&line[..whole.start()], &line[whole.end()..]);
    let words = after.strip_prefix(':').unwrap_or(after).trim_start();
    let words = ["- ", "– ", "— ", "| "].iter().find_map(|mark| words.strip_prefix(mark)).unwrap_or(words);
    let name = before.trim_matches(['*', '#', '[', ']', ':', '-', '–', '|', ' ', '\t']);
    // Two spaces or a tab set a name off, as prose never does.
    let is_set_off = before.ends_with("  ") || before.ends_with('\t');
    let is_speaker = match () {
        () if is_set_off => speakers::could_be_name(name),
        () if words.is_empty() || after.starts_with(':') => speakers::is_name(name),
        () => is_bracketed && before.contains(':') && speakers::is_name(name),
    };
    let stands_apart = is_bracketed || is_set_off || after.is_empty() || after.starts_with([' ', '\t', ':']);
    let is_broken = end.is_none() && !is_bracketed && timing::is_attempt(line);
    let is_moment = end.is_some() || start.as_str().contains([':', ';', 's']);
    if !name.is_empty() && !is_speaker || !stands_apart || is_broken || !is_moment {
        return None;
    }
    Some(Stamp {
        start_ms: clock.loose_milliseconds(start.as_str())?,
        end_ms: end.and_then(|end| clock.loose_milliseconds(end.as_str())),
        speaker: Some(name).filter(|name| !name.is_empty()),
        words,
        may_be_prose: !is_bracketed && end.is_none() && name.is_empty() && !words.is_empty(),
    })
}

/// Only near the start of the line, since no name is longer.
fn first_times(line: &str) -> Option<Captures<'_>> {
    let start = &line[..line.floor_char_boundary(200)];
    start.contains(|c: char| c.is_ascii_digit()).then(|| TIMES.captures(start))?
}

/// The words before the first `[0:07]` in a text, and each such time with the words after it.
pub fn inside(text: &str, clock: Clock) -> (&str, Vec<(i64, &str)>) {
    if !text.contains('[') {
        return (text, Vec::new());
    }
    let time = |found: Captures<'_>| Some((found.get(0)?.range(), clock.milliseconds(&found[1])?));
    let marks: Vec<_> = INSIDE.captures_iter(text).filter_map(time).collect();
    let ends = marks.iter().skip(1).map(|(place, _)| place.start).chain([text.len()]);
    let pieces = marks.iter().zip(ends).map(|((place, ms), end)| (*ms, &text[place.end..end]));
    (&text[..marks.first().map_or(text.len(), |(place, _)| place.start)], pieces.collect())
}

/// Whether times run through a text, in whatever layout, and are not just mentioned in it.
pub fn pervade(text: &str) -> bool {
    const FEWEST: usize = 3;
    let is_exact = |found: &Captures<'_>| found.name("c").is_some_and(|time| time.len() > "00:00".len());
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let is_at_edge = |line: &&&str| {
        let (line, found) = (line.trim(), first_times(line.trim()).and_then(|found| found.get(0)));
        found.is_some_and(|time| {
            time.as_str().contains([':', ';']) && (time.start() == 0 || time.end() == line.len())
        })
    };
    let timed = lines.iter().filter(is_at_edge).count();
    timed >= FEWEST && timed * 5 >= lines.len()
        || TIMES.captures_iter(text).filter(is_exact).nth(FEWEST).is_some()
}
