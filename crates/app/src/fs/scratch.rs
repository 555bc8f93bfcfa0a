//! Hidden folders for unfinished output. Each holds a lock for as long as its process lives, which is how the
//! next write to that place tells what a killed job left from a running job's work.

use std::{
    fs::{self, DirEntry, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::TempDir;

use crate::{AppError, Result, fs::folder_of};

const PREFIX: &str = ".clipwright-";
const SUFFIX: &str = ".part";
/// As evidence folders from version 0.1 have it.
const OLD_NAME: &str = ".clipwright-unfinished";
const LOCK: &str = "lock";
/// The store's scratch files are SQLite's to lock, so only their age tells.
const LONGEST_PAUSE: Duration = Duration::from_secs(60 * 60);

pub struct Scratch {
    /// Before the folder, so that it is closed first. On FAT and network disks, Windows keeps a folder with an open file.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// On the disk of `target`, so that a rename reaches it: in it if it is a folder, and otherwise beside it.
    pub fn near(target: &Path) -> Result<Self> {
        Self::in_folder(&if target.is_dir() { target.to_owned() } else { folder_of(target) }, target)
    }

    pub fn beside(target: &Path) -> Result<Self> {
        Self::in_folder(&folder_of(target), target)
    }

    fn in_folder(parent: &Path, target: &Path) -> Result<Self> {
        sweep(parent);
        let failed = AppError::io(target);
        // Another process may sweep a new folder away before it is locked.
        loop {
            let made = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempdir_in(parent);
            // The whole error would name the hidden folder.
            let folder = made.map_err(|error| failed(error.kind().into()))?;
            let lock = match open_lock(folder.path()) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                opened => opened.map_err(&failed)?,
            };
            // Some network disks have no locks. Nothing is swept there.
            let is_ours = !matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
            if is_ours && folder.path().join(LOCK).exists() {
                return Ok(Self { folder, _lock: lock });
            }
        }
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A free path in it, whatever a failed attempt has left there.
    pub fn cleared(&self, name: &str) -> Result<PathBuf> {
        let path = self.join(name);
        match if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) } {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(AppError::io(&path)(error)),
            _ => Ok(path),
        }
    }

    /// A new, empty folder in it.
    pub fn subfolder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.join(name);
        fs::create_dir(&folder).map_err(AppError::io(&folder))?;
        Ok(folder)
    }

    /// Makes one of its subfolders `target`, which has to be free or an empty folder.
    pub fn publish(self, subfolder: &Path, target: &Path) -> Result<()> {
        // Not every disk lets one folder take another's place.
        fs::remove_dir(target).ok();
        fs::rename(subfolder, target).map_err(AppError::io(target))
    }
}

/// Removes what interrupted work left in `folder`. What cannot be removed costs only room.
pub(super) fn sweep(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten().filter(is_scratch) {
        let (path, Ok(about)) = (entry.path(), entry.metadata()) else { continue };
        if !about.is_dir() {
            if about.modified().is_ok_and(|time| time.elapsed().is_ok_and(|pause| pause > LONGEST_PAUSE)) {
                fs::remove_file(path).ok();
            }
        } else if let Ok(lock) = open_lock(&path)
            && lock.try_lock().is_ok()
        {
            fs::remove_dir_all(&path).ok();
            drop(lock);
            fs::remove_dir(path).ok();
        }
    }
}

pub(super) fn is_scratch(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    name == OLD_NAME || name.starts_with(PREFIX) && name.trim_end_matches("-journal").ends_with(SUFFIX)
}

fn open_lock(folder: &Path) -> io::Result<File> {
    let path = folder.join(LOCK);
    File::create_new(&path).or_else(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => File::options().read(true).write(true).open(&path),
        _ => Err(error),
    })
}
