//! A model's run: files with one reply a row, and a judge's verdicts on them.

mod columns;
mod fields;
mod inspect;
mod keys;
pub mod lmms_eval;
mod prompt;
mod records;
mod table;
pub mod verdicts;

use std::io::{self, Cursor};

use clipwright_core::scoring::{Row, circular};

use crate::{FormatError, Read, benchmark::ids, encoding, error::Warnings, sheet};

/// Of a file, and of what it unpacks to.
pub const MAX_BYTES: u64 = sheet::MAX_BYTES;
/// What file dialogs offer. The reader itself goes by content.
pub const EXTENSIONS: [&str; 7] = ["xlsx", "csv", "tsv", "ods", "json", "jsonl", "eval"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunFile {
    pub rows: Vec<Row>,
    pub model: Option<String>,
    /// When it started and ended, in RFC 3339.
    pub period: Option<(String, String)>,
}

/// Reads a table or workbook, lmms-eval's samples, an Inspect log, NExT-QA's JSON, or records in JSON.
pub fn read(bytes: &[u8]) -> Result<Read<RunFile>, FormatError> {
    match read_inspect_log(Cursor::new(bytes))? {
        Some(read) => Ok(read),
        None => finished(by_content(bytes)?.map_or_else(|| table::read(bytes), Ok)?),
    }
}

/// None for anything but an `.eval` archive, which may be of any size.
pub fn read_inspect_log(file: impl io::Read + io::Seek) -> Result<Option<Read<RunFile>>, FormatError> {
    let mut warnings = Warnings::default();
    inspect::read_archive(file, &mut warnings)?.map(|run| finished(warnings.with(run))).transpose()
}

fn finished(mut read: Read<RunFile>) -> Result<Read<RunFile>, FormatError> {
    let rows = &mut read.content.rows;
    if rows.is_empty() {
        return Err(FormatError::new("the file holds no replies. Check that it is the file you meant."));
    }
    let names = rows.iter_mut().flat_map(|row| std::iter::once(&mut row.name).chain(&mut row.rotation_of));
    ids::restore_whole_numbers(names.collect());
    for row in rows.iter_mut().filter(|row| row.rotation_of.as_ref() == Some(&row.name)) {
        row.rotation_of = None;
    }
    circular::find_rotations(rows);
    let is_number =
        |row: &&Row| fields::whole_number(row.text()).is_some() && row.letter_of(row.text()).is_none();
    if rows.iter().filter(is_number).count() * 2 > rows.len() {
        read.warnings.push(
            "most replies are numbers, which could count from 0 or from 1, and are not taken for letters"
                .into(),
        );
    }
    Ok(read)
}

/// None for what can only be a table.
fn by_content(bytes: &[u8]) -> Result<Option<Read<RunFile>>, FormatError> {
    let mut warnings = Warnings::default();
    // Past any byte order mark, and the zeros of UTF-16.
    let mut signs = bytes.iter().filter(|byte| byte.is_ascii_graphic());
    if !matches!(
        (signs.next(), signs.next()),
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{' | b']'))
    ) {
        return Ok(None);
    }
    let values = records::parse(&encoding::decode(bytes, None, &mut warnings)?.normalized())?;
    let run = match &values[..] {
        [(_, log)] if inspect::recognises(log) => inspect::read(log, &mut warnings)?,
        _ => RunFile { rows: records::read(values, &mut warnings)?, ..RunFile::default() },
    };
    Ok(Some(warnings.with(run)))
}
