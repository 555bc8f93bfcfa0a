//! What one cell holds, whether it came typed, from JSON, or as text.

use std::borrow::Cow;

use serde_json::Value;

use crate::benchmark::literal;

pub fn plain(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Null => "".into(),
        other => other.to_string().into(),
    }
}

/// Of all the text in it.
pub fn bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(entries) => entries.iter().map(bytes).sum(),
        Value::Object(members) => members.iter().map(|(name, value)| name.len() + bytes(value)).sum(),
        _ => 1,
    }
}

/// With a list or dictionary that was written into the text taken out of it.
pub fn unwrapped(value: &Value) -> Cow<'_, Value> {
    value.as_str().and_then(literal::parse).map_or(Cow::Borrowed(value), Cow::Owned)
}

/// A list, a list written into a cell, or a lone value.
pub fn list(value: &Value) -> Vec<String> {
    let value = unwrapped(value);
    let values = value.as_array().map_or(std::slice::from_ref(&*value), Vec::as_slice);
    values.iter().map(plain).filter(|text| !text.trim().is_empty()).map(Cow::into_owned).collect()
}
