//! Noticing that another program has moved, deleted or replaced the file.

use std::time::SystemTime;

use rusqlite::{MAIN_DB, OptionalExtension};

use crate::{Reader, Result, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileState {
    /// Perhaps with more work in it.
    Same,
    /// The path leads nowhere. The store still reads what the file held.
    Gone,
    /// The path leads to another file. The store still reads the old one.
    Replaced,
    /// Another project's bytes were copied into it, and the store now reads those.
    Overwritten,
}

/// The file at the last look.
#[derive(Default)]
pub(crate) struct Sighting {
    modified: Option<SystemTime>,
    last_operation: Option<[u8; 16]>,
}

impl Store {
    /// Cheap enough to ask before every use. [`FileState::Overwritten`] is said once.
    pub fn file_state(&mut self) -> Result<FileState> {
        let Ok(metadata) = self.path().metadata() else { return Ok(FileState::Gone) };
        if !self.handle.is_of(&metadata) {
            return Ok(FileState::Replaced);
        }
        if metadata.modified().ok() == self.seen.modified {
            return Ok(FileState::Same);
        }
        // SQLite trusts its cache while the count of commits is the same, as it can be in a colleague's copy.
        self.connection.execute_batch("PRAGMA shrink_memory")?;
        let is_same = self.has_all_seen_by(self)?;
        self.seen.last_operation = self.read().last_operation()?;
        self.seen.modified = metadata.modified().ok();
        Ok(if is_same { FileState::Same } else { FileState::Overwritten })
    }

    /// Whether this file holds the newest operation that `other` had when its [`Self::file_state`] was last asked.
    pub fn has_all_seen_by(&self, other: &Store) -> Result<bool> {
        let Some(id) = other.seen.last_operation else { return Ok(true) };
        Ok(self.connection.prepare_cached("SELECT 1 FROM operation WHERE id = ?")?.exists([id])?)
    }

    pub fn is_read_only(&self) -> bool {
        self.connection.is_readonly(MAIN_DB).unwrap_or_default()
    }
}

impl Reader<'_> {
    fn last_operation(self) -> Result<Option<[u8; 16]>> {
        let mut query =
            self.connection.prepare_cached("SELECT id FROM operation ORDER BY seq DESC LIMIT 1")?;
        Ok(query.query_row([], |row| row.get(0)).optional()?)
    }
}
