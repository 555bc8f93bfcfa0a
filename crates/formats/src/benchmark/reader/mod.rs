//! Reading a benchmark in any layout. Each container gives rows of named cells, and `row` makes them questions.

pub(crate) mod answer;
mod cell;
mod collector;
mod embedded;
mod json;
mod label_studio;
mod options;
mod parquet;
mod row;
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
    pub numbers: Option<Numbers>,
    pub sheet: Option<String>,
    /// The table starts with a question, so its columns are called `column 1` and so on.
    pub no_header: bool,
    /// Of a CircularEval table, takes each question once.
    pub first_rotation_only: bool,
}

/// What an answer that is a number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum Numbers {
    #[serde(rename = "from-0")]
    FromZero,
    #[serde(rename = "from-1")]
    FromOne,
    /// The text of an option.
    Text,
}

/// What a person must settle before any row can be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    Columns(FormatError),
    Numbers(FormatError),
}

impl Doubt {
    pub fn into_error(self) -> FormatError {
        let (Self::Columns(error) | Self::Numbers(error)) = self;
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
    pub sheet: Option<String>,
    pub has_numbers: bool,
    /// How they were read, if that is settled.
    pub numbers: Option<Numbers>,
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
