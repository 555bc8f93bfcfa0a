//! What the name that a person gave an export stands for: a folder, or a file with anything else beside it.

use std::path::{Path, PathBuf};

use super::{
    Guard,
    scratch::{is_scratch, sweep},
};
use crate::{AppError, Result, fs};

pub struct Destination {
    pub path: PathBuf,
    pub(super) is_folder: bool,
    pub(super) guard: Guard,
}

impl Destination {
    pub fn new(given: &Path, is_named_as_file: bool, guard: Guard) -> Result<Self> {
        let is_folder =
            given.is_dir() || given.to_string_lossy().ends_with(std::path::is_separator) || !is_named_as_file;
        let destination = Self { path: fs::absolute(given), is_folder, guard };
        destination.check()?;
        Ok(destination)
    }

    pub(super) fn check(&self) -> Result<()> {
        if !self.path.is_dir() {
            return self.guard.check(&self.path);
        }
        // An export that was killed before the folder existed worked beside it.
        sweep(&fs::folder_of(&self.path));
        let mut inside = self.path.read_dir().map_err(AppError::io(&self.path))?;
        let is_empty = inside.all(|entry| entry.is_ok_and(|entry| is_scratch(&entry)));
        if is_empty || self.guard.is_forced() { Ok(()) } else { Err(AppError::Exists(self.path.clone())) }
    }

    /// The folder that paths in the export count from.
    pub fn media_folder(&self) -> PathBuf {
        if self.is_folder { self.path.clone() } else { fs::folder_of(&self.path) }
    }

    /// Makes it a folder if one file cannot hold this many documents, and says whether that is a change.
    pub fn needs_folder_for(&mut self, documents: usize) -> bool {
        documents > 1 && !std::mem::replace(&mut self.is_folder, true)
    }
}
