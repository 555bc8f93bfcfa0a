//! An Excel workbook, for people. Every cell is text, so nothing in it runs as a formula.

use std::io;

use clipwright_core::item::Item;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use super::{
    Entry, Format, FormatGuide, Out,
    guide::TABLE,
    spreadsheet::{cautions, header, rows},
};

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::Xlsx,
    name: "xlsx",
    title: "Excel workbook",
    about: "For editing in a spreadsheet and importing again. Every cell is text, so 007 stays 007.",
    extensions: &["xlsx"],
    would_garble,
    cautions,
    columns: |benchmark| header(benchmark.entries),
    documents: |benchmark| benchmark.document("xlsx", write),
    usage: |_| {
        "Every cell is text. `answer` holds the letters of the keys, and times are nanoseconds.".into()
    },
    ..TABLE
};

/// What a cell of Excel's holds, in UTF-16 units.
const LONGEST_CELL: usize = 32_767;

fn would_garble(item: &Item) -> Option<&'static str> {
    let mut texts = item.options.iter().map(|option| &option.text).chain([&item.stem]);
    texts
        .any(|text| text.len() > LONGEST_CELL && text.encode_utf16().count() > LONGEST_CELL)
        .then_some("A text is longer than a workbook's cell can be. Shorten it, or choose another format.")
}

fn write(entries: &[Entry], out: Out<'_>) -> io::Result<()> {
    out.write_all(&workbook(entries).map_err(io::Error::other)?)
}

fn workbook(entries: &[Entry]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // So that the same items give the same bytes.
    workbook
        .set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    workbook.set_zip_compression_level(2);
    // Formatted as text, a cell that someone edits stays text too.
    let text = rust_xlsxwriter::Format::new().set_num_format("@");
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
