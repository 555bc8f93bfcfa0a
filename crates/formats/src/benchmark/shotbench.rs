//! Writing ShotBench's TSV. `table` reads it.

use std::collections::HashSet;

use clipwright_core::source::MediaKind;
use serde_json::Value;

use super::{Entry, literal, unclaimed_name};
use crate::delimited::write_row;

const COLUMNS: [&str; 7] = ["index", "type", "path", "question", "options", "answer", "category"];
/// An item with several files keeps these two cells as they came, among its extra columns.
const MEDIA_COLUMNS: [&str; 2] = ["type", "path"];

/// Text is written exactly, since a harness reads this file, not a spreadsheet.
pub fn write(entries: &[Entry]) -> String {
    let mut seen: HashSet<&str> = MEDIA_COLUMNS.into();
    let names = entries.iter().flat_map(|entry| &entry.extra).map(|column| column.name.as_str());
    let extra: Vec<&str> = names.filter(|name| seen.insert(name)).collect();
    let has_sub_domains =
        entries.iter().any(|entry| entry.sub_domain.as_ref().is_some_and(|text| !text.is_empty()));

    let mut header: Vec<String> = COLUMNS.map(String::from).into();
    header.extend(has_sub_domains.then(|| "sub_domain".into()));
    header.extend(extra.iter().map(|name| unclaimed_name(name, &COLUMNS)));
    let mut out = String::new();
    write_row(&mut out, &header, '\t');
    for entry in entries {
        let mut row = own_cells(entry);
        row.extend(has_sub_domains.then(|| entry.sub_domain.clone().unwrap_or_default()));
        row.extend(extra.iter().map(|name| extra_cell(entry, name).unwrap_or_default()));
        write_row(&mut out, &row, '\t');
    }
    out
}

fn own_cells(entry: &Entry) -> Vec<String> {
    let (kind, path) = entry.media.as_ref().map_or(("[]", "[]".into()), |media| {
        let kind = match media.kind {
            MediaKind::Video => r#"["video"]"#,
            MediaKind::Still => r#"["image"]"#,
            MediaKind::Audio => r#"["audio"]"#,
        };
        (kind, literal::python_list(&media.path))
    });
    let options = entry
        .lettered()
        .map(|(letter, option)| format!(r#""{letter}": {}"#, Value::from(option.text.as_str())));
    vec![
        entry.id.clone().unwrap_or_default(),
        extra_cell(entry, "type").unwrap_or_else(|| kind.into()),
        extra_cell(entry, "path").unwrap_or(path),
        entry.stem.clone(),
        format!("{{{}}}", options.collect::<Vec<_>>().join(", ")),
        entry.key_letters().join(","),
        entry.category.clone().unwrap_or_default(),
    ]
}

fn extra_cell(entry: &Entry, name: &str) -> Option<String> {
    entry.extra.iter().find(|column| column.name == name).map(|column| column.text.clone())
}
