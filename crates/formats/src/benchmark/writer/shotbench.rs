//! ShotBench's TSV. Text is written exactly, since a harness reads this file, not a spreadsheet.

use std::io;

use clipwright_core::source::MediaKind;
use serde_json::Value;

use super::{
    Caution, Entry, Format, FormatGuide, MediaLayout, Out, Reader, extras::Extras, guide::TABLE, write_row,
};
use crate::benchmark::literal::python_list;

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::Shotbench,
    name: "shotbench",
    title: "ShotBench",
    about: "The table that ShotBench's and RefineShot's scripts read.",
    extensions: &["tsv"],
    reader: Reader::Program,
    layout: MediaLayout::AsImported,
    cannot_score: |item| item.multi_select.then_some("multi-select, which ShotBench's scorer cannot score"),
    cautions,
    columns: |benchmark| header(benchmark.entries).0,
    documents: |benchmark| benchmark.document("tsv", write),
    usage: |_| "Give the table to ShotBench's scripts. Its paths count from the folder that it is in.".into(),
    ..TABLE
};

const COLUMNS: [&str; 7] = ["index", "type", "path", "question", "options", "answer", "category"];

fn cautions(entries: &[Entry]) -> Vec<Caution<'_>> {
    let has_notes = |entry: &Entry| entry.notes.as_ref().is_some_and(|notes| !notes.is_empty());
    vec![
        Caution::about(entries, "this format has no place for the span of media that is not cut", |entry| {
            entry.evidence.is_some()
        }),
        Caution::about(entries, "this format has no place for notes", has_notes),
    ]
}

fn has_sub_domains(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| entry.sub_domain.as_ref().is_some_and(|text| !text.is_empty()))
}

fn header(entries: &[Entry]) -> (Vec<String>, Extras) {
    let mut header: Vec<String> = COLUMNS.map(String::from).into();
    header.extend(has_sub_domains(entries).then(|| "sub_domain".into()));
    let extras = Extras::new(entries, &header, &["type", "path", "stream", "start_ns", "end_ns", "notes"]);
    header.extend(extras.headings());
    (header, extras)
}

fn write(entries: &[Entry], out: Out<'_>) -> io::Result<()> {
    let (has_sub_domains, (header, extras)) = (has_sub_domains(entries), header(entries));
    write_row(out, &header, '\t')?;
    entries.iter().try_for_each(|entry| {
        let mut row = own_cells(entry);
        row.extend(has_sub_domains.then(|| entry.sub_domain.clone().unwrap_or_default()));
        row.extend(extras.cells(entry));
        write_row(out, &row, '\t')
    })
}

fn own_cells(entry: &Entry) -> Vec<String> {
    let kind = entry.media.as_ref().map_or("[]", |media| match media.kind {
        MediaKind::Video => r#"["video"]"#,
        MediaKind::Still => r#"["image"]"#,
        MediaKind::Audio => r#"["audio"]"#,
    });
    let options = entry
        .lettered()
        .map(|(letter, option)| format!(r#""{letter}": {}"#, Value::from(option.text.as_str())));
    // An item with several files keeps these two cells as they came, among its extra columns.
    let as_it_came = |name: &str| entry.column(name).map(String::from);
    vec![
        entry.name(),
        as_it_came("type").unwrap_or_else(|| kind.into()),
        as_it_came("path").unwrap_or_else(|| python_list(entry.media.iter().map(|media| &media.path))),
        entry.stem.clone(),
        format!("{{{}}}", options.collect::<Vec<_>>().join(", ")),
        entry.answer(),
        entry.category.clone().unwrap_or_default(),
    ]
}
