//! A folder of exported evidence, and its index, by which an export knows its own files from anyone else's.
//!
//! A file is made out of sight, entered in the index, and only then given its name. So whenever the work is
//! interrupted, every file that can be seen is whole and is in the index.

use std::{
    collections::BTreeMap,
    fs::{File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use clipwright_core::id::{ItemId, RawId};
use clipwright_media::fingerprint;
use clipwright_store::is_project;
use serde::{Deserialize, Serialize};

use super::Variant;
use crate::{AppError, Result, fs};

const INDEX: &str = "evidence-index.jsonl";
const WORKBENCH: &str = ".clipwright-unfinished";

/// One line of the index.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// As people and other tools know the item.
    pub id: String,
    pub variant: Variant,
    /// From the folder. Anyone could have written it, so nothing is ever written to a path that comes from here.
    pub file: String,
    pub first_frame: Option<u32>,
    pub last_frame: Option<u32>,
    pub item: ItemId,
    pub recipe: String,
    /// The fingerprint of the file as it was made.
    pub content: String,
}

/// What has a file's name now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Nothing,
    UpToDate,
    /// Made for the same item before it changed.
    Outdated,
    Stranger,
}

pub struct Folder {
    path: PathBuf,
    /// Locked for as long as the export runs.
    index: File,
    /// By file, oldest first.
    entries: BTreeMap<String, Vec<Entry>>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            return Err(AppError::NotAFolder(path.to_owned()));
        }
        std::fs::create_dir_all(path).map_err(AppError::io(path))?;
        let index_path = path.join(INDEX);
        let failed = AppError::io(&index_path);
        if index_path.is_symlink() {
            return Err(failed(std::io::Error::other("it is a link, which could lead out of the folder")));
        }
        let mut index =
            File::options().read(true).append(true).create(true).open(&index_path).map_err(&failed)?;
        // Some network disks have no locks, which is no reason not to export to them.
        if let Err(TryLockError::WouldBlock) = index.try_lock() {
            return Err(AppError::FolderBusy(path.to_owned()));
        }
        let mut bytes = Vec::new();
        index.read_to_end(&mut bytes).map_err(&failed)?;

        let mut entries: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            match serde_json::from_slice::<Entry>(line) {
                Ok(entry) => entries.entry(entry.file.clone()).or_default().push(entry),
                Err(_) if line.trim_ascii().is_empty() => {}
                // A crash tore it.
                Err(_) if !line.ends_with(b"\n") && !entries.is_empty() => {
                    index.set_len((bytes.len() - line.len()) as u64).map_err(&failed)?;
                }
                Err(_) => return Err(AppError::InTheWay(index_path.clone())),
            }
        }
        let folder = Self { path: path.to_owned(), index, entries };
        folder.clear_workbench()?;
        Ok(folder)
    }

    pub fn path_of(&self, file: &str) -> PathBuf {
        self.path.join(file)
    }

    /// Whether the index has a file by this name and recipe, which tells without opening the media.
    pub fn has_made(&self, file: &str, recipe: &str) -> bool {
        self.entries.get(file).is_some_and(|entries| entries.iter().any(|entry| entry.recipe == recipe))
    }

    pub fn occupant(&self, file: &str, item: ItemId, recipe: &str) -> Occupant {
        let path = self.path_of(file);
        if path.symlink_metadata().is_err() {
            return Occupant::Nothing;
        }
        let content = content_of(&path).ok();
        let entries = self.entries.get(file).into_iter().flatten();
        let ours: Vec<_> =
            entries.filter(|entry| entry.item == item && Some(&entry.content) == content.as_ref()).collect();
        match ours.iter().any(|entry| entry.recipe == recipe) {
            true => Occupant::UpToDate,
            false if ours.is_empty() => Occupant::Stranger,
            false => Occupant::Outdated,
        }
    }

    /// A path that is free, for the next file to be made at.
    pub fn scratch(&self) -> Result<PathBuf> {
        self.clear_workbench()?;
        let workbench = self.path.join(WORKBENCH);
        std::fs::create_dir(&workbench).map_err(AppError::io(&workbench))?;
        Ok(workbench.join("new"))
    }

    /// Gives what was made at `scratch` its name, in place of whatever has it. The entry's content is filled in.
    pub fn place(&mut self, scratch: &Path, mut entry: Entry) -> Result<()> {
        let target = self.path_of(&entry.file);
        if is_project(&target) {
            return Err(AppError::WouldReplaceProject(target));
        }
        let mut place = || {
            parts_of(scratch)?
                .iter()
                .try_for_each(|part| File::options().write(true).open(part)?.sync_all())?;
            entry.content = content_of(scratch)?;
            self.index.write_all(line(&entry).as_bytes())?;
            self.index.sync_data()?;
            std::fs::create_dir_all(self.path.join(entry.variant.folder()))?;
            // Only a file can take a file's place in one step.
            if scratch.is_dir() && target.symlink_metadata().is_ok() {
                std::fs::rename(&target, scratch.with_file_name("old"))?;
            }
            std::fs::rename(scratch, &target)
        };
        place().map_err(AppError::io(&target))?;
        self.entries.entry(entry.file.clone()).or_default().push(entry);
        Ok(())
    }

    /// Leaves one line for each file, and nothing unfinished.
    pub fn close(self) -> Result<()> {
        self.clear_workbench()?;
        let mut text = String::new();
        for (file, entries) in &self.entries {
            // Only after a crash or a failure is the newest entry not the one in place.
            let content = (entries.len() > 1 && is_plain(file)).then(|| content_of(&self.path_of(file)).ok());
            let in_place =
                entries.iter().rfind(|entry| Some(&entry.content) == content.iter().flatten().next());
            text.extend(in_place.or(entries.last()).map(line));
        }
        let index = self.path.join(INDEX);
        match text.is_empty() {
            true => std::fs::remove_file(&index).map_err(AppError::io(&index)),
            false => fs::write(&index, text.as_bytes(), true),
        }
    }

    fn clear_workbench(&self) -> Result<()> {
        let workbench = self.path.join(WORKBENCH);
        match std::fs::remove_dir_all(&workbench) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(AppError::io(&workbench)(error)),
            _ => Ok(()),
        }
    }
}

fn is_plain(file: &str) -> bool {
    Path::new(file).components().all(|part| matches!(part, std::path::Component::Normal(_)))
}

fn line(entry: &Entry) -> String {
    serde_json::to_string(entry).unwrap_or_default() + "\n"
}

fn content_of(path: &Path) -> io::Result<String> {
    let prints: io::Result<String> = parts_of(path)?.iter().map(|part| fingerprint(part)).collect();
    Ok(RawId::derive(&[prints?.as_bytes()]).to_string())
}

/// The file itself, or a folder's files without the hidden ones that file managers leave.
fn parts_of(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut parts: Vec<PathBuf> = path.read_dir()?.map(|part| Ok(part?.path())).collect::<io::Result<_>>()?;
    parts.retain(|part| !fs::name_of(part).starts_with('.'));
    parts.sort();
    Ok(parts)
}
