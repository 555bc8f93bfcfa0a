//! Writing a benchmark. A format is one module, with a [`FormatGuide`], and one line in `formats!`.

mod csv;
mod elan;
mod extras;
mod guide;
mod huggingface;
mod inspect;
mod jsonl;
pub(crate) mod label_studio;
mod lmms_eval;
mod shotbench;
pub(super) mod spreadsheet;
pub mod vlmevalkit;
pub mod worldsense;
mod xlsx;

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::guide::{Caution, EvidenceForm, FormatGuide, MediaLayout, Reader};
use super::Entry;
use crate::delimited;

macro_rules! formats {
    ($($(#[$attribute:meta])* $format:ident: $file:ident,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
        #[serde(rename_all = "kebab-case")]
        #[serde(rename = "ExportFormat")]
        pub enum Format { $($(#[$attribute])* $format),* }

        /// In the order of the enum.
        pub static FORMATS: &[FormatGuide] = &[$($file::GUIDE),*];
    };
}

formats! {
    #[default]
    Jsonl: jsonl,
    Csv: csv,
    Xlsx: xlsx,
    Shotbench: shotbench,
    Worldsense: worldsense,
    Vlmevalkit: vlmevalkit,
    LmmsEval: lmms_eval,
    Inspect: inspect,
    Huggingface: huggingface,
    LabelStudio: label_studio,
    Elan: elan,
}

pub struct Benchmark<'a> {
    /// Of letters, digits and `_`, for files and tasks.
    pub name: &'a str,
    pub entries: &'a [Entry],
    pub is_circular: bool,
    /// WorldSense as VLMEvalKit's table instead of JSON.
    pub as_table: bool,
    /// One of an entry's files, for a format that embeds them.
    pub read_file: &'a dyn Fn(&str) -> io::Result<Vec<u8>>,
}

type Out<'a> = &'a mut dyn Write;
type Writing<'a> = Box<dyn FnOnce(Out<'_>) -> io::Result<()> + 'a>;

/// A file that is still to be written.
pub struct Document<'a> {
    pub name: String,
    pub write: Writing<'a>,
}

impl<'a> Document<'a> {
    fn new(name: impl Into<String>, write: impl FnOnce(Out<'_>) -> io::Result<()> + 'a) -> Self {
        Self { name: name.into(), write: Box::new(write) }
    }

    pub fn of_text(name: impl Into<String>, text: impl AsRef<str> + 'a) -> Self {
        Self::new(name, move |out| out.write_all(text.as_ref().as_bytes()))
    }
}

impl Format {
    pub fn guide(self) -> &'static FormatGuide {
        &FORMATS[self as usize]
    }
}

impl<'a> Benchmark<'a> {
    /// For a format that is one file.
    fn document(
        &'a self,
        extension: &str,
        write: fn(&[Entry], Out<'_>) -> io::Result<()>,
    ) -> Vec<Document<'a>> {
        vec![Document::new(format!("{}.{extension}", self.name), move |out| write(self.entries, out))]
    }
}

fn write_line(out: Out<'_>, value: &Value) -> io::Result<()> {
    // Python's `splitlines` ends a line at these too.
    let mut line = serde_json::to_string(value)?;
    if !line.is_ascii() {
        line =
            line.replace('\u{85}', "\\u0085").replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029");
    }
    line.push('\n');
    out.write_all(line.as_bytes())
}

fn write_row(out: Out<'_>, cells: &[String], separator: char) -> io::Result<()> {
    let mut line = String::new();
    delimited::write_row(&mut line, cells, separator);
    out.write_all(line.as_bytes())
}

/// One column for each option of the longest question.
fn letters(entries: &[Entry]) -> Vec<String> {
    let most = entries.iter().map(|entry| entry.options.len()).max().unwrap_or(0);
    ('A'..='Z').take(most.max(2)).map(String::from).collect()
}

impl Entry {
    fn name(&self) -> String {
        self.id.clone().unwrap_or_default()
    }

    fn answer(&self) -> String {
        self.key_letters().join(",")
    }

    fn is_multi_select(&self) -> bool {
        self.multi_select == Some(true)
    }

    fn path(&self) -> &str {
        self.media.as_ref().map_or("", |media| &media.path)
    }

    fn option_texts(&self) -> impl Iterator<Item = &str> {
        self.options.iter().map(|option| option.text.as_str())
    }

    fn option_cells(&self, columns: usize) -> impl Iterator<Item = String> {
        self.option_texts().chain(std::iter::repeat("")).take(columns).map(String::from)
    }

    /// "A. One."
    fn labelled_options(&self) -> impl Iterator<Item = String> {
        self.lettered().map(|(letter, option)| format!("{letter}. {}", option.text))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_format_finds_its_own_guide_and_name() {
        for guide in super::FORMATS {
            assert_eq!(guide.format.guide().name, serde_json::to_value(guide.format).unwrap());
        }
    }
}
