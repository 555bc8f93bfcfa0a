//! The items in the project's order. Snapshots share those that are the same, so a commit copies only pointers.

use std::{
    collections::HashMap,
    ops::Index,
    sync::{Arc, OnceLock},
};

use clipwright_core::{
    id::{ItemId, SourceId},
    item::Item,
    text::fold,
};

use super::Changes;
use crate::Result;

#[derive(Clone, Default)]
pub struct ItemIndex {
    entries: Arc<Vec<Arc<Entry>>>,
    places: Arc<HashMap<ItemId, usize>>,
    by_source: Arc<OnceLock<HashMap<SourceId, Vec<usize>>>>,
}

pub struct Entry {
    item: Item,
    search_text: OnceLock<String>,
}

impl Entry {
    fn of(item: Item) -> Arc<Self> {
        Arc::new(Self { item, search_text: OnceLock::new() })
    }
}

type Iter<'a> = std::iter::Map<std::slice::Iter<'a, Arc<Entry>>, fn(&Arc<Entry>) -> &Item>;

impl ItemIndex {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn iter(&self) -> Iter<'_> {
        self.entries.iter().map(|entry| &entry.item)
    }

    pub fn last(&self) -> Option<&Item> {
        self.iter().next_back()
    }

    pub fn place(&self, id: ItemId) -> Option<usize> {
        self.places.get(&id).copied()
    }

    pub fn on_source(&self, source: SourceId) -> impl Iterator<Item = &Item> {
        let by_source = self.by_source.get_or_init(|| {
            let mut by_source: HashMap<_, Vec<_>> = HashMap::new();
            let sourced = self.iter().enumerate().filter_map(|(place, item)| Some((item.source?, place)));
            sourced.for_each(|(source, place)| by_source.entry(source).or_default().push(place));
            by_source
        });
        by_source.get(&source).into_iter().flatten().map(|&place| &self[place])
    }

    /// Everything that a person might search for in the item at this place, folded.
    pub(super) fn search_text<'a>(&self, place: usize, media: impl FnOnce(&Item) -> Option<&'a str>) -> &str {
        let Entry { item, search_text } = &*self.entries[place];
        search_text.get_or_init(|| {
            let mut parts = vec![item.imported_id().unwrap_or_default(), &item.stem, &item.category];
            parts.extend([item.sub_domain.as_str(), &item.notes]);
            parts.extend(item.tags.iter().chain([&item.task_type]).map(String::as_str));
            parts.extend(item.options.iter().map(|option| option.text.as_str()));
            if let Some(name) = media(item) {
                parts.push(name);
            }
            parts.extend(item.drafted_by.iter().flat_map(|by| ["model-drafted", &by.model]));
            fold(&parts.join(" "))
        })
    }

    /// For when the source has another name.
    pub(super) fn forget_search_text(&mut self, source: SourceId) {
        let places: Vec<_> = self.on_source(source).filter_map(|item| self.place(item.id)).collect();
        for place in places {
            let item = self[place].clone();
            Arc::make_mut(&mut self.entries)[place] = Entry::of(item);
        }
    }

    /// Gives the items that changed.
    pub(super) fn follow(&mut self, changes: &Changes<'_>) -> Result<Vec<ItemId>> {
        let changed = changes.records(Entry::of)?;
        let ids: Vec<ItemId> = changed.iter().map(|&(id, _)| id.into()).collect();
        if changed.is_empty() {
            return Ok(ids);
        }
        let (entries, mut moved) = (Arc::make_mut(&mut self.entries), HashMap::new());
        let keeps_its_place =
            |old: &Item, new: &Item| old.sort_key() == new.sort_key() && old.source == new.source;
        for (id, entry) in changed {
            match (entry, self.places.get(&id.into())) {
                (Some(entry), Some(&place)) if keeps_its_place(&entries[place].item, &entry.item) => {
                    entries[place] = entry
                }
                (entry, _) => drop(moved.insert(ItemId(id), entry)),
            }
        }
        if !moved.is_empty() {
            entries.retain(|entry| !moved.contains_key(&entry.item.id));
            // As they were read, which is nearly their order.
            entries.extend(ids.iter().filter_map(|id| moved.remove(id).flatten()));
            entries.sort_by(|one, other| one.item.sort_key().cmp(&other.item.sort_key()));
            self.places = Arc::new(entries.iter().map(|entry| entry.item.id).zip(0..).collect());
            self.by_source = Arc::default();
        }
        Ok(ids)
    }
}

impl Index<usize> for ItemIndex {
    type Output = Item;

    fn index(&self, place: usize) -> &Item {
        &self.entries[place].item
    }
}

impl<'a> IntoIterator for &'a ItemIndex {
    type Item = &'a Item;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}
