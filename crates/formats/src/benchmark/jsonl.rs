//! Our JSON Lines: one question a line, with everything that a benchmark can say. docs/formats.md has the fields.

use serde_json::{Map, Value, json};

use super::{Entry, cells::Columns, unclaimed_name};
use crate::{FormatError, error::Warnings, json};

const FIELDS: [&str; 13] = [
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
    "notes",
];

pub(super) fn recognises(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
}

/// Also reads the same objects as one JSON array, or each spread over several lines.
pub(super) fn read(text: &str, warnings: &mut Warnings) -> Result<Vec<(usize, Entry)>, FormatError> {
    let in_array = text.trim_start().starts_with('[');
    let mut rest = if in_array { text.trim_start()[1..].trim_end().strip_suffix(']') } else { Some(text) }
        .ok_or_else(|| {
            FormatError::new("the JSON array never closes, so the file may be cut short. Get all of it.")
        })?;
    let mut line = 1 + if in_array { text[..text.find('[').unwrap_or(0)].matches('\n').count() } else { 0 };
    let mut entries = Vec::new();
    let mut columns = Columns::new(Vec::new());
    loop {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        line += rest[..rest.len() - start.len()].matches('\n').count();
        if start.is_empty() {
            return Ok(entries);
        }
        let (value, length) = json::parse_first(start, line)?;
        let Value::Object(object) = value else {
            return Err(FormatError::at(line, "this is not a JSON object. Write one {…} for each question."));
        };
        if object.is_empty() || !object.keys().eq(columns.names()) {
            columns = Columns::new(object.keys().cloned().collect());
            columns.verify(line)?;
        }
        entries.push((line, columns.entry(line, &object.into_values().collect::<Vec<_>>(), warnings)?));
        line += start[..length].matches('\n').count();
        rest = &start[length..];
    }
}

pub fn write(entries: &[Entry]) -> String {
    entries.iter().map(|entry| format!("{}\n", object(entry))).collect()
}

fn object(entry: &Entry) -> Value {
    let values = [
        json!(entry.id),
        json!(entry.stem),
        entry.options.iter().map(|option| option.text.as_str()).collect(),
        json!(entry.key_letters()),
        json!(entry.multi_select),
        json!(entry.category),
        json!(entry.sub_domain),
        json!(entry.media.as_ref().map(|media| &media.path)),
        json!(entry.media.as_ref().map(|media| media.kind)),
        json!(entry.evidence.and_then(|evidence| evidence.stream)),
        json!(entry.evidence.map(|evidence| evidence.span.start_ns)),
        json!(entry.evidence.map(|evidence| evidence.span.end_ns)),
        json!(entry.notes),
    ];
    let mut object: Map<_, _> = FIELDS.map(String::from).into_iter().zip(values).collect();
    if entry.notes.is_none() {
        object.shift_remove("notes");
    }
    for column in &entry.extra {
        let typed = column.is_json.then(|| serde_json::from_str(&column.text).ok()).flatten();
        object.insert(
            unclaimed_name(&column.name, &FIELDS),
            typed.unwrap_or_else(|| column.text.as_str().into()),
        );
    }
    object.into()
}
