//! The limit for one text, held at the write path so that no way in can miss it.

use clipwright_core::text::excess;
use serde_json::Value;

use crate::{Kind, Result, StoreError, fields::Fields};

/// Only changes are measured, so a record that came with a longer text can still be edited.
pub fn refuse_long_texts(kind: Kind, changes: &Fields) -> Result<()> {
    // These pack many texts into one string.
    if matches!(kind, Kind::Replies | Kind::ReleasePart) {
        return Ok(());
    }
    let too_long = |(field, value): (&String, &Value)| {
        let excess = excess(longest_text(value))?;
        let field = match field.split('/').next()? {
            "stem" => "question".into(),
            "options" => "option".into(),
            name => name.replace('_', " "),
        };
        Some(StoreError::TooLong { kind: kind.name(), field, excess })
    };
    changes.iter().find_map(too_long).map_or(Ok(()), Err)
}

fn longest_text(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(entries) => entries.iter().map(longest_text).max().unwrap_or(0),
        Value::Object(members) => members.values().map(longest_text).max().unwrap_or(0),
        _ => 0,
    }
}
