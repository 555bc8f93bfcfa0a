//! Renames that are all taken back unless they are all kept.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{AppError, Result, locate};

enum Step {
    Renamed { from: PathBuf, to: PathBuf },
    MadeFolder(PathBuf),
}

pub struct Moves {
    /// For what is replaced; the caller deletes it.
    bin: PathBuf,
    steps: Vec<Step>,
}

impl Moves {
    pub fn new(bin: &Path) -> Self {
        Self { bin: bin.to_owned(), steps: Vec::new() }
    }

    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        let parent = locate::folder_of(to);
        let missing: Vec<&Path> = parent.ancestors().take_while(|folder| !folder.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(AppError::io(folder))?;
            self.steps.push(Step::MadeFolder(folder.to_owned()));
        }
        fs::rename(from, to).map_err(AppError::io(to))?;
        self.steps.push(Step::Renamed { from: from.to_owned(), to: to.to_owned() });
        Ok(())
    }

    pub fn put_aside(&mut self, path: &Path) -> Result<()> {
        self.rename(path, &self.bin.join(format!("old {}", self.steps.len())))
    }

    pub fn keep(mut self) {
        self.steps.clear();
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
