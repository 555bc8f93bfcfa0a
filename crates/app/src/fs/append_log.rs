//! A file of JSON lines that one job at a time adds to, and that survives a crash at any moment.

use std::{
    fs::{self, File, TryLockError},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};

use super::{Guard, open_growing, shorten, write};
use crate::{AppError, Result, fs::folder_of};

pub struct AppendLog {
    path: PathBuf,
    /// Locked for as long as it is open.
    file: File,
}

impl AppendLog {
    /// With its entries, oldest first. A file that holds anything else is someone else's, and is refused.
    pub fn open<T: DeserializeOwned>(path: &Path, guard: &Guard) -> Result<(Self, Vec<T>)> {
        let (failed, in_the_way) = (AppError::io(path), || AppError::InTheWay(path.to_owned()));
        guard.protect(path)?;
        if path.symlink_metadata().is_ok_and(|there| !there.is_file()) {
            return Err(in_the_way());
        }
        let mut file = open_growing(path).map_err(&failed)?;
        // Some network disks have no locks, which is no reason not to write to them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(AppError::FolderBusy(folder_of(path)));
        }
        let (mut bytes, mut entries) = (Vec::new(), Vec::new());
        file.read_to_end(&mut bytes).map_err(&failed)?;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            match serde_json::from_slice(line) {
                Ok(entry) => entries.push(entry),
                Err(_) if line.trim_ascii().is_empty() => {}
                // A crash tore it.
                Err(_) if !line.ends_with(b"\n") && !entries.is_empty() => {
                    shorten(&mut file, (bytes.len() - line.len()) as u64).map_err(&failed)?;
                }
                Err(_) => return Err(in_the_way()),
            }
        }
        Ok((Self { path: path.to_owned(), file }, entries))
    }

    pub fn append(&mut self, entry: &impl Serialize) -> Result<()> {
        let appended = self.file.write_all(json_line(entry).as_bytes()).and_then(|()| self.file.sync_data());
        appended.map_err(AppError::io(&self.path))
    }

    /// Leaves only these entries, or no file if there are none.
    pub fn close(self, entries: impl Iterator<Item = impl Serialize>) -> Result<()> {
        let text: String = entries.map(|entry| json_line(&entry)).collect();
        // Windows replaces no file that is open.
        let _lock = cfg!(unix).then_some(self.file);
        match text.is_empty() {
            true => fs::remove_file(&self.path).map_err(AppError::io(&self.path)),
            false => write(&self.path, text.as_bytes(), &Guard::new(true)),
        }
    }
}

pub(super) fn json_line(entry: &impl Serialize) -> String {
    serde_json::to_string(entry).unwrap_or_default() + "\n"
}
