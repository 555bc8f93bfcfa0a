//! Cues as named fields, in JSON or a table: what the names mean, and what unit the numbers have.

use super::{TimedText, clock::Clock, markup, timing};
use crate::error::Warnings;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Start,
    End,
    Length,
    Text,
    Speaker,
}

/// Without case or punctuation, and without a unit at the end. Where a file has several, the first wins.
#[rustfmt::skip]
const NAMES: [(Field, &[&str]); 5] = [
    (Field::Start, &[
        "start", "starttime", "tstart", "timestart", "begin", "begintime", "starttimecode", "starttc", "timecodein",
        "tcin", "recordin", "in", "from", "startoffset", "offset", "timestamp", "timecode", "time",
    ]),
    (Field::End, &[
        "end", "endtime", "tend", "timeend", "stop", "stoptime", "endtimecode", "endtc", "timecodeout", "tcout",
        "recordout", "out", "to", "endoffset",
    ]),
    (Field::Length, &["duration", "dduration", "dur"]),
    (Field::Text, &[
        "text", "transcript", "transcription", "line", "content", "caption", "subtitle", "sentence", "dialogue",
        "dialog", "utterance", "body", "words", "word",
    ]),
    (Field::Speaker, &["speaker", "speakername", "speakerlabel", "speakerid", "character", "who", "name"]),
];
const UNITS: [(&str, f64); 7] = [
    ("milliseconds", 1.0),
    ("millis", 1.0),
    ("ms", 1.0),
    ("seconds", 1e3),
    ("secs", 1e3),
    ("sec", 1e3),
    ("s", 1e3),
];
/// Nobody talks so slowly, so numbers that would mean this are milliseconds.
const MOST_SECONDS_A_LETTER: f64 = 2.0;
const SHORTEST_CUE_MS: f64 = 100.0;

/// The places of the names that could be this field, best first, each with the milliseconds in the unit that it names.
pub fn places<'a>(field: Field, names: impl Iterator<Item = &'a str>) -> Vec<(usize, Option<f64>)> {
    let known = NAMES.iter().filter(|(own, _)| *own == field).flat_map(|(_, names)| *names);
    let rank = |name: &str| known.clone().position(|own| *own == name);
    let ranked = |(at, name): (usize, &str)| {
        let bare = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let with_unit =
            || UNITS.iter().find_map(|(unit, ms)| Some((rank(bare.strip_suffix(unit)?)?, Some(*ms))));
        let (rank, unit) = rank(&bare).map(|rank| (rank, None)).or_else(with_unit)?;
        Some((rank, at, unit))
    };
    let mut found: Vec<_> = names.enumerate().filter_map(ranked).collect();
    found.sort_by_key(|(rank, ..)| *rank);
    found.into_iter().map(|(_, at, unit)| (at, unit)).collect()
}

/// A benchmark's rows may have times and a caption too.
pub fn is_benchmark<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    names.any(|name| name.trim().eq_ignore_ascii_case("question"))
}

#[derive(Clone, Copy)]
pub enum Time {
    Milliseconds(f64),
    /// In the unit that the whole file has.
    Number(f64),
    Unreadable,
}

impl Time {
    pub fn number(number: f64, unit_ms: Option<f64>) -> Self {
        unit_ms.map_or(Self::Number(number), |unit| Self::Milliseconds(number * unit))
    }

    /// None for an empty cell.
    pub fn parse(text: &str, unit_ms: Option<f64>, clock: Clock) -> Option<Self> {
        let text = Some(text.trim()).filter(|text| !text.is_empty())?;
        Some(match text.replace(',', ".").parse() {
            Ok(number) => Self::number(number, unit_ms),
            Err(_) => {
                clock.loose_milliseconds(text).map_or(Self::Unreadable, |ms| Self::Milliseconds(ms as f64))
            }
        })
    }

    fn ms(self, unit_ms: f64) -> Option<f64> {
        match self {
            Self::Milliseconds(ms) => Some(ms),
            Self::Number(number) => Some(number * unit_ms),
            Self::Unreadable => None,
        }
    }
}

pub struct Record {
    /// Such as "line 7".
    pub place: String,
    pub start: Option<Time>,
    pub end: Option<Time>,
    pub length: Option<Time>,
    pub text: String,
    pub speaker: Option<String>,
}

/// A missing end is the next start.
pub fn cues(mut records: Vec<Record>, warnings: &mut Warnings) -> Vec<TimedText> {
    records.retain(|record| !record.text.trim().is_empty());
    let unit = unit_ms(&records);
    let starts: Vec<_> = records.iter().map(|record| record.start?.ms(unit)).collect();
    let cue = |((record, start), next): ((&Record, &Option<f64>), Option<f64>)| {
        let span = start.and_then(|start| {
            let end = match (record.end, record.length.and_then(|length| length.ms(unit))) {
                (Some(end), _) => end.ms(unit)?,
                (None, Some(length)) => start + length,
                (None, None) => {
                    next.filter(|next| *next > start).unwrap_or(start + timing::time_to_say_ms(&record.text))
                }
            };
            timing::span(start, end)
        });
        let span = timing::checked(span, &record.place, warnings)?;
        Some(markup::verbatim(span, &record.text, record.speaker.as_deref()))
    };
    records.iter().zip(&starts).zip(timing::next_starts(&starts)).filter_map(cue).collect()
}

/// Seconds or milliseconds, by how long most cues would take for their words.
fn unit_ms(records: &[Record]) -> f64 {
    let number = |time: Option<Time>| if let Time::Number(number) = time? { Some(number) } else { None };
    let is_too_slow = |(at, record): (usize, &Record)| {
        let end = number(record.end).or_else(|| number(records.get(at + 1)?.start));
        let length = number(record.length).or_else(|| Some(end? - number(record.start)?))?;
        let longest = SHORTEST_CUE_MS.max(record.text.chars().count() as f64 * MOST_SECONDS_A_LETTER);
        (length > 0.0).then_some(length >= longest)
    };
    let votes: Vec<bool> = records.iter().enumerate().filter_map(is_too_slow).collect();
    if votes.iter().filter(|is_too_slow| **is_too_slow).count() * 2 > votes.len() { 1.0 } else { 1e3 }
}
