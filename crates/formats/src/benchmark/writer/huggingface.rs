//! A Hugging Face folder: `metadata.jsonl` beside the media. lmms-eval loads the same rows.

use std::{
    io,
    path::{Component, Path},
};

use clipwright_core::prompt::prompt;
use serde_json::{Map, Value, json};

use super::{
    Document, Entry, Out,
    extras::{Extras, text_of},
    jsonl, write_line,
};

const METADATA: &str = "metadata.jsonl";

fn own_columns(last: &str) -> Vec<&str> {
    [&jsonl::FIELDS[..9], &["prompt", last]].concat()
}

/// Every row has every column, always in one type, which Arrow needs. `last` says where the media is.
pub(super) fn write_rows(
    entries: &[Entry],
    last: &str,
    value: impl Fn(&Entry) -> Value,
    out: Out<'_>,
) -> io::Result<()> {
    let own = own_columns(last);
    let extras = Extras::new(entries, &own, &[]);
    entries.iter().try_for_each(|entry| {
        let [id, stem, options, _, _, category, sub_domain, media, kind, ..] = jsonl::values(entry);
        let mut values = vec![id, stem, options, entry.answer().into(), entry.is_multi_select().into()];
        values.extend([category, sub_domain, media, kind].map(|text| text_of(text).into()));
        values.extend([
            prompt(&entry.stem, entry.option_texts(), entry.is_multi_select()).into(),
            value(entry),
        ]);
        let mut row: Map<_, _> = own.iter().map(|name| (*name).to_owned()).zip(values).collect();
        row.extend(extras.headings().zip(extras.cells(entry).map(Value::from)));
        write_line(out, &row.into())
    })
}

pub(super) fn documents(entries: &[Entry]) -> Vec<Document<'_>> {
    let has_files = entries.iter().any(|entry| !entry.files().is_empty());
    // Where no media is at hand, these are the places to put it.
    let file_name = move |entry: &Entry| {
        let is_inside = Path::new(entry.path())
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let place = Some(entry.path())
            .filter(|path| !has_files && !path.is_empty() && is_inside && !path.contains(':'));
        json!(entry.files().first().map(String::as_str).or(place))
    };
    vec![Document::new(METADATA, move |out| write_rows(entries, "file_name", file_name, out))]
}

/// Whether `datasets` can give the media a column of its own, which holds one kind.
pub(super) fn has_media_column(entries: &[Entry]) -> bool {
    let mut kinds = entries
        .iter()
        .filter(|entry| !entry.files().is_empty())
        .filter_map(|entry| Some(entry.media.as_ref()?.kind));
    kinds.next().is_some_and(|first| kinds.all(|kind| kind == first))
}

/// The YAML at the top of the card, by which `load_dataset` finds the files and their types.
pub fn front_matter(entries: &[Entry]) -> String {
    let mut yaml = format!(
        "---\ntask_categories:\n- multiple-choice\nconfigs:\n- config_name: default\n  data_files:\n  - split: test\n    path:\n    - {METADATA}\n"
    );
    if has_media_column(entries) {
        return yaml + "    - evidence/*\n---\n\n";
    }
    yaml += "dataset_info:\n  features:\n";
    let own = own_columns("file_name");
    for name in own.iter().map(|name| (*name).to_owned()).chain(Extras::new(entries, &own, &[]).headings()) {
        let kind = match name.as_str() {
            "options" => "sequence: string",
            "multi_select" => "dtype: bool",
            _ => "dtype: string",
        };
        yaml += &format!("  - name: {}\n    {kind}\n", yaml_text(&name));
    }
    yaml + "---\n\n"
}

/// In ASCII: YAML's readers refuse some characters that JSON leaves bare, and take others for line ends.
fn yaml_text(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        ' '..='~' if !matches!(c, '"' | '\\') => c.to_string(),
        _ => format!("\\U{:08x}", u32::from(c)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
