//! JSON lists of segments: Whisper and its relatives, YouTube's json3, and any other whose names say what they hold.

use serde_json::{Map, Value};

use super::{
    Transcript,
    clock::Clock,
    fields::{self, Field, Record, Time},
    untimed, youtube_xml,
};
use crate::{
    FormatError,
    error::Warnings,
    json::{self, member},
};

/// These are tried first. `speakers` repeats `chunks` with names, and `utterances` repeats `words`.
const LISTS: [&str; 7] =
    ["segments", "transcription", "speakers", "chunks", "events", "utterances", "sentences"];
const DEEPEST_LIST: usize = 6;

/// Not "[Music]" or "[Script Info]".
pub fn recognises(text: &str) -> bool {
    let text = text.trim_start();
    let inside = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}

pub fn read(text: &str, warnings: &mut Warnings) -> Result<Transcript, FormatError> {
    let one_a_line = || {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        lines.map(json::parse_from_python).collect::<Result<Value, _>>()
    };
    let root = json::parse_from_python(text).or_else(|error| one_a_line().map_err(|_| error))?;
    let Some(segments) = find_list(&root, 0) else { return without_segments(&root, warnings) };
    let clock = Clock::of(text);
    let records = segments.iter().zip(1..).filter_map(|(segment, number)| record(segment, number, clock));
    let mut cues = fields::cues(records.collect(), warnings);
    if segments.iter().any(|event| !member(event, "aAppend").is_null()) {
        youtube_xml::end_at_next(&mut cues);
    }
    Ok(cues.into())
}

fn find_list(value: &Value, depth: usize) -> Option<&[Value]> {
    let is_cue =
        |segment: &Value| record(segment, 0, Clock::default()).is_some_and(|record| record.start.is_some());
    let inside = |value| find_list(value, depth + 1);
    match value {
        _ if depth > DEEPEST_LIST => None,
        Value::Array(list) if list.iter().any(is_cue) => Some(list),
        // Of several, each would hold only a part.
        Value::Array(list) if list.len() == 1 => inside(&list[0]),
        Value::Object(members) => {
            let is_named = |name: &String| LISTS.iter().position(|list| list.eq_ignore_ascii_case(name));
            let mut ranked: Vec<_> = members.iter().collect();
            ranked.sort_by_key(|(name, _)| {
                is_named(name).unwrap_or(LISTS.len() + usize::from(name.contains("word")))
            });
            ranked.into_iter().find_map(|(_, value)| inside(value))
        }
        _ => None,
    }
}

/// Silence, or a text without times. Beside a list that we cannot read, the text is not taken for untimed.
fn without_segments(root: &Value, warnings: &mut Warnings) -> Result<Transcript, FormatError> {
    let lists: Vec<_> =
        root.as_object().into_iter().flat_map(Map::values).filter_map(Value::as_array).collect();
    let has_records = lists.iter().any(|list| list.first().is_some_and(Value::is_object));
    let is_silent = LISTS.iter().any(|name| member(root, name).as_array().is_some_and(Vec::is_empty));
    match member(root, "text").as_str().filter(|text| !text.trim().is_empty()) {
        Some(text) if !has_records => Ok(untimed::read(text, warnings)),
        None if is_silent => Ok(Transcript::default()),
        _ => Err(FormatError::new(
            "this JSON has no timed segments. It needs a list in which each has a “start” and a “text”.",
        )),
    }
}

/// None for what has no words.
fn record(segment: &Value, number: usize, clock: Clock) -> Option<Record> {
    let members = segment.as_object()?;
    let (names, values) = (|| members.keys().map(String::as_str), members.values().collect::<Vec<_>>());
    let of = |field| fields::places(field, names()).into_iter().map(|(at, unit)| (values[at], unit));
    let time = |(value, unit): (&Value, Option<f64>)| match value {
        Value::Number(number) => Some(Time::number(number.as_f64()?, unit)),
        Value::String(text) => Time::parse(text, unit, clock),
        _ => None,
    };
    let pieces = || {
        let pieces = member(segment, "segs").as_array()?.iter();
        Some(pieces.filter_map(|piece| member(piece, "utf8").as_str()).collect())
    };
    let text = of(Field::Text).find_map(|(value, _)| value.as_str().map(String::from)).or_else(pieces)?;
    // whisper.cpp has `offsets`, and the transformers pipeline a pair.
    let edge = |field, offset: &str, at: usize| {
        time((member(member(segment, "offsets"), offset), Some(1.0)))
            .or_else(|| of(field).find_map(time))
            .or_else(|| time((&member(segment, "timestamp")[at], None)))
    };
    let speaker = of(Field::Speaker).find_map(|(value, _)| match value {
        Value::Number(number) => Some(format!("Speaker {number}")),
        other => other.as_str().map(String::from),
    });
    (!fields::is_benchmark(names())).then(|| Record {
        place: format!("segment {number}"),
        start: edge(Field::Start, "from", 0),
        end: edge(Field::End, "to", 1),
        length: of(Field::Length).find_map(time),
        text,
        speaker,
    })
}
