//! Writing the project's items as a benchmark.

use std::{collections::HashMap, path::Path};

use clipwright_core::{
    item::Item,
    source::{Source, Vetting},
    text::count,
};
use clipwright_formats::benchmark::{Entry, EntryOption, MediaReference, jsonl, shotbench};
use serde::{Deserialize, Serialize};

use crate::{Project, Result, audit, files, label_columns, locate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum ExportFormat {
    Jsonl,
    Shotbench,
}

#[derive(Clone, Debug, Deserialize, specta::Type)]
pub struct ExportOptions {
    pub format: ExportFormat,
    pub with_drafts: bool,
    pub with_notes: bool,
    /// Only the largest subset found on which blind guessing is at chance.
    pub balanced: bool,
    /// Write over a file that is there.
    pub replace: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Exported {
    pub items: usize,
    /// What was left out, or what the format could not hold.
    pub warnings: Vec<String>,
    /// The ids of the items that were left out for balance.
    pub left_out: Vec<String>,
    pub summary: String,
}

impl Project {
    /// The file appears whole or not at all.
    pub fn export(&mut self, path: &Path, options: &ExportOptions) -> Result<Exported> {
        let (project_folder, export_folder) = (self.folder(), locate::folder_of(path));
        let catalog = self.catalog()?;
        let mut items: Vec<&Item> = catalog
            .items()
            .iter()
            .filter(|item| item.is_askable() || options.with_drafts && item.proposal.is_none())
            .collect();
        let unfinished = catalog.items().len() - items.len();
        let (left_out, mut warnings) =
            if options.balanced { audit::keep_balanced(&mut items) } else { Default::default() };
        let mut warn = |items: usize, what: &str| {
            warnings.extend((items > 0).then(|| format!("{}: {what}", count(items, "item"))))
        };
        warn(unfinished, "left out, as drafts or unconfirmed proposals");

        let is_rejected =
            |item: &&&Item| catalog.source_of(item).is_some_and(|source| source.vetting == Vetting::Rejected);
        warn(items.iter().filter(is_rejected).count(), "exported, although the source was rejected");

        let media = |item: &Item| {
            catalog.source_of(item).map(|source| reference(source, &project_folder, &export_folder))
        };
        let mut entries: Vec<Entry> =
            items.iter().map(|item| entry(item, media(item), options.with_notes)).collect();
        warn(
            separate_ids(&items, &mut entries),
            "the id is in several collections, so the collection's name goes before it",
        );

        let having = |wanted: fn(&Entry) -> bool| entries.iter().filter(|entry| wanted(entry)).count();
        let text = match options.format {
            ExportFormat::Jsonl => jsonl::write(&entries),
            ExportFormat::Shotbench => {
                warn(
                    having(|entry| entry.multi_select == Some(true)),
                    "multi-select, which ShotBench's scorer cannot score",
                );
                warn(
                    having(|entry| entry.evidence.is_some()),
                    "this format has no place for the evidence span, so a model sees the whole file",
                );
                warn(
                    having(|entry| entry.notes.as_ref().is_some_and(|notes| !notes.is_empty())),
                    "this format has no place for notes",
                );
                shotbench::write(&entries)
            }
        };
        files::write(path, text.as_bytes(), options.replace)?;
        let summary = format!("Exported {} to {}", count(entries.len(), "item"), files::name_of(path));
        Ok(Exported { items: entries.len(), warnings, left_out, summary })
    }
}

fn entry(item: &Item, media: Option<MediaReference>, with_notes: bool) -> Entry {
    Entry {
        id: Some(item.public_id()),
        stem: item.stem.clone(),
        options: item
            .options
            .iter()
            .map(|option| EntryOption { text: option.text.clone(), key: option.key })
            .collect(),
        multi_select: Some(item.multi_select),
        category: Some(item.category.clone()),
        sub_domain: Some(item.sub_domain.clone()),
        media,
        evidence: item.evidence,
        notes: with_notes.then(|| item.notes.clone()),
        extra: [label_columns::of(item, with_notes), item.extra.clone()].concat(),
    }
}

/// The path as it was imported, or else from the export's folder.
fn reference(source: &Source, project_folder: &Path, export_folder: &Path) -> MediaReference {
    let path = source.imported_path.clone().unwrap_or_else(|| {
        let file =
            locate::find(project_folder, source).unwrap_or_else(|| source.location.absolute.clone().into());
        locate::relative(export_folder, &file).unwrap_or_else(|| file.to_string_lossy().into_owned())
    });
    MediaReference { path, kind: source.kind }
}

/// Makes ids unique across collections, and says how many it had to change.
fn separate_ids(items: &[&Item], entries: &mut [Entry]) -> usize {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for id in items.iter().filter_map(|item| item.imported_id()) {
        *uses.entry(id).or_default() += 1;
    }
    let mut changed = 0;
    for (item, entry) in items.iter().zip(entries) {
        if let Some((id, collection)) = item.imported_id().filter(|id| uses[id] > 1).zip(item.collection()) {
            entry.id = Some(format!("{collection}/{id}"));
            changed += 1;
        }
    }
    changed
}
