//! Renames that are all taken back unless they are all kept.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use super::{Scratch, is_taken};
use crate::{AppError, Result, fs::folder_of};

enum Step {
    Renamed { from: PathBuf, to: PathBuf },
    MadeFolder(PathBuf),
}

pub struct Moves {
    /// Holds what is replaced or discarded, until the end.
    bin: TempDir,
    steps: Vec<Step>,
}

impl Moves {
    pub fn new(scratch: &Scratch) -> Result<Self> {
        let inside = scratch.join("");
        Ok(Self { bin: tempfile::tempdir_in(&inside).map_err(AppError::io(&inside))?, steps: Vec::new() })
    }

    /// To a free name.
    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        let parent = folder_of(to);
        let missing: Vec<&Path> = parent.ancestors().take_while(|folder| !folder.is_dir()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => AppError::InTheWay(folder.to_owned()),
                _ => AppError::io(folder)(error),
            })?;
            self.steps.push(Step::MadeFolder(folder.to_owned()));
        }
        fs::rename(from, to).map_err(AppError::io(to))?;
        self.steps.push(Step::Renamed { from: from.to_owned(), to: to.to_owned() });
        Ok(())
    }

    /// Puts a file in the place of any other. Where the disk has links, the name is never without one of the two.
    pub fn replace(&mut self, from: &Path, to: &Path) -> Result<()> {
        if to.is_dir() {
            return Err(AppError::InTheWay(to.to_owned()));
        }
        let old = self.place_in_bin();
        if fs::hard_link(to, &old).is_err() {
            self.discard(to)?;
            return self.rename(from, to);
        }
        fs::rename(from, to).map_err(AppError::io(to))?;
        self.steps.push(Step::Renamed { from: to.to_owned(), to: old });
        Ok(())
    }

    /// Frees the name, if it is taken.
    pub fn discard(&mut self, path: &Path) -> Result<()> {
        if is_taken(path) {
            let old = self.place_in_bin();
            fs::rename(path, &old).map_err(AppError::io(path))?;
            self.steps.push(Step::Renamed { from: path.to_owned(), to: old });
        }
        Ok(())
    }

    pub fn keep(mut self) {
        self.steps.clear();
    }

    fn place_in_bin(&self) -> PathBuf {
        self.bin.path().join(self.steps.len().to_string())
    }
}

impl Drop for Moves {
    fn drop(&mut self) {
        for step in self.steps.iter().rev() {
            // The error that brought us here is the one to report.
            drop(match step {
                Step::Renamed { from, to } => fs::rename(to, from),
                Step::MadeFolder(folder) => fs::remove_dir(folder),
            });
        }
    }
}
