//! The source for each path that a benchmark names. Nothing is probed, so this is quick.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::{ItemId, SourceId},
    source::{MediaKind, Source},
};
use clipwright_formats::benchmark::MediaReference;

use super::{Loaded, source_ids::SourceIds};
use crate::{catalog::Catalog, evidence, fs, locate};

pub struct Places {
    pub project: PathBuf,
    pub embedded: PathBuf,
}

pub struct Media<'a> {
    catalog: &'a Catalog,
    ids: SourceIds<'a>,
    places: &'a Places,
    benchmark_folder: &'a Path,
    /// The files in the folder that was picked, under their [`bare_name`] and their [`name_in_folder`].
    picked: HashMap<String, Vec<&'a Path>>,
    known: HashMap<&'a Path, SourceId>,
    seen: HashMap<String, SourceId>,
    counted: HashSet<SourceId>,
    /// New and relinked sources, for the caller to store.
    pub changed: Vec<Source>,
    /// The embedded files that items now rest on.
    pub needed: BTreeSet<String>,
    /// Each source whose file is there.
    pub found: Vec<(SourceId, PathBuf)>,
    pub missing: usize,
    pub doubtful: usize,
}

/// More files of one name than this, none of them in the stated folder, are not worth comparing.
const MOST_NAMESAKES: usize = 200;

fn bare_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn name_in_folder(path: &Path) -> String {
    format!("{}/{}", path.parent().map(fs::name_of).unwrap_or_default(), bare_name(path))
}

impl<'a> Media<'a> {
    pub fn new(catalog: &'a Catalog, collection: &'a str, loaded: &'a Loaded, places: &'a Places) -> Self {
        let mut picked: HashMap<_, Vec<&Path>> = HashMap::new();
        for file in &loaded.picked_media {
            for name in [bare_name(file), name_in_folder(file)] {
                picked.entry(name).or_default().push(file);
            }
        }
        Self {
            catalog,
            ids: SourceIds::new(catalog, collection),
            places,
            benchmark_folder: &loaded.folder,
            picked,
            known: catalog
                .sources()
                .map(|source| (Path::new(&source.location.absolute), source.id))
                .collect(),
            seen: HashMap::new(),
            counted: HashSet::new(),
            changed: Vec::new(),
            needed: BTreeSet::new(),
            found: Vec::new(),
            missing: 0,
            doubtful: 0,
        }
    }

    pub fn named(&self) -> usize {
        self.counted.len()
    }

    /// `present` is the source that the item has now.
    pub fn source(&mut self, reference: &MediaReference, item: ItemId, present: Option<&Source>) -> SourceId {
        let is_embedded = !reference.files.is_empty();
        let folder = if is_embedded { &self.places.embedded } else { self.benchmark_folder };
        let stated = locate::absolute(&folder.join(reference.path.replace('\\', "/")));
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
        let found = if is_embedded || stated.is_file() {
            Some(stated.clone())
        } else {
            self.search(&stated, reference.kind)
        };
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
        match self.catalog.source(id) {
            Ok(source) if locate::find(&self.places.project, source).is_some() => {}
            // One that has been seen is known by its content, which only relinking checks.
            Ok(source)
                if found.is_some() && source.facts.is_none() && !evidence::is_piece_name(&reference.path) =>
            {
                self.changed.push(Source { location: location(), ..source.clone() });
            }
            Ok(_) => self.missing += 1,
            Err(_) => {
                self.missing += usize::from(found.is_none());
                self.changed.push(Source {
                    id,
                    name: fs::name_of(path),
                    kind: reference.kind,
                    location: location(),
                    imported_path: (!is_embedded).then(|| reference.path.clone()),
                    ..Source::default()
                });
            }
        }
        id
    }

    /// The file of that name and kind whose path ends most like the stated one, if one alone does.
    fn search(&mut self, stated: &Path, kind: MediaKind) -> Option<PathBuf> {
        let is_of_kind = |file: &&&Path| MediaKind::usual_for(&fs::name_of(file)) == Some(kind);
        let near = self
            .picked
            .get(&name_in_folder(stated))
            .filter(|files| files.iter().any(|file| is_of_kind(&file)));
        let namesakes = near.or(self.picked.get(&bare_name(stated)))?;
        if near.is_none() && namesakes.len() > MOST_NAMESAKES {
            self.doubtful += 1;
            return None;
        }
        let likeness = |file: &Path| {
            let folders = file.iter().rev().zip(stated.iter().rev()).skip(1);
            (folders.take_while(|(one, other)| one == other).count(), file.file_name() == stated.file_name())
        };
        let of_kind = namesakes.iter().filter(is_of_kind);
        let mut ranked: Vec<_> = of_kind.map(|file| (likeness(file), *file)).collect();
        ranked.sort();
        let (best, file) = ranked.pop()?;
        let is_doubtful = ranked.last().is_some_and(|(next, _)| *next == best);
        self.doubtful += usize::from(is_doubtful);
        (!is_doubtful).then(|| file.to_owned())
    }
}
