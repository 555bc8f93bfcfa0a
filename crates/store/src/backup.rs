//! What backups need of the file: whose it is, and a copy that has been verified.

use std::path::{Path, PathBuf};

use aho_corasick::AhoCorasick;
use clipwright_core::{id::RawId, paths::of_any_length};
use rusqlite::{
    OpenFlags, OptionalExtension,
    backup::{Backup, StepResult},
    ffi,
};
use tempfile::NamedTempFile;

use crate::{
    Reader, Result, Store, StoreError,
    file::{connect, io_at, open_to_read, scratch_beside},
    handle::Handle,
    shutdown::WriteGuard,
};

/// Adding up every log takes longer than most commands do, so a larger backup has only its pages checked.
const CHECKED_IN_FULL_BYTES: u64 = 4 << 20;

impl Reader<'_> {
    /// That of the file's first operation, which every format version has. Whole copies share it; a packet and a
    /// copy without history have their own. Absent while nothing has been done in the project.
    pub fn project_id(self) -> Result<Option<RawId>> {
        let sql = "SELECT id FROM operation ORDER BY seq LIMIT 1";
        Ok(self.connection.query_row(sql, [], |row| row.get(0).map(RawId)).optional()?)
    }
}

/// The [id](Reader::project_id) of the file, which is left as it is. One that SQLite cannot read is searched for
/// the `likely` ids.
pub fn project_id_of(path: &Path, likely: &[RawId]) -> Option<RawId> {
    if !path.is_file() {
        return None;
    }
    open_to_read(path).and_then(|connection| Reader { connection: &connection }.project_id()).unwrap_or_else(
        |_| {
            // In its row the id follows the type of `arrived_with`. That is 0 unless a merge brought it from elsewhere.
            let search = AhoCorasick::new(likely.iter().map(|id| [&[0][..], &id.0].concat())).ok()?;
            let found = Handle::of(path)
                .ok()?
                .read_from_start(|file| search.stream_find_iter(file).next().transpose());
            Some(likely[found.ok()??.pattern().as_usize()])
        },
    )
}

/// A copy under a scratch name. It needs the project no longer, and is deleted unless it is kept.
pub struct UnverifiedBackup {
    scratch: NamedTempFile,
    to: PathBuf,
    _guard: WriteGuard,
}

impl Store {
    pub fn back_up(&self, to: &Path) -> Result<UnverifiedBackup> {
        let (_guard, scratch) = (WriteGuard::take()?, scratch_beside(to).map_err(io_at(to))?);
        self.copy_pages(scratch.path())?;
        Ok(UnverifiedBackup { scratch, to: to.to_owned(), _guard })
    }

    /// Into an empty scratch file. Much quicker than [`Self::save_copy`], and carries any damage with it.
    pub(crate) fn copy_pages(&self, to: &Path) -> Result<()> {
        let mut copy = connect(to)?;
        copy.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
        match Backup::new(&self.connection, &mut copy)?.step(-1)? {
            StepResult::Done => Ok(()),
            _ => Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), None).into()),
        }
    }
}

impl UnverifiedBackup {
    /// Gives it its name, if it is sound.
    pub fn verify_and_keep(self) -> Result<()> {
        let copy = Store::connected(self.scratch.path(), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let finding = match copy.metadata()?.len() {
            ..=CHECKED_IN_FULL_BYTES => copy.check()?.into_iter().next(),
            _ => copy.check_pages()?,
        };
        drop(copy);
        if let Some(finding) = finding {
            return Err(StoreError::Damaged(finding));
        }
        self.scratch.as_file().sync_all().map_err(io_at(&self.to))?;
        self.scratch
            .persist(of_any_length(&self.to))
            .map(drop)
            .map_err(|failure| io_at(&self.to)(failure.error))
    }
}
