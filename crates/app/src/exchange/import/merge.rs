//! A file's entries as items, new or in place of those with the same id.

use std::{cell::OnceCell, collections::HashMap};

use clipwright_core::{
    id::SourceId,
    item::{Choice, ExtraColumn, Item, Origin},
};
use clipwright_formats::benchmark::{Entry, literal::python_list};

use super::{ALL_PICTURES, identities::Identities, media::Media};
use crate::{
    evidence::is_piece_name,
    exchange::{
        cut_from::{self, CutFrom},
        label_columns,
    },
    project::Snapshot,
};

#[derive(Default)]
pub struct Tally {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    pub first_updated: Option<String>,
}

pub struct Merger<'a> {
    pub media: Media<'a>,
    pub tally: Tally,
    identities: Identities<'a>,
    last_position: i64,
    films: Films<'a>,
}

impl<'a> Merger<'a> {
    pub fn new(identities: Identities<'a>, media: Media<'a>) -> Self {
        let Identities { snapshot, collection, .. } = identities;
        let in_collection = snapshot.items().iter().filter(|item| item.collection() == Some(collection));
        Self {
            media,
            films: Films { snapshot, by_content: OnceCell::new() },
            tally: Tally::default(),
            identities,
            last_position: in_collection.map(|item| item.position).max().unwrap_or(0),
        }
    }

    /// The item to store, unless the project has it just so.
    pub fn merge(&mut self, mut entry: Entry) -> Option<Item> {
        let id = self.identities.of(&entry);
        let Identities { snapshot, collection, .. } = self.identities;
        let existing = snapshot.find_item(id);
        let mut item = existing.cloned().unwrap_or_else(|| {
            self.last_position += 1;
            let origin = Some(Origin { collection: collection.to_owned(), id: entry.id.clone() });
            Item { id, origin, position: self.last_position, ..Item::default() }
        });
        self.films.take_back(&mut item, &mut entry);
        if let Some(reference) = &entry.media {
            let source = self.media.source(reference, id, snapshot.source_of(&item));
            // A span and covers mean nothing on another file.
            if item.source.replace(source).is_some_and(|earlier| earlier != source) {
                (item.evidence, item.covers) = (None, Vec::new());
            }
            if reference.files.len() > 1 && existing.is_none_or(|existing| existing.source != item.source) {
                entry.extra.push(ExtraColumn {
                    name: ALL_PICTURES.into(),
                    text: python_list(&reference.files),
                    is_json: false,
                });
            }
        }
        take_content(&mut item, entry, existing.is_none());
        match existing {
            Some(existing) if *existing == item => {
                self.tally.unchanged += 1;
                return None;
            }
            Some(_) => {
                self.tally.updated += 1;
                self.tally.first_updated.get_or_insert_with(|| item.public_id());
            }
            None => self.tally.added += 1,
        }
        Some(item)
    }
}

/// The sources that exported clips may have been cut from.
struct Films<'a> {
    snapshot: &'a Snapshot,
    by_content: OnceCell<HashMap<&'a str, SourceId>>,
}

impl Films<'_> {
    /// Where the project has the film, the item rests on that and not on the clip.
    fn take_back(&self, item: &mut Item, entry: &mut Entry) {
        let Some(CutFrom { fingerprint, evidence, covers, .. }) = CutFrom::among(&entry.extra) else {
            return;
        };
        if !entry.media.as_ref().is_some_and(|media| is_piece_name(&media.path)) {
            return;
        }
        let own = self.snapshot.source_of(item).filter(|own| !is_piece_name(&own.name));
        let by_content = self.by_content.get_or_init(|| {
            self.snapshot
                .sources()
                .filter_map(|source| Some((&*source.facts.as_ref()?.fingerprint, source.id)))
                .collect()
        });
        if own.is_none() {
            let Some(&film) = fingerprint.and_then(|print| by_content.get(print.as_str())) else { return };
            (item.source, item.evidence, item.covers) = (Some(film), evidence, covers);
            item.extra.retain(|column| column.name != cut_from::COLUMN);
        }
        entry.media = None;
        entry.extra.retain(|column| column.name != cut_from::COLUMN);
    }
}

/// What the file does not say stays as it is.
fn take_content(item: &mut Item, entry: Entry, is_new: bool) {
    let earlier_options = item.options.clone();
    let was_key = |text: &str| earlier_options.iter().any(|earlier| earlier.key && earlier.text == text);
    item.set_options(entry.options.into_iter().map(|option| {
        let key = option.key || entry.withholds_answer && was_key(&option.text);
        (option.text, key)
    }));
    item.stem = entry.stem;
    item.multi_select = entry.multi_select.unwrap_or(item.multi_select || item.keys().count() > 1);
    item.evidence = entry.evidence.or(item.evidence);
    for (field, text) in [
        (&mut item.category, entry.category),
        (&mut item.sub_domain, entry.sub_domain),
        (&mut item.notes, entry.notes),
    ] {
        if let Some(text) = text {
            *field = text;
        }
    }
    for column in entry.extra {
        if label_columns::take(item, &column) {
            continue;
        }
        match item.extra.iter_mut().find(|kept| kept.name == column.name) {
            Some(kept) if kept.text == column.text => {}
            // Exports leave captions empty unless asked.
            Some(_) if column.text.is_empty() && column.name == "video_caption" => {}
            Some(kept) => *kept = column,
            // A table has the column for all rows if one item needs it.
            None if !is_new && matches!(column.text.as_str(), "" | "null") => {}
            None => item.extra.push(column),
        }
    }
    // Exports shuffle the options of an item that was written here, which is no edit to it.
    let place = |option: &Choice| earlier_options.iter().position(|earlier| earlier.id == option.id);
    if item.origin.is_none() && item.options.iter().all(|option| place(option).is_some()) {
        item.options.sort_by_key(place);
    }
    let offers = |options: &[Choice]| {
        options.iter().map(|option| (option.text.clone(), option.key)).collect::<Vec<_>>()
    };
    let (now, before) = (offers(&item.options), offers(&earlier_options));
    item.refined = item.refined && now == before;
    if now.len() != before.len() || now.iter().any(|offer| !before.contains(offer)) {
        item.leave_set();
        item.also_true.clear();
    }
}
