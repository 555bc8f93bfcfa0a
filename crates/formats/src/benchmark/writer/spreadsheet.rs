//! The rows that CSV and XLSX share.

use super::{
    Caution, Entry,
    extras::{Extras, text_of},
    jsonl, letters,
};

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

fn own_columns(entries: &[Entry]) -> Vec<String> {
    [vec!["id".into(), "question".into()], letters(entries), AFTER_OPTIONS.map(String::from).into()].concat()
}

pub(super) fn header(entries: &[Entry]) -> Vec<String> {
    Extras::after(&own_columns(entries), entries)
}

/// The header, then a row for each entry.
pub(super) fn rows(entries: &[Entry]) -> impl Iterator<Item = Vec<String>> {
    let (options, own) = (letters(entries).len(), own_columns(entries));
    let extras = Extras::new(entries, &own, &[]);
    let header = own.into_iter().chain(extras.headings()).collect();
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

pub(super) fn cautions(entries: &[Entry]) -> Vec<Caution<'_>> {
    let has_empty_option = |entry: &Entry| entry.option_texts().any(|text| text.trim().is_empty());
    vec![Caution::about(entries, "an empty option is lost on the way back", has_empty_option)]
}
