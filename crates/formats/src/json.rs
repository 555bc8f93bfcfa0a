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

/// Also takes the `NaN` and `Infinity` that Python writes, as null.
pub fn parse_from_python(text: &str) -> Result<Value, FormatError> {
    parse(text).or_else(|error| {
        let (mut mended, mut rest) = (String::new(), text);
        while !rest.is_empty() {
            let (bare, quoted) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
            mended += &bare.replace("-Infinity", "null").replace("Infinity", "null").replace("NaN", "null");
            let length =
                if quoted.is_empty() { 0 } else { parse_first(quoted, 1).map_err(|_| error.clone())?.1 };
            mended += &quoted[..length];
            rest = &quoted[length..];
        }
        parse(&mended)
    })
}

/// An object's member, in whatever letter case.
pub fn member<'a>(object: &'a Value, name: &str) -> &'a Value {
    let alike =
        || object.as_object()?.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    object.get(name).or_else(alike).unwrap_or(&Value::Null)
}
