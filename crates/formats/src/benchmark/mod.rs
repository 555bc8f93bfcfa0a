//! Benchmarks: files with one question a row.

pub(crate) mod answer;
mod cells;
pub mod jsonl;
pub mod literal;
pub mod shotbench;
mod table;

use std::collections::HashMap;

use clipwright_core::{
    item::{Evidence, ExtraColumn},
    source::MediaKind,
};

use crate::{FormatError, Read, encoding, error::Warnings};

/// 100,000 items are about 20 MB.
pub const MAX_BYTES: u64 = 512 << 20;
/// What file dialogs offer. The reader itself goes by content.
pub const EXTENSIONS: [&str; 4] = ["tsv", "csv", "jsonl", "ndjson"];

/// A question as files have it. `None` means that the file does not say, so an update leaves that part alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub id: Option<String>,
    pub stem: String,
    pub options: Vec<EntryOption>,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MediaReference {
    pub path: String,
    pub kind: MediaKind,
}

impl Entry {
    fn lettered(&self) -> impl Iterator<Item = (char, &EntryOption)> {
        ('A'..='Z').zip(&self.options)
    }

    fn key_letters(&self) -> Vec<String> {
        self.lettered().filter(|(_, option)| option.key).map(|(letter, _)| letter.to_string()).collect()
    }
}

/// Reads ShotBench's TSV, a plain table or JSON Lines. One bad row refuses the file.
pub fn read(bytes: &[u8]) -> Result<Read<Vec<Entry>>, FormatError> {
    let mut warnings = Warnings::default();
    let text = encoding::decode(bytes, &mut warnings)?;
    let mut rows = if jsonl::recognises(&text) {
        jsonl::read(&text, &mut warnings)?
    } else {
        table::read(&text, &mut warnings)?
    };
    if rows.is_empty() {
        return Err(FormatError::new("the file holds no questions. Check that it is the file you meant."));
    }
    restore_whole_number_ids(&mut rows);
    let mut lines = HashMap::new();
    for (line, entry) in &rows {
        if let Some(id) = &entry.id
            && let Some(first) = lines.insert(id, line)
        {
            return Err(FormatError::at(
                *line,
                format!("the id “{id}” is on line {first} too. Give each question its own."),
            ));
        }
    }
    Ok(warnings.with(rows.into_iter().map(|(_, entry)| entry).collect()))
}

/// pandas writes a column of 1, 2, 3 as 1.0, 2.0, 3.0. Among 1.0, 1.1, 1.2 the point means something.
fn restore_whole_number_ids(rows: &mut [(usize, Entry)]) {
    let is_whole = |id: &String| id.strip_suffix(".0").is_some_and(|digits| digits.parse::<u64>().is_ok());
    if rows.iter().filter_map(|(_, entry)| entry.id.as_ref()).all(is_whole) {
        for id in rows.iter_mut().filter_map(|(_, entry)| entry.id.as_mut()) {
            id.truncate(id.len() - ".0".len());
        }
    }
}

/// The name under which an imported column goes out, given the columns that the format has itself.
fn unclaimed_name(name: &str, claimed: &[&str]) -> String {
    if claimed.iter().any(|own| own.eq_ignore_ascii_case(name)) {
        format!("{name} (imported)")
    } else {
        name.to_owned()
    }
}
