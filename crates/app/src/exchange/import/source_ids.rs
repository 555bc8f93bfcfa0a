//! The id of the source that a benchmark names by a path.

use std::collections::HashMap;

use clipwright_core::id::{ItemId, RawId, SourceId};
use clipwright_formats::benchmark::MediaReference;

use super::DEFAULT_COLLECTION;
use crate::project::Snapshot;

pub struct SourceIds<'a> {
    collection: &'a str,
    /// Those that the collection's items have already.
    by_path: HashMap<&'a str, SourceId>,
}

impl<'a> SourceIds<'a> {
    pub fn new(snapshot: &'a Snapshot, collection: &'a str) -> Self {
        let items = snapshot.items().iter().filter(|item| item.collection() == Some(collection));
        let sources = items.filter_map(|item| snapshot.source_of(item));
        let by_path =
            sources.filter_map(|source| Some((source.imported_path.as_deref()?, source.id))).collect();
        Self { collection, by_path }
    }

    /// Two people's sheets may each name a `clip.mp4` of their own, so in the default collection the first item
    /// about it is part of the id. An embedded file is named after its content.
    pub fn of(&self, reference: &MediaReference, first_item: ItemId) -> SourceId {
        let mut parts = vec![b"source", self.collection.as_bytes(), reference.path.as_bytes()];
        if self.collection != DEFAULT_COLLECTION || !reference.files.is_empty() {
            return RawId::derive(&parts).into();
        }
        parts.push(&first_item.0.0);
        self.by_path.get(reference.path.as_str()).copied().unwrap_or_else(|| RawId::derive(&parts).into())
    }
}
