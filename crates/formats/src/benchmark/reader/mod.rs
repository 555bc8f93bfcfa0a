//! Reading a benchmark in any layout. Each container gives rows of named cells, and `row` makes them questions.

pub(crate) mod answer;
mod by_content;
mod cell;
mod collector;
mod embedded;
pub(crate) mod ids;
mod json;
pub(crate) mod key_column;
mod label_studio;
pub(crate) mod listed;
mod nesting;
mod options;
pub(crate) mod padding;
mod parquet;
pub(crate) mod remarks;
mod row;
mod row_media;
mod settle;
mod span;
mod table;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::collector::Collector;
use super::{Entry, columns::Role};
use crate::{FormatError, sheet::Book};

/// What a person has said about a file. By default everything is guessed.
#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
#[serde(rename = "BenchmarkReading")]
pub struct Reading {
    /// By column name.
    #[specta(type = Vec<(String, String)>)]
    pub columns: Vec<(String, Role)>,
    pub answers: Option<AnswerKind>,
    /// The file has no answers, although a column looks like them.
    pub no_answers: bool,
    /// By default, all that hold questions.
    pub sheet: Option<String>,
    /// The table starts with a question, so its columns are called `column 1` and so on.
    pub no_header: bool,
    /// Of a CircularEval table, takes each rotation as a question of its own.
    pub all_rotations: bool,
}

/// How a column of answers names the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum AnswerKind {
    Letters,
    Text,
    #[serde(rename = "from-0")]
    FromZero,
    #[serde(rename = "from-1")]
    FromOne,
}

impl AnswerKind {
    const ALL: [Self; 4] = [Self::Letters, Self::Text, Self::FromZero, Self::FromOne];

    fn meaning(self) -> &'static str {
        ["a letter", "the text of an option", "counting from 0", "counting from 1"][self as usize]
    }
}

/// What a person must settle before any row can be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    Columns(FormatError),
    /// No column is named like the answers, but one looks like them.
    UnnamedAnswers(FormatError),
    Numbers(FormatError),
    Letters(FormatError),
}

impl Doubt {
    pub fn into_error(self) -> FormatError {
        let (Self::Columns(error)
        | Self::UnnamedAnswers(error)
        | Self::Numbers(error)
        | Self::Letters(error)) = self;
        error
    }

    pub fn error_mut(&mut self) -> &mut FormatError {
        let (Self::Columns(error)
        | Self::UnnamedAnswers(error)
        | Self::Numbers(error)
        | Self::Letters(error)) = self;
        error
    }
}

#[derive(Debug, Default)]
pub struct Parsed {
    pub entries: Vec<Entry>,
    /// In the file's order.
    pub bad_rows: Vec<FormatError>,
    pub doubt: Option<Doubt>,
    pub warnings: Vec<String>,
    /// The media inside the file, by the names that entries give it.
    pub embedded: BTreeMap<String, Vec<u8>>,
    pub preview: Preview,
}

/// The start of a file, and what was made of it.
#[derive(Clone, Debug, Default, Serialize, specta::Type)]
#[serde(rename = "BenchmarkSample")]
pub struct Preview {
    #[specta(type = Vec<(String, String)>)]
    pub columns: Vec<(String, Role)>,
    pub rows: Vec<SampleRow>,
    pub is_table: bool,
    pub sheets: Vec<String>,
    /// The ways to read the answers that would differ.
    pub answer_kinds: Vec<AnswerKind>,
    /// How they were read, if that is settled.
    pub answers: Option<AnswerKind>,
    /// A column that looks like the answers, in a file that names none.
    pub unnamed_answers: Option<String>,
    /// Rows that only rotate the options of another.
    pub rotations: usize,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct SampleRow {
    pub line: usize,
    /// One for each column, shortened.
    pub cells: Vec<String>,
    /// The texts of the options that were taken as keys.
    pub keys: Vec<String>,
    pub problem: Option<String>,
}

/// Fails only for a file of which no row can be read.
pub fn parse(bytes: &[u8], reading: &Reading) -> Result<Parsed, FormatError> {
    let mut rows = Collector::new(reading);
    if bytes.starts_with(b"PAR1") {
        parquet::read(bytes, &mut rows)?;
    } else {
        match Book::open(bytes, &mut rows.warnings)? {
            Book::Text(text) if json::recognises(&text) => json::read(&text, &mut rows)?,
            book => table::read(book, &mut rows)?,
        }
    }
    rows.finish()
}
