//! CSV, for people. Nothing in it runs as a formula.

use std::io;

use super::{
    Entry, Format, FormatGuide, Out,
    guide::TABLE,
    spreadsheet::{cautions, header, rows},
    write_row,
};
use crate::formula::guarded;

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::Csv,
    name: "csv",
    title: "CSV",
    about: "A plain table. An apostrophe keeps text from running as a formula; Clipwright takes it off again.",
    extensions: &["csv"],
    cautions,
    columns: |benchmark| header(benchmark.entries),
    documents: |benchmark| benchmark.document("csv", write),
    usage: |_| {
        "A cell that a spreadsheet would run as a formula starts with an apostrophe, which is no part of its text.".into()
    },
    ..TABLE
};

fn write(entries: &[Entry], out: Out<'_>) -> io::Result<()> {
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
