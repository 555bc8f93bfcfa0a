//! JSON text to a value, with errors that point at a line.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize,
    de::{MapAccess, Visitor},
};
use serde_json::{Deserializer, Value, value::RawValue};

use crate::FormatError;

/// As serde_json has it.
const DEEPEST: usize = 128;

pub fn parse(text: &str) -> Result<Value, FormatError> {
    serde_json::from_str(text).map_err(|error| explain(&error, 1))
}

/// The value that `text` starts with, and its length. `line` is where `text` is in its file.
pub fn parse_first<'a, T: Deserialize<'a>>(text: &'a str, line: usize) -> Result<(T, usize), FormatError> {
    let mut values = Deserializer::from_str(text).into_iter();
    let value = values.next().transpose().map_err(|error| explain(&error, line))?;
    Ok((
        value.ok_or_else(|| FormatError::at(line, "the JSON is cut short. Get all of it."))?,
        values.byte_offset(),
    ))
}

fn explain(error: &serde_json::Error, first_line: usize) -> FormatError {
    let described = error.to_string();
    let cause = described.split(" at line ").next().unwrap_or_default();
    let message =
        format!("this is not valid JSON ({cause}, column {}). Mend it and try again.", error.column());
    FormatError::at(first_line + error.line().saturating_sub(1), message)
}

/// Also takes what [`mended`] does.
pub fn parse_from_python(text: &str) -> Result<Value, FormatError> {
    parse(text).or_else(|_| parse(&mended(text)?))
}

/// With null for the `NaN` and `Infinity` that Python writes, and without the commas that people leave before a
/// closing bracket. Every line stays where it is. Refuses what is nested too deeply.
pub fn mended(text: &str) -> Result<Cow<'_, str>, FormatError> {
    let bytes = text.as_bytes();
    let (mut mended, mut copied) = (String::new(), 0);
    let (mut at, mut depth, mut in_text) = (0, 0usize, false);
    while let Some(&byte) = bytes.get(at) {
        let mut replacement = None;
        match byte {
            // So that one broken line does not turn the rest inside out.
            b'\n' => in_text = false,
            b'\\' if in_text => at += 1,
            b'"' => in_text = !in_text,
            _ if in_text => {}
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' if matches!(bytes[at + 1..].trim_ascii_start(), [b']' | b'}', ..]) => {
                replacement = Some((1, " "))
            }
            b'N' | b'I' | b'-' => {
                let word =
                    ["NaN", "Infinity", "-Infinity"].into_iter().find(|word| text[at..].starts_with(word));
                replacement = word.map(|word| (word.len(), "null"));
            }
            _ => {}
        }
        if depth > DEEPEST {
            let line = 1 + text[..at].matches('\n').count();
            let message = format!(
                "this JSON is nested past the limit of {DEEPEST} levels. Check that it is the file you meant."
            );
            return Err(FormatError::at(line, message));
        }
        at += 1;
        if let Some((length, by)) = replacement {
            mended.extend([&text[copied..at - 1], by]);
            at += length - 1;
            copied = at;
        }
    }
    Ok(if copied == 0 { text.into() } else { (mended + &text[copied..]).into() })
}

/// An object's members in order, unparsed, with any repeated names.
pub struct Members<'a>(pub Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(member) = object.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// An object's member, in whatever letter case.
pub fn member<'a>(object: &'a Value, name: &str) -> &'a Value {
    let alike =
        || object.as_object()?.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    object.get(name).or_else(alike).unwrap_or(&Value::Null)
}
