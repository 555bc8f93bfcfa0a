//! CSV and XLSX, for people. Nothing in them runs as a formula.

use std::io;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};

use super::{
    Entry, Out,
    extras::{Extras, text_of},
    jsonl, letters, write_row,
};
use crate::formula::guarded;

const AFTER_OPTIONS: [&str; 9] = [
    "answer",
    "category",
    "sub_domain",
    "multi_select",
    "media",
    "media_kind",
    "stream",
    "start_ns",
    "end_ns",
];
/// What a cell of Excel's holds, in UTF-16 units.
pub const LONGEST_CELL: usize = 32_767;

/// The header, then a row for each entry.
fn rows(entries: &[Entry]) -> impl Iterator<Item = Vec<String>> {
    let letters = letters(entries);
    let options = letters.len();
    let mut header =
        [vec!["id".into(), "question".into()], letters, AFTER_OPTIONS.map(String::from).into()].concat();
    let extras = Extras::new(entries, &header, &[]);
    header.extend(extras.headings());
    let row = move |entry: &Entry| {
        let [id, stem, _, _, multi_select, category, sub_domain, rest @ ..] = jsonl::values(entry);
        let mut row = vec![text_of(id), text_of(stem)];
        row.extend(entry.option_cells(options));
        row.push(entry.answer());
        row.extend([category, sub_domain, multi_select].into_iter().chain(rest).map(text_of));
        row.extend(extras.cells(entry));
        row
    };
    std::iter::once(header).chain(entries.iter().map(row))
}

/// Whether a table has these names because we wrote it. Only there does a leading apostrophe mean nothing.
pub fn is_ours(header: &[String]) -> bool {
    ["id", "A", "multi_select", "media_kind"].iter().all(|name| header.iter().any(|own| own == name))
}

pub fn write_csv(entries: &[Entry], out: Out<'_>) -> io::Result<()> {
    let mut text = Vec::new();
    for row in rows(entries) {
        let row: Vec<_> = row.iter().map(|cell| guarded(cell)).collect();
        write_row(&mut text, &row, ',')?;
    }
    // Without the mark Excel reads UTF-8 in the computer's own code page.
    if !text.is_ascii() {
        out.write_all("\u{feff}".as_bytes())?;
    }
    out.write_all(&text)
}

pub fn write_xlsx(entries: &[Entry], out: Out<'_>) -> io::Result<()> {
    out.write_all(&workbook(entries).map_err(io::Error::other)?)
}

fn workbook(entries: &[Entry]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // So that the same items give the same bytes.
    workbook
        .set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    workbook.set_zip_compression_level(2);
    // Formatted as text, a cell that someone edits stays text too.
    let text = Format::new().set_num_format("@");
    let heading = text.clone().set_bold();
    let sheet = workbook.add_worksheet_with_constant_memory()?;
    sheet.set_name("Questions")?.set_freeze_panes(1, 0)?;
    for (row, cells) in (0..).zip(rows(entries)) {
        for (column, cell) in (0..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            if row == 0 {
                let width = match cell.len() {
                    _ if cell == "question" => 60,
                    1 => 28,
                    _ => 14,
                };
                sheet.set_column_width(column, width)?.set_column_format(column, &text)?;
            }
            sheet.write_string_with_format(row, column, cell, if row == 0 { &heading } else { &text })?;
        }
    }
    workbook.save_to_buffer()
}
