//! Searching, filtering and sorting the table of items.

use std::{
    cell::LazyCell,
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use clipwright_core::{
    id::{ItemId, SourceId},
    item::{Choice, Evidence, Item},
    review::Status,
    statistics::{Census, Chart, Measure},
    text::fold,
};
use serde::{Deserialize, Serialize};

use crate::{
    diagnostic::Code,
    project::Snapshot,
    quality::{Purpose, Readiness},
    review::Among,
};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, specta::Type)]
pub struct ItemQuery {
    /// Every word must occur somewhere in the item.
    pub search: String,
    pub category: Option<String>,
    pub collection: Option<String>,
    pub source: Option<SourceId>,
    pub state: Option<ItemState>,
    /// Bars of the statistics that an item must be in.
    pub bars: Vec<(Measure, String)>,
    /// A figure of the overview, with its title.
    pub among: Option<(Among, String)>,
    /// Absent for the project's own order.
    pub sort: Option<ItemSort>,
    pub descending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum ItemState {
    Draft,
    Proposal,
    /// It waits for partners, and stays out of exports meanwhile.
    HeldBack,
    Blocked,
    /// Blocked, and left out of exports meanwhile.
    SetAside,
    /// Nothing blocks it but that nobody has put it in review.
    ToReview,
    InReview,
    Ready,
    Rejected,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum ItemSort {
    Stem,
    Category,
    Media,
    State,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ItemPage {
    /// How many items match, on all pages.
    pub total: usize,
    pub rows: Vec<ItemRow>,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct ItemRow {
    pub id: ItemId,
    pub imported_id: Option<String>,
    pub stem: String,
    pub options: Vec<Choice>,
    pub category: String,
    pub source: Option<SourceId>,
    pub media: String,
    pub tags: Vec<String>,
    pub evidence: Option<Evidence>,
    pub state: ItemState,
    /// What blocks it, in a few words each.
    pub blocks: Vec<String>,
}

/// What there is to filter by, and to offer while typing.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Facets {
    /// With the number of items in each; the taxonomy's are there even with none.
    pub categories: Vec<(String, usize)>,
    pub sub_domains: Vec<String>,
    pub collections: Vec<String>,
    pub tags: Vec<String>,
}

impl Snapshot {
    pub fn item_page(&self, query: &ItemQuery, offset: usize, length: usize) -> ItemPage {
        let places = self.matches(query);
        let page = places.iter().skip(offset).take(length);
        ItemPage { total: places.len(), rows: rows(self, page.map(|&place| &self.items()[place])) }
    }

    /// Absent if the item does not match.
    pub fn item_place(&self, query: &ItemQuery, id: ItemId) -> Option<usize> {
        let wanted = self.items().place(id)?;
        self.matches(query).iter().position(|&place| place == wanted)
    }

    /// Does the first search's work ahead of it.
    pub fn prepare_to_search(&self) {
        (0..self.items().len()).for_each(|place| _ = self.search_text(place));
        self.table.states(self);
    }

    fn matches(&self, query: &ItemQuery) -> Arc<Vec<usize>> {
        self.table.matches(query, || matching_places(self, query))
    }

    pub fn item_ids(&self, query: &ItemQuery) -> Vec<ItemId> {
        matching(self, query).iter().map(|item| item.id).collect()
    }

    /// Of the items that match.
    pub fn statistics(&self, query: &ItemQuery) -> Vec<Chart> {
        Census::of(self.items()).charts(&matching(self, query))
    }

    pub fn facets(&self) -> Facets {
        let mut categories: BTreeMap<&str, usize> = BTreeMap::new();
        let (mut sub_domains, mut collections) = (BTreeSet::new(), BTreeSet::new());
        for item in self.items() {
            *categories.entry(&item.category).or_default() += 1;
            sub_domains.insert(item.sub_domain.as_str());
            collections.extend(item.collection());
        }
        for category in self.taxonomy().categories() {
            categories.entry(&category.name).or_default();
            // A subclass without terms is a sub-domain, as MuseBench's are.
            let subclasses = self.taxonomy().subclasses_of(category.id).iter();
            sub_domains.extend(
                subclasses
                    .filter(|one| self.taxonomy().terms_of(one.id).is_empty())
                    .map(|one| one.name.as_str()),
            );
        }
        let named = |names: BTreeSet<&str>| {
            names.into_iter().filter(|name| !name.is_empty()).map(String::from).collect()
        };
        // "Lighting" and "lighting" are one category, under its commonest spelling.
        let mut spellings: Vec<_> = categories.into_iter().filter(|(name, _)| !name.is_empty()).collect();
        spellings.sort_by_key(|&(_, items)| Reverse(items));
        let mut categories: BTreeMap<String, (String, usize)> = BTreeMap::new();
        for (name, items) in spellings {
            categories.entry(fold(name)).or_insert_with(|| (name.to_owned(), 0)).1 += items;
        }
        Facets {
            categories: categories.into_values().collect(),
            sub_domains: named(sub_domains),
            collections: named(collections),
            tags: named(self.items().iter().flat_map(|item| &item.tags).map(String::as_str).collect()),
        }
    }
}

pub(crate) fn matching<'a>(snapshot: &'a Snapshot, query: &ItemQuery) -> Vec<&'a Item> {
    matching_places(snapshot, query).into_iter().map(|place| &snapshot.items()[place]).collect()
}

fn matching_places(snapshot: &Snapshot, query: &ItemQuery) -> Vec<usize> {
    let items = snapshot.items();
    let search = fold(&query.search);
    let words: Vec<&str> = search.split_whitespace().collect();
    let category = query.category.as_deref().map(fold);
    let census = LazyCell::new(|| Census::of(items));
    let mut spellings: BTreeMap<&str, bool> = BTreeMap::new();
    let states = LazyCell::new(|| snapshot.table.states(snapshot));
    let is_among = query.among.as_ref().map(|(among, _)| among.test(snapshot));
    let matches = |&place: &usize| {
        let item = &items[place];
        category.as_ref().is_none_or(|category| {
            *spellings.entry(&item.category).or_insert_with(|| *category == fold(&item.category))
        }) && query.collection.as_deref().is_none_or(|collection| item.collection() == Some(collection))
            && query.source.is_none_or(|source| item.source == Some(source))
            && query.bars.iter().all(|(measure, label)| census.is_in_bar(item, *measure, label))
            && words.iter().all(|word| snapshot.search_text(place).contains(word))
            && query.state.is_none_or(|wanted| states[&item.id] == wanted)
            && is_among.as_ref().is_none_or(|is_among| is_among(item))
    };
    let mut places: Vec<usize> = (0..items.len()).filter(matches).collect();
    match query.sort {
        None => {}
        Some(ItemSort::Stem) => places.sort_by_cached_key(|&place| items[place].stem.to_lowercase()),
        Some(ItemSort::Category) => places.sort_by_cached_key(|&place| items[place].category.to_lowercase()),
        Some(ItemSort::Media) => places.sort_by_cached_key(|&place| {
            let item = &items[place];
            (media_name(snapshot, item).to_lowercase(), item.evidence.map(|evidence| evidence.span))
        }),
        Some(ItemSort::State) => places.sort_by_cached_key(|&place| states[&items[place].id]),
    }
    if query.descending {
        places.reverse();
    }
    places
}

pub(crate) fn state(readiness: &Readiness<'_>, item: &Item) -> ItemState {
    state_with(item, &readiness.open_blocks(item).iter().map(|block| block.code).collect::<Vec<_>>())
}

/// `blocks` are those that nobody has waived.
pub(crate) fn state_with(item: &Item, blocks: &[Code]) -> ItemState {
    match (item.status(), blocks) {
        (Status::Rejected, _) => ItemState::Rejected,
        _ if item.is_draft() => ItemState::Draft,
        _ if item.proposal.is_some() => ItemState::Proposal,
        _ if item.is_held_back() => ItemState::HeldBack,
        (_, []) => ItemState::Ready,
        (Status::InReview, [Code::NotAccepted]) => ItemState::InReview,
        _ if item.set_aside => ItemState::SetAside,
        (_, [Code::NotAccepted]) => ItemState::ToReview,
        _ => ItemState::Blocked,
    }
}

fn media_name<'a>(snapshot: &'a Snapshot, item: &Item) -> &'a str {
    snapshot.source_of(item).map_or("", |source| &source.name)
}

pub(crate) fn rows<'a>(snapshot: &Snapshot, items: impl IntoIterator<Item = &'a Item>) -> Vec<ItemRow> {
    let readiness = Readiness::new(snapshot, Purpose::ANY);
    let row = |item: &Item| {
        let blocks: Vec<_> = readiness.open_blocks(item).iter().map(|block| block.code).collect();
        ItemRow {
            id: item.id,
            imported_id: item.imported_id().map(String::from),
            stem: item.stem.clone(),
            options: item.options.clone(),
            category: item.category.clone(),
            source: item.source,
            media: media_name(snapshot, item).to_owned(),
            tags: item.tags.clone(),
            evidence: item.evidence,
            state: state_with(item, &blocks),
            blocks: blocks.into_iter().map(Code::title).collect(),
        }
    };
    items.into_iter().map(row).collect()
}
