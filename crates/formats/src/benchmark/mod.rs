//! Benchmarks: files with one question a row.

pub mod columns;
pub mod literal;
mod reader;
pub mod writer;

use clipwright_core::{
    item::{Evidence, ExtraColumn},
    source::MediaKind,
    time::Nanos,
};

pub use self::reader::{AnswerKind, Doubt, Parsed, Preview, Reading, SampleRow, parse};
pub(crate) use self::reader::{answer, ids, key_column, listed, padding, remarks};
pub use crate::sheet::MAX_BYTES;
use crate::{FormatError, Read};

/// What file dialogs offer. The reader itself goes by content.
pub const EXTENSIONS: [&str; 9] = ["tsv", "csv", "xlsx", "xlsm", "ods", "jsonl", "ndjson", "json", "parquet"];

/// The extra column that lists a question's media files, where it names several.
pub const ALL_MEDIA: &str = "all_media";

/// A question as files have it. `None` means that the file does not say, so an update leaves that part alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub id: Option<String>,
    pub stem: String,
    pub options: Vec<EntryOption>,
    /// As a test split does. An update leaves the item's keys alone.
    pub withholds_answer: bool,
    pub multi_select: Option<bool>,
    pub category: Option<String>,
    pub sub_domain: Option<String>,
    pub media: Option<MediaReference>,
    pub evidence: Option<Evidence>,
    pub notes: Option<String>,
    pub extra: Vec<ExtraColumn>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntryOption {
    pub text: String,
    pub key: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MediaReference {
    pub path: String,
    pub kind: MediaKind,
    /// What comes with the benchmark itself: files embedded in it, or written beside it. `path` is the first.
    pub files: Vec<String>,
    pub length_ns: Option<Nanos>,
}

impl Entry {
    fn lettered(&self) -> impl Iterator<Item = (char, &EntryOption)> {
        ('A'..='Z').zip(&self.options)
    }

    fn key_letters(&self) -> Vec<String> {
        self.lettered().filter(|(_, option)| option.key).map(|(letter, _)| letter.to_string()).collect()
    }

    pub fn column(&self, name: &str) -> Option<&str> {
        self.extra.iter().find(|column| column.name == name).map(|column| column.text.as_str())
    }

    pub fn files(&self) -> &[String] {
        self.media.as_ref().map_or(&[], |media| &media.files)
    }
}

/// A file that needs no questions asked. One bad row refuses it.
pub fn read(bytes: &[u8]) -> Result<Read<Vec<Entry>>, FormatError> {
    let Parsed { entries, bad_rows, doubt, warnings, .. } = parse(bytes, &Reading::default())?;
    match doubt.map(Doubt::into_error).or(bad_rows.into_iter().next()) {
        Some(error) => Err(error),
        None => Ok(Read { content: entries, warnings }),
    }
}
