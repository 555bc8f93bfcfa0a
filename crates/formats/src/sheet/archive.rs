//! The ZIP file around a workbook, measured before anything parses it.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::MAX_BYTES;
use crate::FormatError;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn open(bytes: &[u8]) -> Result<Archive<'_>, FormatError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut stated = 0u64;
    for at in 0..archive.len() {
        stated = stated.saturating_add(archive.by_index_raw(at).map_err(damaged)?.size());
    }
    if stated > MAX_BYTES {
        return Err(too_large());
    }
    // The sizes that an archive states may be untrue.
    for at in 0..archive.len() {
        let part = archive.by_index(at).map_err(damaged)?;
        let size = part.size();
        if io::copy(&mut part.take(size + 1), &mut io::sink()).map_err(damaged)? > size {
            return Err(damaged("a part is larger than it says"));
        }
    }
    Ok(archive)
}

pub fn text_of(archive: &mut Archive<'_>, name: &str) -> Result<Option<String>, FormatError> {
    let Some(at) = archive.index_for_name(name) else { return Ok(None) };
    let mut part = archive.by_index(at).map_err(damaged)?;
    let mut text = String::with_capacity(part.size() as usize);
    part.read_to_string(&mut text).map_err(damaged)?;
    Ok(Some(text))
}

pub fn too_large() -> FormatError {
    FormatError::new(format!(
        "the file unpacks to more than the limit of {} MB. Split it, or check that it is the file you meant.",
        MAX_BYTES >> 20
    ))
}

pub fn damaged(cause: impl std::fmt::Display) -> FormatError {
    FormatError::new(format!("this is not a readable workbook ({cause}). Save it again as XLSX, ODS or CSV."))
}
