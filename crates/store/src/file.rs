//! Making, opening, upgrading and copying the file.

use std::{
    fs::{File, Metadata},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use clipwright_core::{id::OperationId, paths::of_any_length};
use rusqlite::{Connection, OpenFlags, config::DbConfig};
use rusqlite_migration::{M, Migrations};
use tempfile::NamedTempFile;

use crate::{Reader, Result, StoreError, handle::Handle, pace::Pace, shutdown::WriteGuard, watch::Sighting};

/// "Clpw"
const APPLICATION_ID: u32 = 0x436c_7077;
/// The format version is the number of these that a file has had.
pub(crate) const MIGRATIONS: &[&str] = &[
    include_str!("../../../migrations/001_project.sql"),
    include_str!("../../../migrations/002_merging.sql"),
    include_str!("../../../migrations/003_voices.sql"),
];
/// How long to wait for another process's operation, such as a large import.
const PATIENCE: Duration = Duration::from_secs(20);
/// A side reader waits for this program's own writes too, which people can cancel.
const LONGEST_WRITE: Duration = Duration::from_secs(10 * 60);

/// A second connection, for reading while the store is in use.
pub struct SideReader {
    connection: Connection,
    /// After the connection, so that it is closed last.
    _handle: Arc<Handle>,
}

impl SideReader {
    /// See [`Store::read_together`].
    pub fn read<T, E: From<StoreError>>(
        &self,
        read: impl FnOnce(Reader<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        read_together(&self.connection, read)
    }
}

fn read_together<T, E: From<StoreError>>(
    connection: &Connection,
    read: impl FnOnce(Reader<'_>) -> Result<T, E>,
) -> Result<T, E> {
    read(Reader { connection: &*connection.unchecked_transaction().map_err(StoreError::from)? })
}

pub struct Store {
    pub(crate) connection: Connection,
    /// After the connection, so that it is closed last.
    pub(crate) handle: Arc<Handle>,
    pub(crate) path: PathBuf,
    pub(crate) seen: Sighting,
    pub(crate) pace: Pace,
    pub(crate) next_id: fn() -> OperationId,
}

impl Store {
    /// The file appears whole or not at all, and never over another.
    pub fn create(path: &Path) -> Result<Self> {
        let _guard = WriteGuard::take()?;
        let scratch = scratch_beside(path).map_err(io_at(path))?;
        let mut connection = connect(scratch.path())?;
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        migrate(&mut connection, MIGRATIONS)?;
        drop(connection);
        scratch.persist_noclobber(of_any_length(path)).map_err(|failure| io_at(path)(failure.error))?;
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, MIGRATIONS)
    }

    fn open_with(path: &Path, migrations: &[&str]) -> Result<Self> {
        let known = migrations.len() as u32;
        refuse_newer(path, known)?;
        let open = || {
            let mut store = Self::connected(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            // Asked again, because opening may have rolled back an upgrade that was cut short.
            let found: u32 = store.connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
            if found < known {
                store.save_copy(&store.path.with_added_extension(format!("format-{found}.backup")), true)?;
                migrate(&mut store.connection, migrations)?;
            }
            store.read().revision()?;
            Ok(store)
        };
        open().map_err(StoreError::opening(path))
    }

    pub(crate) fn connected(path: &Path, access: OpenFlags) -> Result<Self> {
        let path = std::path::absolute(path).map_err(io_at(path))?;
        let handle = Handle::of(&path).map_err(io_at(&path))?;
        let (seen, pace) = Default::default();
        Ok(Self {
            connection: connect_with(&path, access)?,
            handle,
            path,
            seen,
            pace,
            next_id: OperationId::random,
        })
    }

    /// Of the open file, wherever it is now.
    pub fn metadata(&self) -> Result<Metadata> {
        self.handle.read_from_start(|file| file.metadata()).map_err(io_at(&self.path))
    }

    /// Absolute.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read(&self) -> Reader<'_> {
        Reader { connection: &self.connection }
    }

    /// Runs several reads on one state of the file, whatever other processes write meanwhile.
    pub fn read_together<T, E: From<StoreError>>(
        &self,
        read: impl FnOnce(Reader<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        read_together(&self.connection, read)
    }

    /// Whether reading would have to wait for another program's write.
    pub fn is_locked_elsewhere(&self) -> bool {
        let probe = self
            .connection
            .busy_timeout(Duration::ZERO)
            .map_err(StoreError::from)
            .and_then(|()| self.read().revision());
        self.connection.busy_timeout(PATIENCE).is_ok() && probe.is_err_and(|error| error.is_busy())
    }

    pub fn side_reader(&self) -> Result<SideReader> {
        let connection = connect_with(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.busy_timeout(LONGEST_WRITE)?;
        Ok(SideReader { connection, _handle: self.handle.clone() })
    }

    /// A compact copy with all of the history.
    pub fn save_copy(&self, to: &Path, replace: bool) -> Result<()> {
        let _guard = WriteGuard::take()?;
        let scratch = scratch_beside(to).map_err(io_at(to))?;
        let name = scratch.path().as_os_str().as_encoded_bytes();
        self.connection.execute("VACUUM INTO CAST(? AS TEXT)", [name])?;
        scratch.as_file().sync_all().map_err(io_at(to))?;
        self.pace.stop_if_cancelled()?;
        let place = of_any_length(to);
        let placed = if replace { scratch.persist(place) } else { scratch.persist_noclobber(place) };
        placed.map(drop).map_err(|failure| io_at(to)(failure.error))
    }
}

/// An empty file that can be renamed to `path` once it is complete, and is deleted otherwise.
pub fn scratch_beside(path: &Path) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::new(ErrorKind::NotFound, "its folder does not exist"))?;
    // Made by `File`, for the usual permissions instead of a temporary file's private ones.
    tempfile::Builder::new()
        .prefix(".clipwright-")
        .suffix(".part")
        .make_in(of_any_length(folder), |path| File::create_new(path))
}

/// Someone else's file, as it is: never upgraded, and not even rolled back after a crash.
pub(crate) fn open_to_read(path: &Path) -> Result<Connection> {
    refuse_newer(path, MIGRATIONS.len() as u32)?;
    let open =
        || connect_with(&std::path::absolute(path).map_err(io_at(path))?, OpenFlags::SQLITE_OPEN_READ_ONLY);
    open().map_err(StoreError::opening(path))
}

pub(crate) fn refuse_newer(path: &Path, known: u32) -> Result<()> {
    match format_version(path)? {
        found if found > known => Err(StoreError::Newer { path: path.to_owned(), found, known }),
        _ => Ok(()),
    }
}

/// Of any format version.
pub fn is_project(path: &Path) -> bool {
    format_version(path).is_ok()
}

/// Read from the header, so that SQLite never touches a file that is not ours to change.
pub(crate) fn format_version(path: &Path) -> Result<u32> {
    let not_ours = || StoreError::NotAProject(path.to_owned());
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(StoreError::Missing(path.to_owned()));
        }
        Ok(metadata) if !metadata.is_file() || metadata.len() < 100 => return Err(not_ours()),
        _ => {}
    }
    let mut header = [0; 100];
    Handle::of(path)
        .and_then(|handle| handle.read_from_start(|file| file.read_exact(&mut header)))
        .map_err(io_at(path))?;
    let number_at = |offset: usize| u32::from_be_bytes(header.as_chunks().0[offset / 4]);
    if !header.starts_with(b"SQLite format 3\0") || number_at(68) != APPLICATION_ID || number_at(60) == 0 {
        return Err(not_ours());
    }
    Ok(number_at(60))
}

/// The journal stays SQLite's default, a rollback journal: with a write-ahead log, saved work could sit in a
/// second file after a crash and miss the mail.
pub(crate) fn connect(path: &Path) -> Result<Connection> {
    connect_with(path, OpenFlags::SQLITE_OPEN_READ_WRITE)
}

fn connect_with(path: &Path, access: OpenFlags) -> Result<Connection> {
    let connection =
        Connection::open_with_flags(of_any_length(path), access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(96);
    // Files come from strangers, and these are the ways for one to bring SQL of its own.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    connection
        .execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -32768;")?;
    Ok(connection)
}

pub(crate) fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<()> {
    let _guard = WriteGuard::take()?;
    let steps = migrations.iter().map(|sql| M::up(sql).foreign_key_check()).collect();
    Migrations::new(steps).to_latest(connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => StoreError::Damaged(other.to_string()),
    })
}

pub(crate) fn io_at(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |source| match source.kind() {
        ErrorKind::AlreadyExists => StoreError::Exists(path.to_owned()),
        _ => StoreError::Io { path: path.to_owned(), source },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_in_place_of_a_table_is_not_run() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("p.clipwright");
        drop(Store::create(&path).unwrap());
        let swap = "DROP TABLE touch; CREATE VIEW touch AS SELECT 1 AS operation, 1 AS record";
        Connection::open(&path).unwrap().execute_batch(swap).unwrap();
        assert!(matches!(Store::open(&path), Err(StoreError::Opening { .. })));
    }

    #[test]
    fn an_older_file_is_backed_up_and_then_upgraded() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("p.clipwright");
        drop(Store::create(&path).unwrap());
        let current = MIGRATIONS.len() as u32;
        let later = [MIGRATIONS, &["CREATE TABLE later (x)"]].concat();
        drop(Store::open_with(&path, &later).unwrap());

        let backup = folder.path().join(format!("p.clipwright.format-{current}.backup"));
        assert_eq!(format_version(&backup).unwrap(), current);
        assert_eq!(format_version(&path).unwrap(), current + 1);
        assert!(matches!(Store::open(&path), Err(StoreError::Newer { .. })));
    }
}
