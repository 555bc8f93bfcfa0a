//! JSON lists of segments: openai-whisper, whisper-timestamped, whisperX, whisper.cpp, the transformers
//! pipeline, insanely-fast-whisper, and YouTube's json3.

use clipwright_core::time::Span;
use serde_json::Value;

use super::{Transcript, markup, timing, untimed, youtube_xml};
use crate::{
    FormatError,
    error::Warnings,
    json::{self, member},
};

/// Where each tool keeps its list. `speakers` repeats `chunks` with names, so it goes first.
const LISTS: [&str; 5] = ["segments", "transcription", "speakers", "chunks", "events"];

/// Not "[Music]" or "[Script Info]".
pub fn recognises(text: &str) -> bool {
    let text = text.trim_start();
    let inside = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}

pub fn read(text: &str, warnings: &mut Warnings) -> Result<Transcript, FormatError> {
    let root = json::parse_from_python(text)?;
    let lists =
        || std::iter::once(&root).chain(LISTS.map(|name| member(&root, name))).filter_map(Value::as_array);
    let Some(segments) = lists().find(|list| list.first().is_some_and(Value::is_object)).or(lists().next())
    else {
        return member(&root, "text")
            .as_str()
            .map(|text| untimed::read(text, warnings))
            .ok_or_else(not_a_transcript);
    };
    let spoken: Vec<_> = segments
        .iter()
        .zip(1..)
        .filter_map(|(segment, number)| Some((segment, number, words(segment)?)))
        .collect();
    if !segments.is_empty() && segments.iter().all(|segment| start_ms(segment).is_none()) {
        return Err(not_a_transcript());
    }
    let mut cues = Vec::new();
    for (at, (segment, number, text)) in spoken.iter().enumerate() {
        let next_start = spoken.get(at + 1).and_then(|(next, ..)| start_ms(next));
        if let Some(span) =
            timing::checked(span(segment, next_start), format_args!("segment {number}"), warnings)
        {
            cues.push(markup::verbatim(span, text, member(segment, "speaker").as_str()));
        }
    }
    if segments.iter().any(|event| !member(event, "aAppend").is_null()) {
        youtube_xml::end_at_next(&mut cues);
    }
    Ok(cues.into())
}

fn words(segment: &Value) -> Option<String> {
    let pieces = || {
        Some(
            member(segment, "segs")
                .as_array()?
                .iter()
                .filter_map(|piece| member(piece, "utf8").as_str())
                .collect(),
        )
    };
    member(segment, "text")
        .as_str()
        .map(String::from)
        .or_else(pieces)
        .filter(|text: &String| !text.trim().is_empty())
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn seconds_as_ms(value: &Value) -> Option<f64> {
    Some(number(value)? * 1000.0)
}

fn start_ms(segment: &Value) -> Option<f64> {
    number(member(member(segment, "offsets"), "from"))
        .or_else(|| number(member(segment, "tStartMs")))
        .or_else(|| seconds_as_ms(member(segment, "start")))
        .or_else(|| seconds_as_ms(&member(segment, "timestamp")[0]))
}

fn span(segment: &Value, next_start: Option<f64>) -> Option<Span> {
    let start = start_ms(segment)?;
    let length =
        number(member(segment, "dDurationMs")).or_else(|| seconds_as_ms(member(segment, "duration")));
    let stated =
        [member(segment, "end"), &member(segment, "timestamp")[1]].into_iter().find(|end| !end.is_null());
    let end = match stated {
        Some(end) => seconds_as_ms(end)?,
        None => number(member(member(segment, "offsets"), "to"))
            .or(length.map(|length| start + length))
            .or(next_start.filter(|&next| next >= start))
            .unwrap_or(start + timing::OPEN_END_MS),
    };
    timing::span(start, end)
}

fn not_a_transcript() -> FormatError {
    FormatError::new(
        "this JSON has no timed segments. Choose a file written by Whisper or a tool like it, or YouTube's json3.",
    )
}
