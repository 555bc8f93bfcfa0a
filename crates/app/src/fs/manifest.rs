//! The list of what exports wrote in a folder, by which the next one tells their files from everyone else's.

use std::{collections::BTreeMap, fs, path::Path, time::SystemTime};

use serde::{Deserialize, Serialize};

use super::{Content, append_log::json_line, is_inside, is_taken};
use crate::{AppError, Result, fs::relative};

pub const MANIFEST: &str = ".clipwright-export";

/// Whether a file's name follows from its content, so that two files of that name are as good as each other.
pub type NamedByContent = fn(&str) -> bool;

/// One line: an export names a file, which had this content.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// From the folder, with `/` between the parts.
    pub file: String,
    #[serde(flatten)]
    pub content: Content,
    /// The name of a single-file export; absent for the one that is the folder itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub export: Option<String>,
    /// The list that named it had no digests, so the file may have been changed, and must never be deleted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unverified: bool,
}

#[derive(Clone, Default)]
pub struct Manifest(BTreeMap<String, Vec<Entry>>);

impl Manifest {
    /// Empty if the folder has none.
    pub fn read(folder: &Path, is_named_by_content: NamedByContent) -> Result<Self> {
        let (path, mut manifest) = (folder.join(MANIFEST), Self::default());
        if !folder.is_dir() || !is_taken(&path) {
            return Ok(manifest);
        }
        let about = path.symlink_metadata().ok().filter(fs::Metadata::is_file);
        let found = about.and_then(|about| about.modified().ok().zip(fs::read_to_string(&path).ok()));
        let (written_at, text) = found.ok_or(AppError::InTheWay(path))?;
        for line in text.lines() {
            match serde_json::from_str(line) {
                Ok(entry) => manifest.add(entry),
                Err(_) => manifest.add_unverified(folder, line, written_at, is_named_by_content),
            }
        }
        Ok(manifest)
    }

    /// Version 0.1 listed only the names at the top of the folder, after it had written all that they hold.
    fn add_unverified(
        &mut self,
        folder: &Path,
        name: &str,
        listed_at: SystemTime,
        is_named_by_content: NamedByContent,
    ) {
        if name == MANIFEST || !is_inside(folder, name) {
            return;
        }
        for found in walkdir::WalkDir::new(folder.join(name)).into_iter().flatten() {
            let Some(file) = relative(folder, found.path()) else { continue };
            let time = found.metadata().ok().and_then(|about| about.modified().ok());
            // It gave everything in `evidence` a name that follows from its content.
            let is_likely = is_named_by_content(&file)
                || name != "evidence" && time.is_some_and(|time| time <= listed_at);
            if is_likely && let Ok(content) = Content::of(found.path()) {
                self.add(Entry { file, content, export: None, unverified: true });
            }
        }
    }

    pub fn add(&mut self, entry: Entry) {
        let entries = self.0.entry(entry.file.clone()).or_default();
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.values().flatten()
    }

    pub fn of_file(&self, file: &str) -> &[Entry] {
        self.0.get(file).map_or(&[], Vec::as_slice)
    }

    pub fn text(&self) -> String {
        self.entries().map(json_line).collect()
    }
}

impl FromIterator<Entry> for Manifest {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut manifest = Self::default();
        entries.into_iter().for_each(|entry| manifest.add(entry));
        manifest
    }
}
