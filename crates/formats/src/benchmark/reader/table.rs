//! Questions in a table: CSV, TSV or a workbook.

use clipwright_core::text::quoted_list;
use serde_json::Value;

use super::{Doubt, collector::Collector};
use crate::{
    FormatError,
    benchmark::{
        columns::{Columns, Role},
        writer::spreadsheet,
    },
    formula::unguarded,
    sheet::{Book, Header, Row},
};

pub fn read(book: Book<'_>, rows: &mut Collector<'_>) -> Result<(), FormatError> {
    let mut header = find_header(&book, rows)?;
    if rows.reading.no_header {
        header.row = Row { line: header.row.line - 1, cells: vec![String::new(); header.row.cells.len()] };
    }
    let columns = Columns::new(&header.row.cells, &rows.reading.columns);
    rows.doubt = columns.fault().map(|fault| Doubt::Columns(FormatError::at(header.row.line.max(1), fault)));
    rows.preview.is_table = true;
    (rows.preview.sheets, rows.preview.sheet) = (book.sheet_names(), book.sheet_of(&header));
    warn_of_other_sheets(&book, rows);

    let is_text = matches!(book, Book::Text(_));
    // A text file's quotation marks say where spaces count. In a workbook they count only if we wrote them.
    let tidy = match (is_text, spreadsheet::is_ours(&header.row.cells)) {
        (true, true) => |cell: String| unguarded(&cell).to_owned(),
        (false, false) => |cell: String| cell.trim().to_owned(),
        (true, false) => crate::benchmark::writer::vlmevalkit::as_it_was,
        (false, true) => |cell| cell,
    };
    for row in book.into_rows_under(&header) {
        let Row { line, mut cells } = match row {
            Ok(row) => row,
            Err(error) => {
                rows.refuse(error.line.unwrap_or_default(), error.message)?;
                continue;
            }
        };
        if rows.doubt.is_none() && holds_no_question(&cells, &columns) {
            rows.warnings.at(line, "this row holds no question and was passed over");
            continue;
        }
        let (found, expected) = (cells.len(), columns.names.len());
        let spills = cells.iter().skip(expected).any(|cell| !cell.is_empty());
        if spills && !is_text {
            rows.warnings.at(line, "cells to the right of the last column name were passed over");
        } else if spills || Some(found) <= columns.of(Role::Answer) {
            // The row has shifted.
            let cause = format!(
                "this row has {found} cells, and the header has {expected}. Put quotation marks round any cell that \
                 holds a separator or a line break."
            );
            rows.refuse(line, cause)?;
            continue;
        }
        cells.resize(expected, String::new());
        rows.add(line, &columns, &cells.into_iter().map(tidy).map(Value::String).collect::<Vec<_>>())?;
    }
    Ok(())
}

fn find_header(book: &Book<'_>, rows: &Collector<'_>) -> Result<Header, FormatError> {
    let (sheet, chosen) = (rows.reading.sheet.as_deref(), &rows.reading.columns);
    // Names such as "column 2" would make any row with an empty cell look like a header.
    let fit = |names: &[String]| {
        let is_spelled = |(column, _): &&(String, Role)| !column.starts_with("column ");
        Columns::new(names, &chosen.iter().filter(is_spelled).cloned().collect::<Vec<_>>()).fit()
    };
    // Two option letters alone could be a row of answers.
    let named =
        book.find_header(sheet, |names| fit(names).saturating_sub(1))?.filter(|_| !rows.reading.no_header);
    named.map_or_else(|| book.first_full_row(sheet), |header| Ok(Some(header)))?.ok_or_else(|| {
        FormatError::new(
            "no header row was found. A benchmark is a table with columns such as question, A, B, … and answer, \
             or the same as JSON or Parquet.",
        )
    })
}

fn warn_of_other_sheets(book: &Book<'_>, rows: &mut Collector<'_>) {
    let holds_questions = |sheet: &&String| {
        let fit = |names: &[String]| usize::from(Columns::new(names, &[]).fault().is_none());
        Some(*sheet) != rows.preview.sheet.as_ref()
            && matches!(book.find_header(Some(sheet), fit), Ok(Some(_)))
    };
    let others: Vec<_> = rows.preview.sheets.iter().take(100).filter(holds_questions).collect();
    if !others.is_empty() && rows.reading.sheet.is_none() {
        rows.warnings.add(format!(
            "one sheet is read at a time, and there are more questions on {}",
            quoted_list(others)
        ));
    }
}

/// A section title, a total or a rule between rows.
fn holds_no_question(cells: &[String], columns: &Columns) -> bool {
    let has_words = |role| columns.of(role).and_then(|at| cells.get(at)).is_some_and(|cell| !is_rule(cell));
    let is_title = columns.of(Role::Stem) == Some(0) && cells.iter().skip(1).all(String::is_empty);
    is_title
        || ![Role::Stem, Role::Options, Role::Option('A'), Role::Option('B'), Role::Answer]
            .into_iter()
            .any(has_words)
}

fn is_rule(cell: &str) -> bool {
    cell.chars().all(|c| matches!(c, '-' | '=' | ' '))
}
