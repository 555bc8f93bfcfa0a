//! Reading a project without changing it or anything beside it.

use std::{
    fs::{self, File},
    io,
    ops::Deref,
    path::Path,
    sync::Arc,
};

use clipwright_core::progress::Progress;
use rusqlite::{OpenFlags, ffi::SQLITE_READONLY_ROLLBACK};
use tempfile::TempDir;

use crate::{
    Result, Store, StoreError,
    file::{MIGRATIONS, format_version, io_at, migrate, refuse_newer},
};

/// The file itself, or a temporary copy where it would have to be upgraded or rolled back.
pub struct Inspected {
    store: Store,
    /// A write was cut short, so the file is whole only together with the journal beside it.
    pub needs_journal: bool,
    _copy: Option<TempDir>,
}

impl Store {
    pub fn inspect(path: &Path) -> Result<Inspected> {
        refuse_newer(path, MIGRATIONS.len() as u32)?;
        let open = || {
            let opened = Self::connected(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
                .and_then(|store| store.read().revision().map(|_| store));
            match opened {
                Ok(store) if format_version(path)? as usize == MIGRATIONS.len() => {
                    Ok(Inspected { store, needs_journal: false, _copy: None })
                }
                Ok(older) => Inspected::copy(false, |to| older.copy_pages(to)),
                Err(StoreError::Sqlite(error))
                    if error
                        .sqlite_error()
                        .is_some_and(|error| error.extended_code == SQLITE_READONLY_ROLLBACK) =>
                {
                    Inspected::copy(true, |to| copy_with_journal(path, to).map_err(io_at(path)))
                }
                Err(error) => Err(error),
            }
        };
        open().map_err(StoreError::opening(path))
    }
}

impl Inspected {
    fn copy(needs_journal: bool, fill: impl FnOnce(&Path) -> Result<()>) -> Result<Self> {
        let temporary = std::env::temp_dir();
        let folder = tempfile::tempdir().map_err(io_at(&temporary))?;
        let path = folder.path().join("copy");
        File::create(&path).map_err(io_at(&path))?;
        fill(&path)?;
        let mut store = Store::connected(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        migrate(&mut store.connection, MIGRATIONS)?;
        Ok(Self { store, needs_journal, _copy: Some(folder) })
    }

    pub fn report_to(&mut self, progress: Arc<dyn Progress + Send>) {
        self.store.report_to(progress);
    }
}

impl Deref for Inspected {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

/// Not by `fs::copy`, which would make the copies of read-only files read-only.
fn copy_with_journal(from: &Path, to: &Path) -> io::Result<()> {
    let from = fs::canonicalize(from)?;
    for ending in ["-journal", ""] {
        let [mut from, mut to] = [from.as_path(), to].map(|path| path.as_os_str().to_owned());
        from.push(ending);
        to.push(ending);
        io::copy(&mut File::open(from)?, &mut File::create(to)?)?;
    }
    Ok(())
}
