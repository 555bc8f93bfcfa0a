//! Writing, saving and deleting items.

use std::time::{SystemTime, UNIX_EPOCH};

use clipwright_core::{
    id::{ChoiceId, ItemId, SourceId},
    item::{Choice, Evidence, Item},
    text::{count, excerpt},
};
use serde::Serialize;

use crate::{
    Project, Result,
    item_table::{ItemState, state},
    lint::LiveFinding,
};

const OPTIONS_AT_FIRST: usize = 4;

/// What the editor shows beside an item as it is typed.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Assessment {
    pub state: ItemState,
    /// What to do before it is more than a draft.
    pub gaps: Vec<String>,
    pub findings: Vec<LiveFinding>,
}

impl Project {
    /// An empty draft, in the category of the last item written here.
    pub fn new_item(&mut self, source: Option<SourceId>, evidence: Option<Evidence>) -> Result<Item> {
        self.edit("New item", |catalog, edit| {
            source.map(|source| catalog.source(source)).transpose()?;
            let last =
                catalog.items().last().filter(|item| item.origin.is_none()).cloned().unwrap_or_default();
            let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64;
            let empty = || Choice { id: ChoiceId::random(), ..Choice::default() };
            let item = Item {
                id: ItemId::random(),
                position: now_ms.max(last.position + 1),
                options: std::iter::repeat_with(empty).take(OPTIONS_AT_FIRST).collect(),
                category: last.category,
                sub_domain: last.sub_domain,
                source,
                evidence,
                ..Item::default()
            };
            edit.put(&item)?;
            Ok(item)
        })
    }

    /// Absent if the item has been deleted.
    pub fn item(&mut self, id: ItemId) -> Result<Option<Item>> {
        Ok(self.catalog()?.find_item(id).cloned())
    }

    pub fn items(&mut self) -> Result<&[Item]> {
        Ok(self.catalog()?.items())
    }

    pub fn assess(&mut self, item: &Item) -> Result<Assessment> {
        let gaps = item.gaps().into_iter().map(|gap| gap.advice().to_owned()).collect();
        Ok(Assessment { state: state(self.catalog()?, item), gaps, findings: self.check_item(item)? })
    }

    /// One undo step. Only what differs from `before` is written, so changes made elsewhere meanwhile stay.
    /// No item is refused: an unfinished one is a draft.
    pub fn save_item(&mut self, before: &Item, after: &Item) -> Result<()> {
        self.edit(&edit_label(before, after), |_, edit| {
            edit.finish_typing::<Item>(after.id)?;
            edit.patch(before, after)?;
            Ok(())
        })
    }

    /// Keeps an edit that is still being typed safe from a crash, without making an undo step of it.
    pub fn keep_typing(&self, before: &Item, after: &Item) -> Result<()> {
        Ok(self.store.keep_typing(self.author.id, before, after)?)
    }

    /// Finishes the edits that were being typed when the window last ended.
    pub fn recover_typing(&mut self) -> Result<()> {
        let unfinished = self.store.read().typing::<Item>(self.author.id)?;
        unfinished.iter().try_for_each(|(before, after)| self.save_item(before, after))
    }

    /// Drops the options that were left empty, if they are all that keeps the item a draft.
    pub fn finish_item(&mut self, id: ItemId) -> Result<()> {
        self.edit("Remove empty options", |catalog, edit| {
            let mut item = catalog.item(id)?.clone();
            item.options.retain(|option| option.key || !option.text.trim().is_empty());
            if !item.is_draft() {
                edit.put(&item)?;
            }
            Ok(())
        })
    }

    pub fn delete_items(&mut self, ids: &[ItemId]) -> Result<()> {
        self.edit(&format!("Delete {}", count(ids.len(), "item")), |_, edit| {
            for &id in ids {
                edit.finish_typing::<Item>(id)?;
                edit.remove::<Item>(id)?;
            }
            Ok(())
        })
    }
}

fn edit_label(before: &Item, after: &Item) -> String {
    let keys = |item: &Item| item.keys().map(|key| key.id).collect::<std::collections::BTreeSet<_>>();
    let parts = [
        (before.stem != after.stem, "question"),
        (keys(before) != keys(after) || before.multi_select != after.multi_select, "answer"),
        (before.options != after.options, "options"),
        (before.evidence != after.evidence, "evidence"),
        (before.category != after.category || before.sub_domain != after.sub_domain, "category"),
        (before.notes != after.notes, "notes"),
    ];
    let part = parts
        .iter()
        .find(|(changed, _)| *changed)
        .map_or(String::new(), |(_, part)| format!("the {part} of "));
    match excerpt(&after.stem, 40) {
        stem if stem.is_empty() => format!("Edit {part}a draft"),
        stem => format!("Edit {part}“{stem}”"),
    }
}
