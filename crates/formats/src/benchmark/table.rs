//! Questions in a CSV or TSV file: ShotBench's layout, or one column for each option.

use serde_json::Value;

use super::{
    Entry,
    cells::{Columns, Role},
};
use crate::{
    FormatError,
    delimited::{Row, Rows, SEPARATORS},
    error::Warnings,
};

/// How far down a header may be, below titles and notes.
const HEADER_WITHIN_ROWS: usize = 50;
const MAX_COLUMNS: usize = 1000;

pub fn read(text: &str, warnings: &mut Warnings) -> Result<Vec<(usize, Entry)>, FormatError> {
    let Some(Header { separator, line, columns }) = find_header(text) else {
        return Err(FormatError::new(
            "no header row was found. A benchmark is a table with the columns id, question, A, B, …, answer and \
             category, ShotBench's TSV, or JSON Lines.",
        ));
    };
    columns.verify(line)?;
    let mut entries = Vec::new();
    for row in Rows::new(text, separator) {
        let row = row?;
        if row.line <= line || row.cells == columns.names() {
            continue;
        }
        if holds_no_question(&row, &columns) {
            warnings.at(row.line, "this row holds no question and was passed over");
            continue;
        }
        let line = row.line;
        entries.push((line, columns.entry(line, &fitted(row, &columns)?, warnings)?));
    }
    Ok(entries)
}

struct Header {
    separator: char,
    line: usize,
    columns: Columns,
}

/// The first row, under any separator, that names a question column, or failing that the one that comes nearest.
fn find_header(text: &str) -> Option<Header> {
    let start = &text[..text.floor_char_boundary(1 << 20)];
    let candidates = SEPARATORS.into_iter().flat_map(|separator| {
        let rows = Rows::new(start, separator).map_while(Result::ok).take(HEADER_WITHIN_ROWS);
        let rows = rows.filter(|row| row.cells.len() <= MAX_COLUMNS);
        rows.map(move |row| Header { separator, line: row.line, columns: Columns::new(row.cells) })
    });
    let plausible = candidates.filter(|header| header.columns.known() >= 2);
    plausible.min_by_key(|header| {
        (header.columns.verify(0).is_err(), header.columns.of(Role::Stem).is_none(), header.line)
    })
}

/// A section title, a total or a rule between rows.
fn holds_no_question(row: &Row, columns: &Columns) -> bool {
    let has_words =
        |role| columns.of(role).and_then(|at| row.cells.get(at)).is_some_and(|cell| !is_rule(cell));
    let is_title = columns.of(Role::Stem) == Some(0) && row.cells.len() == 1;
    is_title
        || ![Role::Stem, Role::Options, Role::Option('A'), Role::Option('B'), Role::Answer]
            .into_iter()
            .any(has_words)
}

fn is_rule(cell: &str) -> bool {
    cell.chars().all(|c| matches!(c, '-' | '=' | ' '))
}

/// One cell for each column. Cells that spill over, or stop before the answer, mean that the row has shifted.
fn fitted(row: Row, columns: &Columns) -> Result<Vec<Value>, FormatError> {
    let (found, expected) = (row.cells.len(), columns.names().len());
    if row.cells.iter().skip(expected).any(|cell| !cell.is_empty()) || Some(found) <= columns.of(Role::Answer)
    {
        let message = format!(
            "this row has {found} cells, and the header has {expected}. Put quotation marks round any cell that \
             holds a separator or a line break."
        );
        return Err(FormatError::at(row.line, message));
    }
    Ok(row
        .cells
        .into_iter()
        .chain(std::iter::repeat(String::new()))
        .take(expected)
        .map(Value::String)
        .collect())
}
