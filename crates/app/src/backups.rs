//! Rolling copies of each project, kept in the user's data folder against the day that its file is damaged.

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use clipwright_core::id::RawId;
use clipwright_store::{Store, now_ms};
use serde::Serialize;

use crate::{AppError, EXTENSION, Profile, Project, Result, locate, upkeep::free_path_beside};

/// The newest so many are kept, and the last of each of so many days.
const NEWEST: usize = 3;
const DAYS: usize = 4;
/// A file this large takes long to copy, so a run of commands does not copy it after each.
const LARGE_BYTES: u64 = 100_000_000;
const LARGE_EVERY_MS: i64 = 5 * 60 * 1000;
const DAY_MS: i64 = 24 * 60 * 60 * 1000;

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Backup {
    pub path: PathBuf,
    pub time_ms: i64,
}

impl Profile {
    /// Of the project at this path, newest first.
    pub fn backups(&self, project: &Path) -> Vec<Backup> {
        let files =
            self.backups_of(project).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let backup =
            |path: PathBuf| Some(Backup { time_ms: path.file_stem()?.to_str()?.parse().ok()?, path });
        let mut backups: Vec<_> = files.filter_map(backup).collect();
        backups.sort_by_key(|backup| Reverse(backup.time_ms));
        backups
    }

    /// Makes a new project beside this one from the backup of that time, or else from the newest that is sound.
    /// The file itself is left as it is, since it may hold later work.
    pub fn restore(&self, project: &Path, time_ms: Option<i64>) -> Result<Backup> {
        let path = free_path_beside(project, "restored");
        for backup in self
            .backups(project)
            .into_iter()
            .filter(|backup| time_ms.is_none_or(|time| time == backup.time_ms))
        {
            let is_sound = |store: &Store| store.check().is_ok_and(|findings| findings.is_empty());
            if let Some(store) = Store::open(&backup.path).ok().filter(is_sound) {
                store.save_copy(&path, false)?;
                return Ok(Backup { path, ..backup });
            }
        }
        Err(AppError::NoBackup(project.to_owned()))
    }

    fn backups_of(&self, project: &Path) -> PathBuf {
        let path = locate::absolute(project);
        self.backups_folder().join(RawId::derive(&[path.as_os_str().as_encoded_bytes()]).to_string())
    }
}

impl Project {
    /// Does nothing unless the project has changed since it was opened or last backed up.
    pub fn back_up(&mut self) -> Result<()> {
        let revision = self.store.read().revision()?;
        if revision == self.backed_up {
            return Ok(());
        }
        let is_fresh = |backup: &Backup| (0..LARGE_EVERY_MS).contains(&(now_ms() - backup.time_ms));
        let is_large = |backup: &Backup| backup.path.metadata().is_ok_and(|file| file.len() > LARGE_BYTES);
        if self.file_trouble().is_none()
            && self
                .profile
                .backups(self.path())
                .first()
                .is_some_and(|newest| is_fresh(newest) && is_large(newest))
        {
            return Ok(());
        }
        let folder = self.profile.backups_of(self.path());
        fs::create_dir_all(&folder).map_err(AppError::io(&folder))?;
        self.store.copy_bytes(&folder.join(format!("{}.{EXTENSION}", now_ms())))?;
        self.backed_up = revision;
        let (backups, mut days) = (self.profile.backups(self.path()), BTreeSet::new());
        for (at, backup) in backups.iter().enumerate() {
            let is_last_of_day = days.insert(backup.time_ms / DAY_MS) && days.len() <= DAYS;
            if at >= NEWEST && !is_last_of_day {
                fs::remove_file(&backup.path).map_err(AppError::io(&backup.path))?;
            }
        }
        Ok(())
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        // The work itself is saved, so a full data folder is no reason to fail.
        drop(self.back_up());
    }
}
