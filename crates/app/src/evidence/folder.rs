//! A folder of exported evidence, and its index, by which an export knows its own files from anyone else's.
//!
//! A file is made out of sight, entered in the index, and only then given its name. So whenever the work is
//! interrupted, every file that can be seen is whole and is in the index.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
};

use clipwright_core::id::{ItemId, RawId};
use clipwright_media::fingerprint;
use serde::{Deserialize, Serialize};

use super::{Variant, Verdict};
use crate::{
    AppError, Result,
    fs::{self, AppendLog, Content, Guard, Scratch},
};

const INDEX: &str = "evidence-index.jsonl";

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub narration: Option<Verdict>,
    pub item: ItemId,
    pub recipe: String,
    /// The fingerprint of the file as it was made.
    pub content: String,
    /// Of every byte, for when the file is to be removed. Version 0.1 wrote neither this nor what follows.
    pub digest: Option<String>,
    /// The fingerprint of the media that it was made from.
    pub made_from: Option<String>,
    /// Two projects that import one benchmark have the same items, and may come to share a file.
    #[serde(default)]
    pub projects: BTreeSet<RawId>,
}

pub struct Folder {
    path: PathBuf,
    project: RawId,
    guard: Guard,
    scratch: Scratch,
    index: AppendLog,
    /// By file.
    entries: BTreeMap<String, Entry>,
    /// The files that ought to have gone, and that someone has changed.
    changed: BTreeSet<String>,
}

impl Folder {
    pub fn open(path: &Path, project: RawId, guard: Guard) -> Result<Self> {
        fs::make_folder(path)?;
        let (index, lines) = AppendLog::open::<Entry>(&path.join(INDEX), &guard)?;
        let mut entries = BTreeMap::new();
        for entry in lines {
            // After a crash, the newest entry may be for a file that never got its name.
            if !entries.contains_key(&entry.file) || entry.seems_in(path) {
                entries.insert(entry.file.clone(), entry);
            }
        }
        let (scratch, changed) = (Scratch::near(path)?, BTreeSet::new());
        Ok(Self { path: path.to_owned(), project, guard, scratch, index, entries, changed })
    }

    pub fn path_of(&self, file: &str) -> PathBuf {
        self.path.join(file)
    }

    /// This project's. Copies of it share its id, so `has_had` says whether the item ever was in this very one.
    pub fn own_entries(&self, has_had: impl Fn(ItemId) -> bool) -> impl Iterator<Item = &Entry> {
        self.entries.values().filter(move |entry| {
            has_had(entry.item) && (entry.projects.is_empty() || entry.projects.contains(&self.project))
        })
    }

    /// Removes a file of [`Self::own_entries`] unless someone else has a stake in it, and says whether it did.
    pub fn withdraw(&mut self, file: &str) -> Result<bool> {
        let path = self.path_of(file);
        let Some(entry) = self.entries.get_mut(file) else { return Ok(false) };
        if entry.projects.len() > 1 {
            entry.projects.remove(&self.project);
            return Ok(false);
        }
        let is_there = entry.has_own_place() && path.symlink_metadata().is_ok();
        if is_there {
            if !entry.is_unchanged_in(&self.path) {
                self.changed.insert(file.to_owned());
                return Ok(false);
            }
            match fs::remove(&path, &self.scratch, &self.guard) {
                // It has been added to the library since.
                Err(AppError::WouldReplaceMedia(_)) => return Ok(false),
                removed => removed?,
            }
        }
        self.entries.remove(file);
        Ok(is_there)
    }

    /// Takes the file as this project's if it was made by this recipe, and says whether it was.
    pub fn reuse(&mut self, file: &str, item: ItemId, recipe: &str) -> bool {
        let fits =
            |entry: &&mut Entry| entry.item == item && entry.recipe == recipe && entry.seems_in(&self.path);
        let found = self.entries.get_mut(file).filter(fits);
        found.map(|entry| entry.projects.insert(self.project)).is_some()
    }

    /// What is out of date has been withdrawn by now, so whatever has the name is someone else's.
    pub fn check_way(&self, file: &str, force: bool) -> Result<()> {
        let target = self.path_of(file);
        self.guard.protect(&target)?;
        // Force is for what has the name of a new file, not for all else that people keep among frames.
        if target.is_dir() {
            let is_frame = |part: &PathBuf| {
                part.is_file()
                    && part.file_stem().is_some_and(|stem| stem.to_string_lossy().parse::<u32>().is_ok())
            };
            let parts = parts_of(&target).map_err(AppError::io(&target))?;
            if let Some(other) = parts.into_iter().find(|part| !is_frame(part)) {
                return Err(AppError::InTheWay(other));
            }
        }
        if force || target.symlink_metadata().is_err() { Ok(()) } else { Err(AppError::InTheWay(target)) }
    }

    /// A path that is free, for the next file to be made at.
    pub fn scratch(&self) -> Result<PathBuf> {
        self.scratch.cleared("new")
    }

    /// Gives what was made at `made` its name, in place of whatever has it. Completes the entry.
    pub fn place(&mut self, made: &Path, mut entry: Entry) -> Result<()> {
        let target = self.path_of(&entry.file);
        entry.content = digest_of(made, fingerprint).map_err(AppError::io(&target))?;
        entry.digest = Some(digest_of(made, every_byte).map_err(AppError::io(&target))?);
        entry.projects.insert(self.project);
        self.index.append(&entry)?;
        fs::replace(made, &target, &self.scratch, &self.guard)?;
        self.changed.remove(&entry.file);
        self.entries.insert(entry.file.clone(), entry);
        Ok(())
    }

    pub fn changed_files(&self) -> impl Iterator<Item = &String> {
        self.changed.iter()
    }

    /// Leaves one line for each file, and nothing unfinished.
    pub fn close(self) -> Result<()> {
        self.index.close(self.entries.values())
    }
}

impl Entry {
    /// Whether the file is right in its variant's folder, as every file that we make is.
    fn has_own_place(&self) -> bool {
        let name = self.file.strip_prefix(self.variant.folder()).and_then(|rest| rest.strip_prefix('/'));
        name.is_some_and(|name| Path::new(name).file_name() == Some(name.as_ref()))
    }

    /// Quick, since it reads only part of a large file.
    fn seems_in(&self, folder: &Path) -> bool {
        self.has_own_place()
            && digest_of(&folder.join(&self.file), fingerprint).is_ok_and(|there| there == self.content)
    }

    fn is_unchanged_in(&self, folder: &Path) -> bool {
        match &self.digest {
            Some(digest) => {
                digest_of(&folder.join(&self.file), every_byte).is_ok_and(|there| there == *digest)
            }
            None => self.seems_in(folder),
        }
    }
}

fn every_byte(file: &Path) -> io::Result<String> {
    Content::of(file).map(|content| content.blake3)
}

fn digest_of(path: &Path, of_file: fn(&Path) -> io::Result<String>) -> io::Result<String> {
    let prints: io::Result<String> = parts_of(path)?.iter().map(|part| of_file(part)).collect();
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
