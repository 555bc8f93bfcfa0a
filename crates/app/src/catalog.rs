//! The items, sources and taxonomy in memory. Tables, checks and refinement read all of them at once, so they
//! are loaded once, and after that only what an operation touched is read again.

use std::{collections::HashMap, sync::OnceLock};

use clipwright_core::{
    checks::CheckSettings,
    id::{ItemId, SourceId},
    item::Item,
    source::Source,
    taxonomy::Taxonomy,
    text::fold,
};
use clipwright_store::{Kind, Reader};

use crate::{
    AppError, Result,
    item_table::{ItemQuery, ItemState, state},
};

/// About two milliseconds of work.
const PREPARED_AT_ONCE: usize = 500;

#[derive(Default)]
pub struct Catalog {
    /// Absent until the first load.
    revision: Option<i64>,
    items: Vec<Item>,
    places: HashMap<ItemId, usize>,
    /// Beside `items`.
    derived: Vec<Derived>,
    /// The items that the table last asked for, by their places: scrolling asks for the same ones again and again.
    pub(crate) last_match: Option<(ItemQuery, Vec<usize>)>,
    /// How many of `derived` have been filled in ahead of need.
    prepared: usize,
    sources: HashMap<SourceId, Source>,
    taxonomy: Taxonomy,
    check_settings: CheckSettings,
}

/// What searching and filtering need of an item. Each part is made at its first use.
#[derive(Default)]
struct Derived {
    search_text: OnceLock<String>,
    state: OnceLock<ItemState>,
}

impl Catalog {
    /// In the project's order.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn find_item(&self, id: ItemId) -> Option<&Item> {
        self.places.get(&id).map(|&place| &self.items[place])
    }

    pub fn item(&self, id: ItemId) -> Result<&Item> {
        self.find_item(id).ok_or(AppError::Gone("item"))
    }

    /// In no order.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.values()
    }

    pub fn source(&self, id: SourceId) -> Result<&Source> {
        self.sources.get(&id).ok_or(AppError::Gone("media"))
    }

    pub fn source_of(&self, item: &Item) -> Option<&Source> {
        self.sources.get(&item.source?)
    }

    pub fn taxonomy(&self) -> &Taxonomy {
        &self.taxonomy
    }

    pub fn check_settings(&self) -> &CheckSettings {
        &self.check_settings
    }

    /// Everything that a person might search for in the item at this place of [`Self::items`], folded.
    pub fn search_text(&self, place: usize) -> &str {
        self.derived[place].search_text.get_or_init(|| {
            let item = &self.items[place];
            let mut parts = vec![item.imported_id().unwrap_or_default(), &item.stem, &item.category];
            parts.extend([item.sub_domain.as_str(), &item.notes]);
            parts.extend(item.tags.iter().chain([&item.task_type]).map(String::as_str));
            parts.extend(item.options.iter().map(|option| option.text.as_str()));
            parts.extend(self.source_of(item).map(|source| source.name.as_str()));
            parts.extend(item.drafted_by.iter().flat_map(|by| ["model-drafted", &by.model]));
            fold(&parts.join(" "))
        })
    }

    pub fn state_at(&self, place: usize) -> ItemState {
        *self.derived[place].state.get_or_init(|| state(self, &self.items[place]))
    }

    /// Does a little of the first search's work. Says whether there is more.
    pub fn prepare(&mut self) -> bool {
        let end = self.items.len().min(self.prepared + PREPARED_AT_ONCE);
        for place in self.prepared..end {
            self.search_text(place);
            self.state_at(place);
        }
        self.prepared = end;
        end < self.items.len()
    }

    /// Catches up with the file, whoever wrote to it.
    pub fn refresh(&mut self, reader: Reader<'_>) -> clipwright_store::Result<()> {
        let revision = reader.revision()?;
        if self.revision != Some(revision) {
            self.last_match = None;
        }
        // Taken, so that a failure half-way leads to a full load next time.
        match self.revision.take() {
            Some(known) if known == revision => {}
            Some(known) if known < revision => self.update(reader, known)?,
            _ => {
                *self = Self { items: reader.all()?, ..Self::default() };
                self.sources =
                    reader.all::<Source>()?.into_iter().map(|source| (source.id, source)).collect();
                self.taxonomy = read_taxonomy(reader)?;
                self.check_settings = reader.all()?.pop().unwrap_or_default();
                self.reorder();
            }
        }
        self.revision = Some(revision);
        Ok(())
    }

    fn update(&mut self, reader: Reader<'_>, since: i64) -> clipwright_store::Result<()> {
        let (mut moved, mut taxonomy_changed, mut renamed) = (HashMap::new(), false, false);
        for (kind, id) in reader.touched_since(since)? {
            match kind {
                Kind::Item => match (reader.get::<Item>(id.into())?, self.places.get(&id.into())) {
                    (Some(item), Some(&place)) if item.sort_key() == self.items[place].sort_key() => {
                        (self.items[place], self.derived[place]) = (item, Derived::default());
                    }
                    (item, _) => drop(moved.insert(ItemId(id), item)),
                },
                Kind::Source => match reader.get::<Source>(id.into())? {
                    Some(source) => {
                        renamed |=
                            self.sources.get(&source.id).is_some_and(|known| known.name != source.name);
                        self.sources.insert(source.id, source);
                    }
                    None => drop(self.sources.remove(&id.into())),
                },
                Kind::Release | Kind::ReleasePart => {}
                Kind::Category | Kind::Subclass | Kind::Term => taxonomy_changed = true,
                Kind::CheckSettings => self.check_settings = reader.get(id.into())?.unwrap_or_default(),
                _ => {}
            }
        }
        if !moved.is_empty() {
            self.items.retain(|item| !moved.contains_key(&item.id));
            self.places.retain(|id, _| !moved.contains_key(id));
            self.items.extend(moved.into_values().flatten());
            self.reorder();
        }
        if taxonomy_changed {
            self.taxonomy = read_taxonomy(reader)?;
            self.derived.iter_mut().for_each(|derived| derived.state = OnceLock::new());
        }
        if renamed {
            self.derived.iter_mut().for_each(|derived| derived.search_text = OnceLock::new());
        }
        Ok(())
    }

    fn reorder(&mut self) {
        self.items.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        let mut before = std::mem::take(&mut self.derived);
        for (place, item) in self.items.iter().enumerate() {
            let was = self.places.insert(item.id, place);
            self.derived.push(was.map(|was| std::mem::take(&mut before[was])).unwrap_or_default());
        }
    }
}

fn read_taxonomy(reader: Reader<'_>) -> clipwright_store::Result<Taxonomy> {
    Ok(Taxonomy::new(reader.all()?, reader.all()?, reader.all()?))
}
