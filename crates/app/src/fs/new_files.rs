//! Adding files to a folder, and taking them away again unless the work that they belong to succeeds.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Scratch, is_taken, moves::Moves};
use crate::{AppError, Result};

pub struct NewFiles {
    folder: PathBuf,
    /// From the first file on. The moves are taken back into the scratch folder, so they come first.
    work: Option<(Moves, Scratch)>,
}

impl NewFiles {
    /// The folder is made when a file needs it.
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), work: None }
    }

    /// Replaces nothing. A file that has these bytes already will do.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        if is_taken(&path) {
            let is_same = path.metadata().is_ok_and(|there| there.len() == bytes.len() as u64)
                && fs::read(&path).is_ok_and(|there| there == bytes);
            return if is_same { Ok(()) } else { Err(AppError::NameTaken(path)) };
        }
        let (moves, scratch) = match &mut self.work {
            Some(work) => work,
            none => {
                let scratch = Scratch::near(&self.folder)?;
                none.insert((Moves::new(&scratch)?, scratch))
            }
        };
        let made = scratch.join("new");
        fs::write(&made, bytes).map_err(AppError::io(&path))?;
        moves.rename(&made, &path)
    }

    pub fn keep(self) {
        if let Some((moves, _scratch)) = self.work {
            moves.keep();
        }
    }
}
