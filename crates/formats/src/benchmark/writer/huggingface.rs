//! A Hugging Face folder: `metadata.jsonl` beside the media. lmms-eval loads the same rows.

use std::{
    io,
    path::{Component, Path},
};

use clipwright_core::prompt::prompt;
use serde_json::{Map, Value, json};

use super::{
    Caution, Document, Entry,
    EvidenceForm::{self, Clip, Picture, Sound, Subtitled},
    Format, FormatGuide, Out,
    extras::{Extras, text_of},
    guide::HARNESS,
    jsonl, write_line,
};

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::Huggingface,
    name: "huggingface",
    title: "Hugging Face",
    about: "A folder that load_dataset reads and the Hub takes as it is.",
    evidence: &[Clip, Picture, Sound, Subtitled, EvidenceForm::None],
    cautions,
    columns: |benchmark| Extras::after(&own_columns("file_name"), benchmark.entries),
    documents: |benchmark| documents(benchmark.entries),
    card_header: front_matter,
    usage: |_| {
        "    from datasets import load_dataset\n    questions = load_dataset(\"PATH_OF_THIS_FOLDER\", split=\"test\")".into()
    },
    ..HARNESS
};

const METADATA: &str = "metadata.jsonl";

pub(super) fn own_columns(last: &str) -> Vec<&str> {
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

fn cautions(entries: &[Entry]) -> Vec<Caution<'_>> {
    let is_mixed = !has_media_column(entries);
    let what = "the media is of several kinds, so datasets gives its paths and does not decode it";
    vec![Caution::about(entries, what, |entry| is_mixed && !entry.files().is_empty())]
}

fn documents(entries: &[Entry]) -> Vec<Document<'_>> {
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
fn has_media_column(entries: &[Entry]) -> bool {
    let mut kinds = entries
        .iter()
        .filter(|entry| !entry.files().is_empty())
        .filter_map(|entry| Some(entry.media.as_ref()?.kind));
    kinds.next().is_some_and(|first| kinds.all(|kind| kind == first))
}

/// The YAML at the top of the card, by which `load_dataset` finds the files and their types.
fn front_matter(entries: &[Entry]) -> String {
    let mut yaml = format!(
        "---\ntask_categories:\n- multiple-choice\nconfigs:\n- config_name: default\n  data_files:\n  - split: test\n    path:\n    - {METADATA}\n"
    );
    if has_media_column(entries) {
        return yaml + "    - evidence/**\n---\n\n";
    }
    yaml += "dataset_info:\n  features:\n";
    for name in Extras::after(&own_columns("file_name"), entries) {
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
