//! A table with columns for the start and the text: Whisper's TSV, Premiere's CSV, or a workbook.

use super::{
    TimedText,
    clock::Clock,
    fields::{self, Field, Record, Time},
};
use crate::{
    delimited::{Row, Rows, SEPARATORS},
    error::Warnings,
};

const HEADER_WITHIN_LINES: usize = 20;
const MARKS: [char; 2] = [',', '.'];

pub fn is_header(names: &[String]) -> bool {
    let names = || names.iter().map(String::as_str);
    [Field::Start, Field::Text].into_iter().all(|field| !fields::places(field, names()).is_empty())
        && !fields::is_benchmark(names())
}

/// Its questions may quote times, which does not make it a transcript.
pub fn is_benchmark(text: &str) -> bool {
    let is_header =
        |cells: Vec<String>| cells.len() > 2 && fields::is_benchmark(cells.iter().map(String::as_str));
    let first = text.lines().find(|line| line.contains(SEPARATORS)).unwrap_or_default();
    SEPARATORS.into_iter().any(|separator| is_header(row(first, 1, separator).cells))
}

/// The header and the rows under it.
pub fn in_text(text: &str) -> Option<(Row, Vec<Row>)> {
    let lines = || text.lines().zip(1..);
    let (header, separator) = lines().take(HEADER_WITHIN_LINES).find_map(|(text, line)| {
        let under = |separator| (row(text, line, separator), separator);
        SEPARATORS.map(under).into_iter().find(|(row, _)| is_header(&row.cells))
    })?;
    // Whisper quotes nothing, and a cue may open a quotation that a later one closes.
    let swallows_rows = |row: &Row| row.cells.iter().any(|cell| cell.contains('\n') && cell.contains('\t'));
    let whole = Rows::new(text, separator).collect::<Result<Vec<_>, _>>().ok();
    let mut rows = whole
        .filter(|rows| !rows.iter().any(swallows_rows))
        .unwrap_or_else(|| lines().map(|(text, line)| row(text, line, separator)).collect());
    rows.retain(|row| row.line > header.line && row.cells != header.cells);
    // Words in the last column may hold the separator without quotation marks.
    let width = header.cells.len();
    for row in rows.iter_mut().filter(|row| row.cells.len() > width) {
        let words: Vec<_> = row.cells.drain(width - 1..).filter(|cell| !cell.is_empty()).collect();
        row.cells.push(words.join(&format!("{separator} ")));
    }
    // A sentence can hold "in" and "words" between commas.
    let start = fields::places(Field::Start, header.cells.iter().map(String::as_str)).first()?.0;
    let has_time =
        |row: &Row| row.cells.get(start).is_some_and(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
    (rows.is_empty() || rows.iter().any(has_time)).then_some((header, rows))
}

fn row(text: &str, line: usize, separator: char) -> Row {
    let cells = match Rows::new(text, separator).next() {
        Some(Ok(row)) => row.cells,
        _ => text.split(separator).map(|cell| cell.trim().to_owned()).collect(),
    };
    Row { line, cells }
}

pub fn read(header: &Row, rows: &[Row], warnings: &mut Warnings) -> Vec<TimedText> {
    let place = |field| fields::places(field, header.cells.iter().map(String::as_str)).first().copied();
    let [start, end, length, words, speaker] =
        [Field::Start, Field::End, Field::Length, Field::Text, Field::Speaker].map(place);
    fn cell(row: &Row, place: Option<(usize, Option<f64>)>) -> Option<&str> {
        row.cells.get(place?.0).map(|cell| cell.trim())
    }
    let times: Vec<_> =
        rows.iter().flat_map(|row| [start, end].map(|place| cell(row, place))).flatten().collect();
    let clock = Clock::of(&times.join(" "));
    // "11,000" is the same time whether it is milliseconds in groups or seconds to three places.
    let in_threes =
        |time: &&str| !time.contains(':') && time.split(MARKS).skip(1).all(|group| group.len() == 3);
    let is_grouped = times.iter().all(in_threes) && times.iter().any(|time| time.contains(MARKS));
    let time = |row: &Row, place: Option<(usize, Option<f64>)>| match (cell(row, place)?, place?.1) {
        (text, None | Some(1.0)) if is_grouped => Time::parse(&text.replace(MARKS, ""), Some(1.0), clock),
        (text, unit) => Time::parse(text, unit, clock),
    };
    let record = |row: &Row| Record {
        place: format!("line {}", row.line),
        start: time(row, start),
        end: time(row, end),
        length: time(row, length),
        text: cell(row, words).unwrap_or_default().to_owned(),
        speaker: cell(row, speaker).map(String::from),
    };
    fields::cues(rows.iter().map(record).collect(), warnings)
}
