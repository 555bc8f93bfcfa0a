//! Whisper's table: the columns `start`, `end` and `text`, in milliseconds.

use super::{TimedText, markup, timing};
use crate::{
    delimited::{Rows, SEPARATORS},
    error::Warnings,
};

const HEADER_WITHIN_LINES: usize = 20;
const MARKS: [char; 2] = [',', '.'];

pub fn recognises(text: &str) -> bool {
    header(text).is_some()
}

/// Line by line, since Whisper quotes nothing and a cue may open a quotation that the next one closes.
pub fn read(text: &str, warnings: &mut Warnings) -> Vec<TimedText> {
    let Some(Header { line: header_line, separator, start, end, words, speaker }) = header(text) else {
        return Vec::new();
    };
    let lines = text
        .lines()
        .zip(1..)
        .skip(header_line)
        .filter(|(text, _)| !text.trim_matches([separator, ' ']).is_empty());
    let rows: Vec<(usize, Vec<String>)> = lines.map(|(text, line)| (line, cells(text, separator))).collect();
    // "11,000" is the same time whether it is milliseconds in groups or seconds to three places.
    let mut times = rows.iter().flat_map(|(_, cells)| [start, end].map(|at| cells.get(at))).flatten();
    let in_threes = times.all(|time| time.split(MARKS).skip(1).all(|group| group.len() == 3));
    let number = |cells: &[String], at: usize| {
        cells.get(at)?.replace(MARKS, if in_threes { "" } else { "." }).parse::<f64>().ok()
    };

    let has_fractions = rows
        .iter()
        .flat_map(|(_, cells)| [start, end].map(|at| number(cells, at)))
        .flatten()
        .any(|time| time.fract() > 0.0);
    if has_fractions {
        warnings.add("the times have fractions, so they were read as seconds, not milliseconds");
    }
    let unit_ms = if has_fractions { 1000.0 } else { 1.0 };
    let time = |cells: &[String], at| {
        number(cells, at)
            .map(|time| time * unit_ms)
            .or_else(|| Some(timing::milliseconds(cells.get(at)?)? as f64))
    };

    let cue = |(line, cells): &(usize, Vec<String>)| {
        let span = time(cells, start).zip(time(cells, end)).and_then(|(start, end)| timing::span(start, end));
        let span = timing::checked(span, format_args!("line {line}"), warnings)?;
        Some(markup::verbatim(
            span,
            cells.get(words)?,
            speaker.and_then(|at| cells.get(at)).map(String::as_str),
        ))
    };
    rows.iter().filter_map(cue).collect()
}

struct Header {
    line: usize,
    separator: char,
    start: usize,
    end: usize,
    words: usize,
    speaker: Option<usize>,
}

fn header(text: &str) -> Option<Header> {
    text.lines().zip(1..).take(HEADER_WITHIN_LINES).find_map(|(text, line)| {
        SEPARATORS.into_iter().find_map(|separator| {
            let names = cells(text, separator);
            let place = |wanted: &str| names.iter().position(|name| name.trim().eq_ignore_ascii_case(wanted));
            Some(Header {
                line,
                separator,
                start: place("start")?,
                end: place("end")?,
                words: place("text")?,
                speaker: place("speaker"),
            })
        })
    })
}

fn cells(line: &str, separator: char) -> Vec<String> {
    match Rows::new(line, separator).next() {
        Some(Ok(row)) => row.cells,
        _ => line.split(separator).map(|cell| cell.trim().to_owned()).collect(),
    }
}
