//! Carrying on when another program moves, deletes or replaces the open project's file.

use std::path::{Path, PathBuf};

use clipwright_store::{Fate, Store};
use serde::Serialize;

use crate::{EXTENSION, Project, Result, fs};

/// Why nothing can be saved to the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum FileTrouble {
    ReadOnly,
    Gone,
}

#[derive(Default)]
pub(crate) struct Upkeep {
    is_gone: bool,
    replacement: Option<Replacement>,
}

/// The project is now another file's, so nothing that was read before holds.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Replacement {
    /// Absent if the new file has all the work that the old one had.
    pub warning: Option<String>,
}

impl Project {
    /// For whoever keeps a project open for long: call it before each use.
    pub fn follow_file(&mut self) -> Result<()> {
        let fate = self.store.fate()?;
        let successor = (fate == Fate::Replaced).then(|| Store::open(self.path()).ok()).flatten();
        self.upkeep.is_gone = matches!(fate, Fate::Gone | Fate::Replaced) && successor.is_none();
        let name = fs::name_of(self.path());
        let warning = match successor {
            Some(mut successor) => {
                let kept = match successor.has_all_seen_by(&self.store)? {
                    true => None,
                    false => Some(self.keep_beside()?),
                };
                successor.fate()?;
                self.store = successor;
                kept.map(|kept| {
                    format!("Another program replaced {name}. What it held is now in “{kept}”: merge that to have both.")
                })
            }
            None if fate == Fate::Overwritten => Some(format!(
                "Another program wrote over {name}. What it held before is under Backups, but for the last minutes."
            )),
            None => return Ok(()),
        };
        self.forget_reads()?;
        self.upkeep.replacement = Some(Replacement { warning });
        Ok(())
    }

    /// Given once for each time that the file was replaced.
    pub fn take_replacement(&mut self) -> Option<Replacement> {
        self.upkeep.replacement.take()
    }

    pub(crate) fn file_trouble(&self) -> Option<FileTrouble> {
        match self.upkeep.is_gone {
            true => Some(FileTrouble::Gone),
            false => self.store.is_read_only().then_some(FileTrouble::ReadOnly),
        }
    }

    fn keep_beside(&self) -> Result<String> {
        let to = free_path_beside(self.path(), "before it was replaced");
        self.save_copy(&to, &fs::Guard::new(false))?;
        Ok(fs::name_of(&to))
    }
}

/// `NAME REMARK.clipwright`, with a number if that is taken.
pub(crate) fn free_path_beside(project: &Path, remark: &str) -> PathBuf {
    let stem = project.file_stem().unwrap_or_default().to_string_lossy();
    let remarks = (1..).map(|number| if number == 1 { remark.into() } else { format!("{remark} {number}") });
    let mut paths = remarks.map(|remark| fs::folder_of(project).join(format!("{stem} {remark}.{EXTENSION}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}
