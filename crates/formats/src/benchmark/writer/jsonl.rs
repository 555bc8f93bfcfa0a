//! Our JSON Lines: one question a line, with everything that a benchmark can say.

use std::io;

use serde_json::{Map, Value, json};

use super::{
    Entry, Format, FormatGuide, MediaLayout, Out, Reader, extras::Extras, guide::ONE_FILE, write_line,
};

pub const GUIDE: FormatGuide = FormatGuide {
    format: Format::Jsonl,
    name: "jsonl",
    title: "JSON Lines",
    about: "One item a line, with its options, keys and labels, and its evidence beside it.",
    extensions: &["jsonl"],
    is_folder: false,
    evidence: ONE_FILE,
    takes_drafts: true,
    reader: Reader::Editor,
    layout: MediaLayout::ByContent,
    cannot_score: |_| None,
    holds_what_it_cannot_score: true,
    would_garble: |_| None,
    rename: |_, _| None,
    cautions: |_| Vec::new(),
    columns: |benchmark| Extras::after(&FIELDS, benchmark.entries),
    documents: |benchmark| benchmark.document("jsonl", write),
    card_header: |_| String::new(),
    usage: |_| {
        "One JSON object a line. `answer` holds the letters of the keys, and times are nanoseconds.".into()
    },
};

pub const FIELDS: [&str; 12] = [
    "id",
    "question",
    "options",
    "answer",
    "multi_select",
    "category",
    "sub_domain",
    "media",
    "media_kind",
    "stream",
    "start_ns",
    "end_ns",
];

fn write(entries: &[Entry], out: Out<'_>) -> io::Result<()> {
    let extras = Extras::new(entries, &FIELDS, &[]);
    entries.iter().try_for_each(|entry| {
        let mut object: Map<_, _> = FIELDS.map(String::from).into_iter().zip(values(entry)).collect();
        extras.add_to(&mut object, entry);
        write_line(out, &object.into())
    })
}

/// One for each of [`FIELDS`].
pub fn values(entry: &Entry) -> [Value; 12] {
    [
        json!(entry.id),
        json!(entry.stem),
        entry.option_texts().collect(),
        json!(entry.key_letters()),
        json!(entry.multi_select),
        json!(entry.category),
        json!(entry.sub_domain),
        json!(entry.media.as_ref().map(|media| &media.path)),
        json!(entry.media.as_ref().map(|media| media.kind)),
        json!(entry.evidence.and_then(|evidence| evidence.stream)),
        json!(entry.evidence.map(|evidence| evidence.span.start_ns)),
        json!(entry.evidence.map(|evidence| evidence.span.end_ns)),
    ]
}
