//! Reading a file of someone else's without being swamped by it.

use std::{fs::File, io::Read as _, path::Path};

use clipwright_formats::{FormatError, Read};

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
