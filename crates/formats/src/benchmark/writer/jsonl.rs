//! Our JSON Lines: one question a line, with everything that a benchmark can say.

use std::io;

use serde_json::{Map, Value, json};

use super::{Entry, Out, extras::Extras, write_line};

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

pub fn write(entries: &[Entry], out: Out<'_>) -> io::Result<()> {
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
