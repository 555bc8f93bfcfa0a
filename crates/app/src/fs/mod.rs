//! Reading people's files within a limit, and writing files whole or not at all.

mod checksum_line;
mod moves;
mod staged_output;

use std::{
    fs::File,
    io::{Read as _, Write},
    path::Path,
};

use clipwright_formats::{FormatError, Read};
use clipwright_store::{is_project, scratch_beside};

pub use self::staged_output::{Destination, StagedOutput};
use crate::{AppError, Result};

pub fn read<T>(
    path: &Path,
    limit: u64,
    reader: impl Fn(&[u8]) -> Result<Read<T>, FormatError>,
) -> Result<Read<T>> {
    let too_large = || AppError::TooLarge { path: path.to_owned(), limit };
    let file = File::open(path).map_err(AppError::io(path))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > limit) {
        return Err(too_large());
    }
    // A pipe has no size to ask for.
    let mut bytes = Vec::new();
    if file.take(limit + 1).read_to_end(&mut bytes).map_err(AppError::io(path))? as u64 > limit {
        return Err(too_large());
    }
    reader(&bytes).map_err(|source| AppError::Format { path: path.to_owned(), source })
}

/// Never replaces a project, whatever `replace` says.
pub fn write(path: &Path, bytes: &[u8], replace: bool) -> Result<()> {
    if is_project(path) {
        return Err(AppError::WouldReplaceProject(path.to_owned()));
    }
    let write = || {
        let mut scratch = scratch_beside(path)?;
        scratch.write_all(bytes)?;
        scratch.as_file().sync_all()?;
        let placed = if replace { scratch.persist(path) } else { scratch.persist_noclobber(path) };
        placed.map(drop).map_err(|failure| failure.error)
    };
    write().map_err(AppError::io(path))
}

/// For labels and lists.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
