//! Searching, filtering and sorting the table of items.

use std::{
    cell::LazyCell,
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use clipwright_core::{
    id::{ItemId, SourceId},
    item::{Choice, Evidence, Item},
    review::Status,
    statistics::{Census, Chart, Measure},
    text::fold,
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Project, Result,
    diagnostic::Code,
    project::Catalog,
    quality::{Purpose, Readiness},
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
    /// Absent for the project's own order.
    pub sort: Option<ItemSort>,
    pub descending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum ItemState {
    Draft,
    Proposal,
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

impl Project {
    pub fn item_page(&mut self, query: &ItemQuery, offset: usize, length: usize) -> Result<ItemPage> {
        self.with_matches(query, |catalog, places| {
            let page = places.iter().skip(offset).take(length);
            let rows = rows(catalog, page.map(|&place| &catalog.items()[place]));
            ItemPage { total: places.len(), rows }
        })
    }

    fn with_matches<T>(
        &mut self,
        query: &ItemQuery,
        read: impl FnOnce(&Catalog, &[usize]) -> T,
    ) -> Result<T> {
        self.catalog()?;
        let known = self.catalog.last_match.take().filter(|(asked, _)| asked == query);
        let (query, places) = known.unwrap_or_else(|| (query.clone(), matching_places(&self.catalog, query)));
        let found = read(&self.catalog, &places);
        self.catalog.last_match = Some((query, places));
        Ok(found)
    }

    /// Does a little of the first search's work ahead of it. Says whether there is more.
    pub fn prepare_to_search(&mut self) -> bool {
        self.catalog.prepare()
    }

    /// Absent if the item does not match.
    pub fn item_place(&mut self, query: &ItemQuery, id: ItemId) -> Result<Option<usize>> {
        self.with_matches(query, |catalog, places| {
            places.iter().position(|&place| catalog.items()[place].id == id)
        })
    }

    pub fn item_ids(&mut self, query: &ItemQuery) -> Result<Vec<ItemId>> {
        Ok(matching(self.catalog()?, query).iter().map(|item| item.id).collect())
    }

    /// Of the items that match.
    pub fn statistics(&mut self, query: &ItemQuery) -> Result<Vec<Chart>> {
        let catalog = self.catalog()?;
        Ok(Census::of(catalog.items()).charts(&matching(catalog, query)))
    }

    pub fn facets(&mut self) -> Result<Facets> {
        let catalog = self.catalog()?;
        let mut categories: BTreeMap<&str, usize> = BTreeMap::new();
        let (mut sub_domains, mut collections) = (BTreeSet::new(), BTreeSet::new());
        for item in catalog.items() {
            *categories.entry(&item.category).or_default() += 1;
            sub_domains.insert(item.sub_domain.as_str());
            collections.extend(item.collection());
        }
        for category in catalog.taxonomy().categories() {
            categories.entry(&category.name).or_default();
            // A subclass without terms is a sub-domain, as MuseBench's are.
            let subclasses = catalog.taxonomy().subclasses_of(category.id).iter();
            sub_domains.extend(
                subclasses
                    .filter(|one| catalog.taxonomy().terms_of(one.id).is_empty())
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
        Ok(Facets {
            categories: categories.into_values().collect(),
            sub_domains: named(sub_domains),
            collections: named(collections),
            tags: named(catalog.items().iter().flat_map(|item| &item.tags).map(String::as_str).collect()),
        })
    }
}

pub(crate) fn matching<'a>(catalog: &'a Catalog, query: &ItemQuery) -> Vec<&'a Item> {
    matching_places(catalog, query).into_iter().map(|place| &catalog.items()[place]).collect()
}

fn matching_places(catalog: &Catalog, query: &ItemQuery) -> Vec<usize> {
    let items = catalog.items();
    let search = fold(&query.search);
    let words: Vec<&str> = search.split_whitespace().collect();
    let category = query.category.as_deref().map(fold);
    let census = LazyCell::new(|| Census::of(items));
    let mut spellings: BTreeMap<&str, bool> = BTreeMap::new();
    let readiness = Readiness::new(catalog, Purpose::ANY);
    if query.state.is_some() || query.sort == Some(ItemSort::State) {
        (0..items.len()).into_par_iter().for_each(|place| _ = catalog.state_at(place, &readiness));
    }
    let matches = |&place: &usize| {
        let item = &items[place];
        category.as_ref().is_none_or(|category| {
            *spellings.entry(&item.category).or_insert_with(|| *category == fold(&item.category))
        }) && query.collection.as_deref().is_none_or(|collection| item.collection() == Some(collection))
            && query.source.is_none_or(|source| item.source == Some(source))
            && query.bars.iter().all(|(measure, label)| census.is_in_bar(item, *measure, label))
            && words.iter().all(|word| catalog.search_text(place).contains(word))
            && query.state.is_none_or(|wanted| catalog.state_at(place, &readiness) == wanted)
    };
    let mut places: Vec<usize> = (0..items.len()).filter(matches).collect();
    match query.sort {
        None => {}
        Some(ItemSort::Stem) => places.sort_by_cached_key(|&place| items[place].stem.to_lowercase()),
        Some(ItemSort::Category) => places.sort_by_cached_key(|&place| items[place].category.to_lowercase()),
        Some(ItemSort::Media) => places.sort_by_cached_key(|&place| {
            let item = &items[place];
            (media_name(catalog, item).to_lowercase(), item.evidence.map(|evidence| evidence.span))
        }),
        Some(ItemSort::State) => places.sort_by_cached_key(|&place| catalog.state_at(place, &readiness)),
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
        (_, []) => ItemState::Ready,
        (Status::InReview, [Code::NotAccepted]) => ItemState::InReview,
        _ if item.set_aside => ItemState::SetAside,
        (_, [Code::NotAccepted]) => ItemState::ToReview,
        _ => ItemState::Blocked,
    }
}

fn media_name<'a>(catalog: &'a Catalog, item: &Item) -> &'a str {
    catalog.source_of(item).map_or("", |source| &source.name)
}

pub(crate) fn rows<'a>(catalog: &Catalog, items: impl IntoIterator<Item = &'a Item>) -> Vec<ItemRow> {
    let readiness = Readiness::new(catalog, Purpose::ANY);
    let row = |item: &Item| {
        let blocks: Vec<_> = readiness.open_blocks(item).iter().map(|block| block.code).collect();
        ItemRow {
            id: item.id,
            imported_id: item.imported_id().map(String::from),
            stem: item.stem.clone(),
            options: item.options.clone(),
            category: item.category.clone(),
            source: item.source,
            media: media_name(catalog, item).to_owned(),
            tags: item.tags.clone(),
            evidence: item.evidence,
            state: state_with(item, &blocks),
            blocks: blocks.into_iter().map(Code::title).collect(),
        }
    };
    items.into_iter().map(row).collect()
}
