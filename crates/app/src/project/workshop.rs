//! A project in a temporary folder, for the tests of every feature.

use std::path::PathBuf;

use clipwright_core::{id::ItemId, item::Item};
use tempfile::TempDir;

use super::Project;
use crate::{
    Profile,
    exchange::import::{ImportOptions, Loaded, load},
};

pub(crate) struct Workshop(TempDir);

impl Workshop {
    /// Its items ask “Why 0?”, “Why 1?” and so on.
    pub fn with_items(items: usize) -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        let project = Project::create(&workshop.path("P.clipwright"), &workshop.profile(), None).unwrap();
        if items > 0 {
            project.import(workshop.sheet(0..items), &ImportOptions::default(), &()).unwrap();
        }
        workshop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn profile(&self) -> Profile {
        Profile::in_folder(&self.path("profile"))
    }

    /// As the window has it open.
    pub fn open_as(&self, name: &str) -> Project {
        let project = Project::open(&self.path("P.clipwright"), &self.profile(), Some(name)).unwrap();
        project.keep_open();
        project.snapshot().unwrap();
        project
    }

    pub fn sheet(&self, ids: std::ops::Range<usize>) -> Loaded {
        let rows: String = ids.map(|id| format!("{id},Why {id}?,a,b,A,light\n")).collect();
        std::fs::write(self.path("rows.csv"), format!("id,question,A,B,answer,category\n{rows}")).unwrap();
        load(&self.path("rows.csv"), &ImportOptions::default(), &()).unwrap()
    }
}

pub(crate) fn stems(project: &Project) -> Vec<String> {
    project.snapshot().unwrap().items().iter().map(|item| item.stem.clone()).collect()
}

pub(crate) fn item_ids(project: &Project) -> Vec<ItemId> {
    project.snapshot().unwrap().items().iter().map(|item| item.id).collect()
}

pub(crate) fn reword(project: &Project, id: ItemId, stem: &str) {
    let before = project.snapshot().unwrap().item(id).unwrap().clone();
    project.save_item(&before, &Item { stem: stem.into(), ..before.clone() }).unwrap();
}
