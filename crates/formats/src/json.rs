//! JSON text to a value, with errors that point at a line. Nesting is limited to serde_json's 128 levels.

use serde_json::{Deserializer, Value};

use crate::FormatError;

pub fn parse(text: &str) -> Result<Value, FormatError> {
    serde_json::from_str(text).map_err(|error| explain(&error, 1))
}

/// The value that `text` starts with, and its length. `line` is where `text` is in its file.
pub fn parse_first(text: &str, line: usize) -> Result<(Value, usize), FormatError> {
    let mut values = Deserializer::from_str(text).into_iter();
    let value = values.next().transpose().map_err(|error| explain(&error, line))?;
    Ok((value.unwrap_or_default(), values.byte_offset()))
}

fn explain(error: &serde_json::Error, first_line: usize) -> FormatError {
    let described = error.to_string();
    let cause = described.split(" at line ").next().unwrap_or_default();
    let message =
        format!("this is not valid JSON ({cause}, column {}). Mend it and try again.", error.column());
    FormatError::at(first_line + error.line().saturating_sub(1), message)
}
