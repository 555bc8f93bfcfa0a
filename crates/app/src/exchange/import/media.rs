//! The source for each path that a benchmark names.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::{ItemId, SourceId},
    source::Source,
};
use clipwright_formats::benchmark::MediaReference;

use super::{
    Loaded,
    finder::{Finder, stated_path},
    source_ids::SourceIds,
};
use crate::{
    evidence, fs,
    library::{Probed, informed, locate},
    project::Snapshot,
};

pub struct Places {
    pub project: PathBuf,
    pub embedded: PathBuf,
}

pub struct Media<'a> {
    snapshot: &'a Snapshot,
    ids: SourceIds<'a>,
    places: &'a Places,
    benchmark_folder: &'a Path,
    pub finder: Finder<'a>,
    probed: &'a Probed,
    /// Also by where each is if it has moved with the project.
    known: HashMap<PathBuf, SourceId>,
    seen: HashMap<String, SourceId>,
    counted: HashSet<SourceId>,
    /// New and relinked sources, for the caller to store.
    pub changed: Vec<Source>,
    /// The embedded files that items now rest on.
    pub needed: BTreeSet<String>,
    /// Each source whose file is there.
    pub found: Vec<(SourceId, PathBuf)>,
    pub missing: usize,
}

impl<'a> Media<'a> {
    pub fn new(snapshot: &'a Snapshot, collection: &'a str, loaded: &'a Loaded, places: &'a Places) -> Self {
        Self {
            snapshot,
            ids: SourceIds::new(snapshot, collection),
            places,
            benchmark_folder: &loaded.folder,
            finder: Finder::new(&loaded.picked_media),
            probed: &loaded.probed,
            known: snapshot
                .sources()
                .flat_map(|source| {
                    locate::usual_places(&places.project, source).map(|path| (path, source.id))
                })
                .collect(),
            seen: HashMap::new(),
            counted: HashSet::new(),
            changed: Vec::new(),
            needed: BTreeSet::new(),
            found: Vec::new(),
            missing: 0,
        }
    }

    pub fn named(&self) -> usize {
        self.counted.len()
    }

    /// `present` is the source that the item has now.
    pub fn source(&mut self, reference: &MediaReference, item: ItemId, present: Option<&Source>) -> SourceId {
        let is_embedded = !reference.files.is_empty();
        let folder = if is_embedded { &self.places.embedded } else { self.benchmark_folder };
        let stated = stated_path(folder, reference);
        // An export coming back names the clip that was cut from the item's own source.
        let is_meant = |source: &&Source| {
            source.imported_path.as_ref() == Some(&reference.path)
                || Path::new(&source.location.absolute) == stated
                || evidence::is_piece_name(&reference.path)
        };
        let present = present.filter(is_meant);
        if present.is_none_or(|source| Path::new(&source.location.absolute) == stated) {
            self.needed.extend(reference.files.iter().cloned());
        }
        let present = present.map(|source| source.id);
        if let Some(&id) = self.seen.get(&reference.path).filter(|_| present.is_none()) {
            return id;
        }
        let found =
            if is_embedded { Some(stated.clone()) } else { self.finder.find(&stated, reference.kind) };
        let path = found.as_deref().unwrap_or(&stated);
        let derived = || self.ids.of(reference, item);
        let id = present.or_else(|| self.known.get(path).copied()).unwrap_or_else(derived);
        if present.is_none() {
            self.seen.insert(reference.path.clone(), id);
        }
        if !self.counted.insert(id) {
            return id;
        }
        self.found.extend(found.clone().map(|file| (id, file)));
        let location = || locate::location(&self.places.project, path);
        match self.snapshot.source(id) {
            Ok(source) if let Some(file) = locate::find(&self.places.project, source) => {
                self.changed.extend(Some(informed(source, &file, self.probed)).filter(|now| now != source));
            }
            // One that has been seen is known by its content, which only relinking checks.
            Ok(source)
                if found.is_some() && source.facts.is_none() && !evidence::is_piece_name(&reference.path) =>
            {
                self.changed.push(Source { location: location(), ..informed(source, path, self.probed) });
            }
            Ok(_) => self.missing += 1,
            Err(_) => {
                self.missing += usize::from(found.is_none());
                let source = Source {
                    id,
                    name: fs::name_of(path),
                    kind: reference.kind,
                    location: location(),
                    imported_path: (!is_embedded).then(|| reference.path.clone()),
                    ..Source::default()
                };
                self.changed.push(informed(&source, path, self.probed));
            }
        }
        id
    }
}
