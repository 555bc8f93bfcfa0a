//! A series is the folder with one file's backups. Copies of a project share its id, and each has its own series,
//! so that one never pushes out or stands in for another's work.

use std::{
    cmp::Reverse,
    fs::Metadata,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use clipwright_core::id::RawId;

use super::Backup;
use crate::{EXTENSION, fs};

/// What a project's file is known by. A series is named after all three, since damage can cost a file any of them.
#[derive(Clone, Copy)]
pub struct Identity {
    pub project: Option<RawId>,
    /// Of the file on its disk, which renaming does not change.
    file: Option<RawId>,
    path: RawId,
}

/// What a series has to do with a file, the closest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    SameFile,
    /// The same project at the same path, as a sync program leaves it.
    Replaced,
    /// A copy, or the file before it was moved to another disk.
    SameProject,
    /// What used to be at this path.
    SamePath,
}

impl Identity {
    pub fn new(project: Option<RawId>, path: &Path, file: Option<Metadata>) -> Self {
        let path = RawId::derive(&[fs::absolute(path).as_os_str().as_encoded_bytes()]);
        Self { project, file: file.as_ref().map(file_id), path }
    }

    pub fn folder_name(self) -> String {
        format!("{}-{}-{}", self.project.unwrap_or_default(), self.file.unwrap_or_default(), self.path)
    }

    fn parse(name: &str) -> Option<Self> {
        match name.split('-').map(|id| id.parse().ok()).collect::<Option<Vec<RawId>>>()?[..] {
            [project, file, path] => Some(Self { project: Some(project), file: Some(file), path }),
            // As version 0.1 named it.
            [path] => Some(Self { project: None, file: None, path }),
            _ => None,
        }
    }

    pub fn relation_to(self, series: Self) -> Option<Relation> {
        let is_same_project = self.project.is_some() && self.project == series.project;
        let (is_same_file, is_same_path) =
            (self.file.is_some() && self.file == series.file, self.path == series.path);
        match (is_same_project, is_same_path) {
            _ if is_same_file && (is_same_project || is_same_path || self.project.is_none()) => {
                Some(Relation::SameFile)
            }
            (true, true) => Some(Relation::Replaced),
            (true, false) => Some(Relation::SameProject),
            (false, true) => Some(Relation::SamePath),
            (false, false) => None,
        }
    }
}

/// With the time of its making, since a deleted file's number is soon given to another.
fn file_id(file: &Metadata) -> RawId {
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(file);
    #[cfg(not(unix))]
    let number = 0_u64;
    let made = file.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    RawId::derive(&[&number.to_le_bytes(), &made.as_nanos().to_le_bytes()])
}

/// Every series in the backups folder.
pub fn all(backups: &Path) -> Vec<(Identity, PathBuf)> {
    let series = |folder: PathBuf| Some((Identity::parse(folder.file_name()?.to_str()?)?, folder));
    entries(backups).filter_map(series).collect()
}

/// Newest first.
pub fn backups_in(series: &Path) -> Vec<Backup> {
    let backup = |path: PathBuf| {
        let time_ms = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?.parse().ok()?;
        Some(Backup { time_ms, path })
    };
    let mut backups: Vec<_> = entries(series).filter_map(backup).collect();
    backups.sort_by_key(|backup| Reverse(backup.time_ms));
    backups
}

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
