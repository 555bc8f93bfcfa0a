//! Bringing a benchmark into the project.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::{ItemId, RawId, SourceId},
    item::{Item, Origin},
    source::Source,
    text::count,
};
use clipwright_formats::{
    Read,
    benchmark::{self, Entry, MediaReference},
};
use clipwright_store::Edit;
use serde::{Deserialize, Serialize};

use crate::{AppError, Progress, Project, Result, catalog::Catalog, files, label_columns, locate};

/// One name for every file, so that a newer version under another file name meets the items that it updates.
pub const DEFAULT_COLLECTION: &str = "imported";

#[derive(Clone, Debug, Default, Deserialize, specta::Type)]
pub struct ImportOptions {
    /// Replace items that have the same id and other content, instead of stopping.
    pub update: bool,
    pub collection: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Imported {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    /// Media files that the benchmark names and that are not there. Their items work all the same.
    pub missing_media: usize,
    pub warnings: Vec<String>,
    pub summary: String,
}

impl Project {
    /// One undo step.
    pub fn import(
        &mut self,
        path: &Path,
        options: &ImportOptions,
        progress: &impl Progress,
    ) -> Result<Imported> {
        let read = files::read(path, benchmark::MAX_BYTES, benchmark::read)?;
        self.import_entries(read, path, options, progress)
    }

    /// Media paths count from the folder of `path`.
    pub(crate) fn import_entries(
        &mut self,
        read: Read<Vec<Entry>>,
        path: &Path,
        options: &ImportOptions,
        progress: &impl Progress,
    ) -> Result<Imported> {
        let collection = options.collection.as_deref().map_or(DEFAULT_COLLECTION, str::trim);
        if collection.is_empty() {
            return Err(AppError::EmptyName);
        }
        let folder = self.folder();
        self.edit(&format!("Import {}", files::name_of(path)), |catalog, edit| {
            let mut report = Imported { warnings: read.warnings, ..Imported::default() };
            let mut media = Media::new(catalog, collection, path, folder);
            let mut identities = Identities { catalog, collection, used: HashMap::new() };
            let in_collection = catalog.items().iter().filter(|item| item.collection() == Some(collection));
            let mut position = in_collection.map(|item| item.position).max().unwrap_or(0);
            let (total, mut first_updated) = (read.content.len(), None);

            for (done, entry) in read.content.into_iter().enumerate() {
                progress.step(done, total)?;
                let id = identities.of(&entry);
                let existing = catalog.find_item(id);
                let mut item = existing.cloned().unwrap_or_else(|| {
                    position += 1;
                    let origin = Some(Origin { collection: collection.to_owned(), id: entry.id.clone() });
                    Item { id, origin, position, ..Item::default() }
                });
                if let Some(reference) = &entry.media {
                    item.source = Some(media.source(reference, catalog.source_of(&item), edit)?);
                }
                take_content(&mut item, entry);
                match existing {
                    Some(existing) if *existing == item => {
                        report.unchanged += 1;
                        continue;
                    }
                    Some(_) => {
                        report.updated += 1;
                        first_updated.get_or_insert_with(|| item.public_id());
                    }
                    None => report.added += 1,
                }
                edit.put(&item)?;
            }
            if let Some(first) = first_updated.filter(|_| !options.update) {
                let (path, collection) = (path.to_owned(), collection.to_owned());
                return Err(AppError::IdsTaken { path, collection, differing: report.updated, first });
            }
            report.missing_media = media.missing;
            report.summary = summary(&report);
            Ok(report)
        })
    }
}

/// What the file does not say stays as it is.
fn take_content(item: &mut Item, entry: Entry) {
    let earlier_options = item.options.clone();
    item.set_options(entry.options.into_iter().map(|option| (option.text, option.key)));
    item.refined &= item.options == earlier_options;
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
            Some(kept) => *kept = column,
            None => item.extra.push(column),
        }
    }
}

/// Gives a row the same id on every computer.
struct Identities<'a> {
    catalog: &'a Catalog,
    collection: &'a str,
    /// How often each row without an id has been seen before.
    used: HashMap<RawId, u32>,
}

impl Identities<'_> {
    fn of(&mut self, entry: &Entry) -> ItemId {
        let collection = self.collection.as_bytes();
        if let Some(id) = &entry.id {
            // An export of items that have no imported id, coming back.
            let own = id.parse().ok().map(ItemId).filter(|&own| {
                self.collection == DEFAULT_COLLECTION && self.catalog.find_item(own).is_some()
            });
            return own.unwrap_or_else(|| Origin::item_id(self.collection, id));
        }
        let media = entry.media.as_ref().map_or("", |media| &media.path);
        let mut parts = vec![b"row", collection, entry.stem.as_bytes(), media.as_bytes()];
        parts.extend(entry.options.iter().map(|option| option.text.as_bytes()));
        let content = RawId::derive(&parts);
        let repeats = self.used.entry(content).and_modify(|repeats| *repeats += 1).or_default();
        RawId::derive(&[&content.0, &repeats.to_le_bytes()]).into()
    }
}

/// Finds or makes the source for each path that the file names. Nothing is probed, so this is quick.
struct Media<'a> {
    collection: &'a str,
    benchmark_folder: PathBuf,
    project_folder: PathBuf,
    by_path: HashMap<PathBuf, SourceId>,
    missing: usize,
}

impl<'a> Media<'a> {
    fn new(catalog: &Catalog, collection: &'a str, benchmark: &Path, project_folder: PathBuf) -> Self {
        let by_path =
            catalog.sources().map(|source| (PathBuf::from(&source.location.absolute), source.id)).collect();
        Self {
            collection,
            benchmark_folder: locate::folder_of(benchmark),
            project_folder,
            by_path,
            missing: 0,
        }
    }

    fn source(
        &mut self,
        reference: &MediaReference,
        present: Option<&Source>,
        edit: &mut Edit<'_>,
    ) -> Result<SourceId> {
        let path = locate::absolute(&self.benchmark_folder.join(reference.path.replace('\\', "/")));
        let is_meant = |source: &&Source| {
            source.imported_path.as_ref() == Some(&reference.path)
                || Path::new(&source.location.absolute) == path
        };
        if let Some(id) =
            present.filter(is_meant).map(|source| source.id).or(self.by_path.get(&path).copied())
        {
            return Ok(id);
        }
        let id = RawId::derive(&[b"source", self.collection.as_bytes(), reference.path.as_bytes()]).into();
        if edit.read().get::<Source>(id)?.is_none() {
            self.missing += usize::from(!path.is_file());
            edit.put(&Source {
                id,
                name: files::name_of(&path),
                kind: reference.kind,
                location: locate::location(&self.project_folder, &path),
                imported_path: Some(reference.path.clone()),
                ..Source::default()
            })?;
        }
        self.by_path.insert(path, id);
        Ok(id)
    }
}

fn summary(report: &Imported) -> String {
    let Imported { added, updated, unchanged, missing_media, .. } = *report;
    let mut summary = format!("{} added, {updated} updated, {unchanged} unchanged.", count(added, "item"));
    if missing_media > 0 {
        summary +=
            &format!(" Not found: {}. The items work without them.", count(missing_media, "media file"));
    }
    summary
}
