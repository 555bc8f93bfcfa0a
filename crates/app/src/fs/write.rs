//! Writing or removing one thing, whole or not at all.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use clipwright_core::paths::of_any_length;
use tempfile::TempPath;

use super::{Guard, Scratch, moves::Moves};
use crate::{AppError, Result};

pub fn write(path: &Path, bytes: &[u8], guard: &Guard) -> Result<()> {
    write_with(path, guard, |scratch| fs::write(scratch, bytes).map_err(AppError::io(path)))
}

/// `make` gets a free path to write the file at. It is not called if the guard refuses.
pub fn write_with<T>(path: &Path, guard: &Guard, make: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    guard.check(path)?;
    let scratch = Scratch::beside(path)?;
    let made = scratch.join("new");
    let outcome = make(&made)?;
    // Making it may have taken minutes.
    guard.check(path)?;
    let place = || {
        sync(&made)?;
        let (made, path) = (TempPath::try_from_path(of_any_length(&made))?, of_any_length(path));
        let placed = if guard.is_forced() { made.persist(path) } else { made.persist_noclobber(path) };
        placed.map_err(|failure| failure.error)
    };
    place().map_err(AppError::io(path))?;
    Ok(outcome)
}

/// Puts a finished file or folder in the place of `target`, which the caller has found to be its to replace.
pub fn replace(made: &Path, target: &Path, scratch: &Scratch, guard: &Guard) -> Result<()> {
    guard.protect(target)?;
    sync(made).map_err(AppError::io(target))?;
    let mut moves = Moves::new(scratch)?;
    if made.is_dir() {
        moves.discard(target)?;
    }
    moves.replace(made, target)?;
    moves.keep();
    Ok(())
}

/// Removes a file or folder that the caller has found to be its own.
pub fn remove(path: &Path, scratch: &Scratch, guard: &Guard) -> Result<()> {
    guard.protect(path)?;
    let mut moves = Moves::new(scratch)?;
    moves.discard(path)?;
    moves.keep();
    Ok(())
}

/// With any that are missing above it.
pub fn make_folder(path: &Path) -> Result<()> {
    if path.exists() && !path.is_dir() {
        return Err(AppError::NotAFolder(path.to_owned()));
    }
    fs::create_dir_all(path).map_err(AppError::io(path))
}

fn sync(made: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(made) {
        let entry = entry?;
        if entry.file_type().is_file() {
            File::options().write(true).open(entry.path())?.sync_all()?;
        }
    }
    Ok(())
}
