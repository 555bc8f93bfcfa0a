//! Reading a project's bytes behind SQLite's back, safely.
//!
//! On POSIX, closing any descriptor of a file releases every lock that the process has on it, SQLite's included. So
//! all stores of one file share one descriptor, which is closed after the last of their connections.

use std::{
    fs::{File, Metadata},
    io::{self, Seek},
    path::Path,
    sync::{Arc, Mutex, PoisonError, Weak},
};

static OPEN: Mutex<Vec<Weak<Handle>>> = Mutex::new(Vec::new());

pub struct Handle {
    identity: Option<(u64, u64)>,
    file: Mutex<File>,
}

impl Handle {
    pub fn of(path: &Path) -> io::Result<Arc<Self>> {
        let identity = identity(&path.metadata()?);
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|handle| handle.strong_count() > 0);
        let is_shared = |handle: &Arc<Self>| identity.is_some() && handle.identity == identity;
        if let Some(handle) = open.iter().filter_map(Weak::upgrade).find(is_shared) {
            return Ok(handle);
        }
        let handle = Arc::new(Self { identity, file: Mutex::new(File::open(path)?) });
        open.push(Arc::downgrade(&handle));
        Ok(handle)
    }

    pub fn is_of(&self, file: &Metadata) -> bool {
        self.identity == identity(file)
    }

    pub fn read_from_start<T>(&self, read: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.rewind()?;
        read(&mut file)
    }
}

#[cfg(unix)]
fn identity(metadata: &Metadata) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.dev(), metadata.ino()))
}

/// Windows keeps locks by descriptor, and lets nobody replace a file that is open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> Option<(u64, u64)> {
    None
}
