//! Questions in a table: CSV, TSV or a workbook.

use clipwright_core::text::quoted_list;
use serde_json::Value;

use super::{Doubt, by_content, collector::Collector};
use crate::{
    FormatError,
    benchmark::{
        columns::{Columns, Role},
        writer::spreadsheet,
    },
    formula::unguarded,
    sheet::{Book, Header, Row},
};

/// More than these are not searched for questions.
const MOST_SHEETS: usize = 200;

pub fn read(mut book: Book<'_>, rows: &mut Collector<'_>) -> Result<(), FormatError> {
    let best = find_header(&book, rows)?;
    let (sheets, best_sheet) = (book.sheet_names(), book.sheet_of(&best));
    let takes_all = rows.reading.sheet.is_none() && !rows.reading.no_header;
    let mut tables = Vec::new();
    let mut passed_over = Vec::new();
    for (at, sheet) in sheets.iter().enumerate() {
        let other = || header_of_questions(&book, sheet, rows).filter(|_| takes_all && at < MOST_SHEETS);
        match (Some(sheet) == best_sheet.as_ref()).then(|| best.clone()).or_else(other) {
            Some(header) => tables.push((Some(sheet.as_str()), header)),
            None => passed_over.push(sheet),
        }
    }
    if tables.is_empty() {
        tables.push((None, best));
    }
    rows.preview.is_table = true;
    let has_several = tables.len() > 1;
    if has_several {
        rows.warnings.add(format!(
            "questions were read from the sheets {}",
            quoted_list(tables.iter().filter_map(|(sheet, _)| *sheet))
        ));
    }
    if !passed_over.is_empty() && rows.reading.sheet.is_none() {
        let names = quoted_list(passed_over.iter().take(MOST_SHEETS));
        rows.warnings
            .add(format!("passed over {names}, where no header with a question and options was found"));
    }
    for (sheet, header) in tables {
        rows.sheet = sheet.filter(|_| has_several).map(Into::into);
        read_table(&mut book, header, rows)?;
    }
    rows.preview.sheets = sheets;
    Ok(())
}

fn read_table(book: &mut Book<'_>, mut header: Header, rows: &mut Collector<'_>) -> Result<(), FormatError> {
    if rows.reading.no_header {
        header.row = Row { line: header.row.line - 1, cells: vec![String::new(); header.row.cells.len()] };
    }
    let is_text = matches!(book, Book::Text(_));
    let mut table = book.take_rows_under(&header);
    let first: Vec<_> = table.by_ref().take(by_content::ROWS).collect();
    let mut columns = Columns::new(&header.row.cells, &rows.reading.columns);
    let sample =
        first.iter().flatten().map(|row| Vec::from_iter(row.cells.iter().map(|cell| cell.as_str().into())));
    let sample: Vec<Vec<Value>> = sample.collect();
    by_content::correct(&mut columns, &sample.iter().map(Vec::as_slice).collect::<Vec<_>>());
    if let Some(fault) = columns.fault() {
        let on_sheet = rows.sheet.as_ref().map(|sheet| format!("on “{sheet}”, ")).unwrap_or_default();
        rows.doubt.get_or_insert(Doubt::Columns(FormatError::at(header.row.line.max(1), on_sheet + &fault)));
    }

    // A text file's quotation marks say where spaces count. In a workbook they count only if we wrote them.
    let tidy = match (is_text, spreadsheet::is_ours(&header.row.cells)) {
        (true, true) => |cell: String| unguarded(&cell).to_owned(),
        (false, false) => |cell: String| cell.trim().to_owned(),
        (true, false) => crate::benchmark::writer::vlmevalkit::as_it_was,
        (false, true) => |cell| cell,
    };
    for row in first.into_iter().chain(table) {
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
        } else if spills || Some(found) <= columns.of(Role::Answer).or(columns.of(Role::Option('B'))) {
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

fn header_of_questions(book: &Book<'_>, sheet: &str, rows: &Collector<'_>) -> Option<Header> {
    let fit = |names: &[String]| {
        let columns = Columns::new(names, &rows.reading.columns);
        usize::from(columns.has(Role::Stem) && columns.has_options())
    };
    book.find_header(Some(sheet), fit).ok().flatten()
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
