//! Which item a row is: one that the project has, or a new one with the same id on every computer.
//!
//! A collection's name says which benchmark it is, so there the row's id is enough. In the default collection
//! anyone's sheet may have a row 1, so a new item's id derives from the question too.

use std::collections::{HashMap, HashSet};

use clipwright_core::{
    id::{ItemId, RawId},
    item::{Item, Origin},
    text::fold,
    words,
};
use clipwright_formats::benchmark::Entry;

use super::DEFAULT_COLLECTION;
use crate::{Result, project::Snapshot};

/// The share of their words that a row and an item need in common to pass for versions of one question.
const ALIKE: f64 = 0.5;

/// By collection and the file's id. A merge of different sheets leaves several items under one.
type ByOrigin<'a> = HashMap<(&'a str, &'a str), Vec<&'a Item>>;

fn by_origin(snapshot: &Snapshot) -> ByOrigin<'_> {
    let mut items = ByOrigin::new();
    for item in snapshot.items() {
        if let Some(origin) = item.collection().zip(item.imported_id()) {
            items.entry(origin).or_default().push(item);
        }
    }
    items
}

impl Snapshot {
    /// The items that this person made, where a merge has brought different sheets together; otherwise absent.
    pub(super) fn own_among_namesakes(&self) -> Result<Option<HashSet<ItemId>>> {
        if by_origin(self).values().all(|items| items.len() == 1) {
            return Ok(None);
        }
        let makers = self.read_file(|file| Ok(file.makers::<Item>()?))?.into_iter();
        Ok(Some(makers.filter(|(_, maker)| maker.id == self.author().id).map(|(item, _)| item).collect()))
    }
}

pub struct Identities<'a> {
    pub snapshot: &'a Snapshot,
    pub collection: &'a str,
    by_origin: ByOrigin<'a>,
    own: Option<HashSet<ItemId>>,
    /// How often each row without an id has been seen before.
    used: HashMap<RawId, u32>,
}

impl<'a> Identities<'a> {
    /// `own` is from [`Snapshot::own_among_namesakes`].
    pub fn new(snapshot: &'a Snapshot, collection: &'a str, own: Option<HashSet<ItemId>>) -> Self {
        Self { snapshot, collection, by_origin: by_origin(snapshot), own, used: HashMap::new() }
    }

    pub fn of(&mut self, entry: &Entry) -> ItemId {
        match &entry.id {
            Some(id) if self.collection == DEFAULT_COLLECTION => self.in_default_collection(id, entry),
            Some(id) => Origin::item_id(self.collection, id),
            None => {
                let mut parts = vec![
                    b"row",
                    self.collection.as_bytes(),
                    entry.stem.as_bytes(),
                    media_of(entry).as_bytes(),
                ];
                parts.extend(entry.options.iter().map(|option| option.text.as_bytes()));
                let content = RawId::derive(&parts);
                let repeats = self.used.entry(content).and_modify(|repeats| *repeats += 1).or_default();
                RawId::derive(&[&content.0, &repeats.to_le_bytes()]).into()
            }
        }
    }

    fn in_default_collection(&self, id: &str, entry: &Entry) -> ItemId {
        let is_here = |id: &ItemId| self.snapshot.find_item(*id).is_some();
        let named = |origin| self.by_origin.get(&origin).map_or(&[][..], Vec::as_slice);
        // An export coming back names an item that has no imported id, or one whose id others have too.
        let prefixed = || self.rank(entry, named(id.split_once('/')?)).first().map(|(_, item)| *item);
        let derived = derived_id(id, entry);
        (id.parse().ok().map(ItemId).filter(is_here))
            .or_else(prefixed)
            .or_else(|| Some(derived).filter(is_here))
            .or_else(|| self.earlier_version(entry, named((DEFAULT_COLLECTION, id))))
            .unwrap_or(derived)
    }

    /// Among several people's sheets an id proves nothing, and a row that is like none of them is a new question.
    fn earlier_version(&self, entry: &Entry, namesakes: &[&Item]) -> Option<ItemId> {
        let Some(own) = &self.own else { return namesakes.first().map(|item| item.id) };
        match self.rank(entry, namesakes)[..] {
            [(best, item)] if best >= ALIKE => Some(item),
            [(best, item), (next, _), ..] if best >= ALIKE && best > next => Some(item),
            ref ranked => ranked.iter().map(|&(_, item)| item).find(|item| own.contains(item)),
        }
    }

    /// The likeliest first, and otherwise in the project's order.
    fn rank(&self, entry: &Entry, items: &[&Item]) -> Vec<(f64, ItemId)> {
        let row = words(&entry.stem, entry.options.iter().map(|option| &option.text), media_of(entry));
        let likeness = |item: &&Item| {
            let media = self.snapshot.source_of(item).and_then(|source| source.imported_path.as_deref());
            let own =
                words(&item.stem, item.options.iter().map(|option| &option.text), media.unwrap_or_default());
            (row.intersection(&own).count() as f64 / row.union(&own).count() as f64, item.id)
        };
        let mut ranked: Vec<_> = items.iter().map(likeness).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        ranked
    }
}

fn media_of(entry: &Entry) -> &str {
    entry.media.as_ref().map_or("", |media| &media.path)
}

/// Each option and the media count as one word.
fn words<'a>(stem: &str, options: impl Iterator<Item = &'a String>, media: &str) -> HashSet<String> {
    let mut words: HashSet<_> = words::split(stem).into_iter().collect();
    words.extend(options.map(|option| fold(option)).chain([media.to_owned()]));
    words
}

/// Leaves out the key, the labels and the order of the options: sheets that differ in those hold one question.
fn derived_id(id: &str, entry: &Entry) -> ItemId {
    let (stem, mut options) =
        (fold(&entry.stem), Vec::from_iter(entry.options.iter().map(|option| fold(&option.text))));
    options.sort();
    let span =
        entry.evidence.map(|evidence| format!("{} {}", evidence.span.start_ms(), evidence.span.end_ms()));
    let parts = ["question", id, &stem, media_of(entry), span.as_deref().unwrap_or_default()];
    RawId::derive(&Vec::from_iter(
        parts.into_iter().chain(options.iter().map(String::as_str)).map(str::as_bytes),
    ))
    .into()
}
