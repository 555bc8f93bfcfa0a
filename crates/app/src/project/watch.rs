//! Carrying on when another program moves, deletes or replaces the open project's file.

use std::path::{Path, PathBuf};

use clipwright_store::{FileState, Store};
use serde::Serialize;

use super::{EXTENSION, Project, locked, writer::Writer};
use crate::{
    Result,
    fs::{self, Guard},
};

/// Why nothing can be saved to the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum FileTrouble {
    ReadOnly,
    Gone,
}

/// What the last look at the file showed.
#[derive(Default)]
pub(super) struct FileNews {
    trouble: Option<FileTrouble>,
    replacement: Option<Replacement>,
}

/// The project is now another file's, so nothing that was read before holds.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Replacement {
    /// Absent if the new file has all the work that the old one had.
    pub warning: Option<String>,
}

impl Project {
    /// Before each use of a project that is kept open.
    pub(super) fn follow_file(&self, writer: &mut Writer) -> Result<()> {
        if let Some(replacement) = self.is_kept_open().then(|| writer.look_at_file()).transpose()?.flatten() {
            self.start_afresh(writer)?;
            locked(&self.shared.published).news.replacement = Some(replacement);
        }
        locked(&self.shared.published).news.trouble = writer.trouble();
        Ok(())
    }

    /// Given once for each time that the file was replaced.
    pub fn take_replacement(&self) -> Option<Replacement> {
        locked(&self.shared.published).news.replacement.take()
    }

    pub(super) fn file_trouble(&self) -> Option<FileTrouble> {
        locked(&self.shared.published).news.trouble
    }
}

impl Writer {
    fn look_at_file(&mut self) -> Result<Option<Replacement>> {
        let state = self.store.file_state()?;
        let successor = (state == FileState::Replaced).then(|| Store::open(self.store.path()).ok()).flatten();
        self.is_gone = matches!(state, FileState::Gone | FileState::Replaced) && successor.is_none();
        let name = fs::name_of(self.store.path());
        let warning = match successor {
            Some(mut successor) => {
                let kept = match successor.has_all_seen_by(&self.store)? {
                    true => None,
                    false => Some(self.keep_beside()?),
                };
                successor.file_state()?;
                self.store = successor;
                kept.map(|kept| {
                    format!("Another program replaced {name}. What it held is now in “{kept}”: merge that to have both.")
                })
            }
            None if state == FileState::Overwritten => Some(format!(
                "Another program wrote over {name}. What it held before is under Backups, but for the last minutes."
            )),
            None => return Ok(None),
        };
        Ok(Some(Replacement { warning }))
    }

    pub(super) fn trouble(&self) -> Option<FileTrouble> {
        match self.is_gone {
            true => Some(FileTrouble::Gone),
            false => self.store.is_read_only().then_some(FileTrouble::ReadOnly),
        }
    }

    fn keep_beside(&self) -> Result<String> {
        let to = free_path_beside(self.store.path(), "before it was replaced");
        self.save_copy(&to, &Guard::new(false))?;
        Ok(fs::name_of(&to))
    }
}

/// `NAME REMARK.clipwright`, with a number if that is taken.
pub(super) fn free_path_beside(project: &Path, remark: &str) -> PathBuf {
    let stem = project.file_stem().unwrap_or_default().to_string_lossy();
    let remarks = (1..).map(|number| if number == 1 { remark.into() } else { format!("{remark} {number}") });
    let mut paths = remarks.map(|remark| fs::folder_of(project).join(format!("{stem} {remark}.{EXTENSION}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}
