//! Changes to items from outside the editor: copies, many at once, and going back to an earlier version.

use clipwright_core::{
    id::ItemId,
    item::Item,
    text::{count, fold},
};
use serde::{Deserialize, Serialize};

use crate::{
    AppError, Project, Result,
    items::writing::next_position,
    project::{LogEntry, Snapshot},
};

#[derive(Clone, Debug, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum BulkEdit {
    Category(String),
    SubDomain(String),
    TaskType(String),
    AddTag(String),
    RemoveTag(String),
}

/// An item as one operation left it.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ItemVersion {
    pub change: LogEntry,
    /// Absent where the operation deleted it.
    pub item: Option<Item>,
}

impl Snapshot {
    /// Newest first.
    pub fn item_versions(&self, id: ItemId) -> Result<Vec<ItemVersion>> {
        let versions = self.read_file(|file| Ok(file.versions::<Item>(id)?))?.into_iter().rev();
        Ok(versions.map(|(operation, item)| ItemVersion { change: operation.into(), item }).collect())
    }
}

impl Project {
    /// The copy counts as written here, with no imported id.
    pub fn duplicate_item(&self, id: ItemId) -> Result<Item> {
        self.edit("Duplicate an item", |snapshot, edit| {
            let copy = Item {
                id: ItemId::random(),
                origin: None,
                position: next_position(snapshot),
                decision: Default::default(),
                from_label: None,
                set: None,
                held_back: false,
                also_true: Vec::new(),
                ..snapshot.item(id)?.clone()
            };
            edit.put(&copy)?;
            Ok(copy)
        })
    }

    /// One undo step. Says how many items changed.
    pub fn bulk_edit(&self, ids: &[ItemId], change: &BulkEdit) -> Result<usize> {
        self.edit("", |snapshot, edit| {
            let mut changed = 0;
            for id in edit.paced(ids) {
                let mut item = snapshot.item(*id?)?.clone();
                change.apply(&mut item);
                changed += usize::from(edit.put(&item)?);
            }
            edit.label = format!("Edit {}", count(changed, "item"));
            Ok(changed)
        })
    }

    /// A new edit, so the versions since stay in the history. `change` is the id of a version's change.
    pub fn restore_item(&self, id: ItemId, change: &str) -> Result<()> {
        let version =
            self.snapshot()?.item_versions(id)?.into_iter().find(|version| version.change.id == change);
        let item = version.and_then(|version| version.item).ok_or(AppError::Gone("version"))?;
        self.edit("Restore an earlier version", |snapshot, edit| {
            item.source.map(|source| snapshot.source(source)).transpose()?;
            Ok(edit.put(&item).map(drop)?)
        })
    }
}

impl BulkEdit {
    fn apply(&self, item: &mut Item) {
        match self {
            Self::Category(name) => item.category = name.trim().to_owned(),
            Self::SubDomain(name) => item.sub_domain = name.trim().to_owned(),
            Self::TaskType(name) => item.task_type = name.trim().to_owned(),
            Self::AddTag(tag)
                if tag.trim().is_empty() || item.tags.iter().any(|own| fold(own) == fold(tag)) => {}
            Self::AddTag(tag) => item.tags.push(tag.trim().to_owned()),
            Self::RemoveTag(tag) => item.tags.retain(|own| fold(own) != fold(tag)),
        }
    }
}
