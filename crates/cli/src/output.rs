//! What a command has to say, for people or as JSON.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clipwright_core::text::excerpt;
use serde::Serialize;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

const WIDEST_CELL: usize = 72;

pub struct Output {
    json: serde_json::Result<String>,
    text: String,
    warnings: Vec<String>,
    code: u8,
}

impl Output {
    pub fn new(json: &impl Serialize, text: impl Into<String>) -> Self {
        Self { json: serde_json::to_string(json), text: text.into(), warnings: Vec::new(), code: 0 }
    }

    /// For a long list, whose values are made one at a time.
    pub fn list(values: impl Iterator<Item = Value>, text: String) -> Self {
        let values: Vec<_> = values.map(|value| value.to_string()).collect();
        Self { json: Ok(format!("[{}]", values.join(","))), ..Self::new(&(), text) }
    }

    /// For a value with diagnostics in it. Its `warnings` and `failures` are printed as their messages.
    pub fn report(json: &impl Serialize, text: impl Into<String>) -> Self {
        let worded = serde_json::to_value(json).map(|mut value| {
            word_diagnostics(&mut value);
            value.to_string()
        });
        Self { json: worded, ..Self::new(&(), text) }
    }

    /// These go to standard error, so that they are seen when the output is piped.
    pub fn warnings(self, warnings: &[impl ToString]) -> Self {
        Self { warnings: warnings.iter().map(ToString::to_string).collect(), ..self }
    }

    pub fn findings(self, any: bool) -> Self {
        Self { code: u8::from(any), ..self }
    }

    /// For a command that reports on several inputs, when all of them were bad.
    pub fn refused(self) -> Self {
        Self { code: 2, ..self }
    }

    pub fn print(self, as_json: bool) -> ExitCode {
        for warning in &self.warnings {
            eprintln!("{}: {}", if self.code == 2 { "error" } else { "warning" }, harmless(warning));
        }
        let text = if as_json { self.json.map_err(io::Error::from) } else { Ok(harmless(&self.text)) };
        match text.and_then(|text| writeln!(io::stdout().lock(), "{}", text.trim_end())) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                refuse(&format!("cannot print the result: {error}"))
            }
            _ => self.code.into(),
        }
    }
}

fn word_diagnostics(value: &mut Value) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(word_diagnostics),
        Value::Object(fields) => {
            for (name, value) in fields {
                match value {
                    Value::Array(lines) if name == "warnings" || name == "failures" => {
                        let diagnostics = lines.iter_mut().filter(|line| line.is_object());
                        diagnostics.for_each(|line| *line = line["message"].take());
                    }
                    other => word_diagnostics(other),
                }
            }
        }
        _ => {}
    }
}

pub fn warn(message: &str) {
    eprintln!("warning: {}", harmless(message));
}

pub fn refuse(message: &str) -> ExitCode {
    eprintln!("error: {}", harmless(message));
    2.into()
}

pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = std::iter::once(header.map(String::from)).chain(rows);
    // Nothing lines up after the last column, so it is never cut.
    let fitted = |row: [String; N]| {
        std::array::from_fn(|at| excerpt(&row[at], if at + 1 < N { WIDEST_CELL } else { usize::MAX }))
    };
    let rows: Vec<[String; N]> = rows.map(fitted).collect();
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let padded = row.iter().zip(widths).map(|(cell, width)| {
            format!("{cell}{}  ", " ".repeat(width.min(2 * WIDEST_CELL).saturating_sub(cell.width())))
        });
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// People's text must not steer the terminal.
fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}
