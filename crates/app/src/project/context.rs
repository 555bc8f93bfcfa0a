//! What the snapshots of one open file have in common.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use clipwright_store::{Person, Reader, SideReader, Store};

use super::locked;
use crate::{Profile, Result, evidence::FailedCuts, fs};

#[derive(Clone)]
pub(crate) struct Context {
    /// Absolute.
    pub path: PathBuf,
    pub profile: Profile,
    pub author: Person,
    pub failed_cuts: Arc<FailedCuts>,
    file: Arc<Mutex<SideReader>>,
}

impl Context {
    pub(super) fn new(store: &Store, profile: Profile, author: Person) -> Result<Self> {
        fs::shares::allow(store.path());
        let file = Arc::new(Mutex::new(store.side_reader()?));
        Ok(Self { path: store.path().to_owned(), profile, author, failed_cuts: Arc::default(), file })
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn folder(&self) -> PathBuf {
        fs::folder_of(&self.path)
    }

    pub fn is_untitled(&self) -> bool {
        self.path == self.profile.untitled_path()
    }

    /// For a copy of the file, which is to take its place.
    pub(super) fn read_from(&self, copy: &Store) -> Result<()> {
        *locked(&self.file) = copy.side_reader()?;
        Ok(())
    }

    pub(super) fn read_file<T>(&self, read: impl FnOnce(Reader<'_>) -> Result<T>) -> Result<T> {
        locked(&self.file).read(read)
    }
}
