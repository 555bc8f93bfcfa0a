//! Which media each question names, and which evidence has to be made for it.

use std::{
    collections::{HashMap, HashSet, hash_map},
    path::{Path, PathBuf},
};

use clipwright_core::{
    cue::Cue,
    id::{ItemId, SourceId},
    item::{Evidence, ExtraColumn, Item},
    source::{MediaKind, Source},
};
use clipwright_formats::benchmark::{MediaReference, writer::Format};

use super::{EvidenceForm, ExportOptions, media::Wanted};
use crate::{
    Project, Result,
    evidence::{NarrationSummary, Piece, Variant},
    import::ALL_PICTURES,
    locate,
    release::Remarks,
};

/// An item that came with several files keeps their list among its extra columns.
pub fn lists_files(column: &ExtraColumn) -> bool {
    ["path", "type", ALL_PICTURES].contains(&column.name.as_str()) && column.text.starts_with('[')
}

pub struct Planner<'a> {
    project: &'a Project,
    format: Format,
    form: EvidenceForm,
    /// The project's, and the one that paths count from.
    folders: (PathBuf, PathBuf),
    /// The sources that are at hand, where the export needs their files.
    found: HashMap<SourceId, (PathBuf, Vec<Cue>)>,
    pub wanted: HashMap<ItemId, Wanted>,
}

impl<'a> Planner<'a> {
    pub fn new(
        project: &'a Project,
        items: &[&Item],
        options: &ExportOptions,
        folder: &Path,
    ) -> Result<Self> {
        let (form, project_folder) = (options.evidence_form()?, project.folder());
        let (mut found, mut seen) = (HashMap::new(), HashSet::new());
        let sources = items.iter().filter_map(|item| project.catalog.source_of(item));
        for source in sources
            .filter(|source| (form.variant().is_some() || options.with_media_only) && seen.insert(source.id))
        {
            if let Some(path) = locate::find(&project_folder, source) {
                found.insert(source.id, (path, project.cues(source.id)?));
            }
        }
        let folders = (project_folder, folder.to_owned());
        Ok(Self { project, format: options.format, form, folders, found, wanted: HashMap::new() })
    }

    fn source(&self, item: &Item) -> Option<&'a Source> {
        self.project.catalog.source_of(item)
    }

    /// Whether the media has what the form keeps, as far as is known without opening it.
    fn suits(&self, source: &Source) -> bool {
        let has_sound =
            source.kind != MediaKind::Still && source.facts.as_ref().is_none_or(|facts| facts.has_sound);
        self.form.variant().is_none_or(|variant| variant.suits(source.kind, has_sound))
    }

    pub fn has_evidence(&self, item: &Item) -> bool {
        self.source(item).is_some_and(|source| self.found.contains_key(&source.id) && self.suits(source))
    }

    /// How many documents ELAN needs.
    pub fn timelines(&self, items: &[&Item]) -> usize {
        let timed = |item: &&Item| {
            self.source(item).filter(|source| source.kind != MediaKind::Still).map(|source| source.id)
        };
        items.iter().map(timed).collect::<HashSet<_>>().len()
    }

    pub fn remark(&self, items: &[&Item], remarks: &mut Remarks) {
        let mut remark = |what: &str, applies: &dyn Fn(&Item, &Source) -> bool| {
            let having =
                items.iter().filter(|item| self.source(item).is_some_and(|source| applies(item, source)));
            remarks.add(having.count(), what);
        };
        let Some(variant) = self.form.variant() else {
            let is_original = self.form == EvidenceForm::Original;
            return remark("the export names the original media, which has no covers", &|item, _| {
                is_original && !item.covers.is_empty()
            });
        };
        let is_found = |source: &Source| self.found.contains_key(&source.id);
        let outcome = match self.format {
            Format::Vlmevalkit | Format::LmmsEval | Format::Inspect => "a model is asked without it",
            _ => "the export names it and does not hold it",
        };
        remark(&format!("the media is missing, so {outcome}"), &|_, source| !is_found(source));
        remark(
            &format!("the media has no {}, so the question goes without any", variant.needs()),
            &|_, source| is_found(source) && !self.suits(source),
        );
        remark("of several media files, only the first goes out", &|item, source| {
            is_found(source) && item.extra.iter().any(lists_files)
        });
        if variant.is_heard() || variant == Variant::Subtitled {
            let narration = |item: &Item, source: &Source| {
                let (_, cues) = self
                    .found
                    .get(&source.id)
                    .filter(|_| source.facts.as_ref().is_some_and(|facts| facts.has_sound))?;
                Some(NarrationSummary::new(item.evidence, cues))
            };
            remark(NarrationSummary::NO_TRANSCRIPT, &|item, source| {
                narration(item, source).is_some_and(|summary| !summary.has_transcript)
            });
            remark(NarrationSummary::UNMARKED, &|item, source| {
                narration(item, source).is_some_and(|summary| summary.unmarked_cues > 0)
            });
        }
    }

    /// For the entry at this place. Where evidence is to be made, its files stand in until they have their names.
    pub fn media_of(&mut self, item: &Item, entry: usize) -> (Option<MediaReference>, Option<Evidence>) {
        let Some(source) = self.source(item).filter(|_| self.form != EvidenceForm::None) else {
            return (None, item.evidence.filter(|_| self.form == EvidenceForm::Original));
        };
        let whole = source.facts.as_ref().map(|facts| facts.duration_ns).filter(|length| *length > 0);
        let mut reference = MediaReference {
            path: self.original_path(source),
            kind: source.kind,
            files: Vec::new(),
            length_ns: whole,
        };
        let Some((variant, (path, cues))) = self.form.variant().zip(self.found.get(&source.id)) else {
            return (Some(reference), item.evidence);
        };
        if !self.suits(source) {
            return (None, None);
        }
        match self.wanted.entry(item.id) {
            hash_map::Entry::Occupied(wanted) => wanted.into_mut().entries.push(entry),
            hash_map::Entry::Vacant(vacant) => {
                let piece =
                    Piece::new(self.project.recipe(item, source, Some(path.clone()), cues), source, variant);
                vacant.insert(Wanted {
                    piece,
                    imported_path: source.imported_path.clone(),
                    entries: vec![entry],
                });
            }
        }
        reference.files.push(reference.path.clone());
        reference.length_ns =
            item.evidence.map(|evidence| evidence.span.end_ns - evidence.span.start_ns).or(whole);
        reference.kind = match variant {
            Variant::Sound => MediaKind::Audio,
            Variant::Frames => MediaKind::Still,
            _ => source.kind,
        };
        (Some(reference), None)
    }

    /// The path as it was imported, or else from the export's folder. ELAN has to find the file.
    fn original_path(&self, source: &Source) -> String {
        let (project_folder, export_folder) = &self.folders;
        let found = || locate::find(project_folder, source);
        let as_it_came =
            source.imported_path.clone().filter(|_| self.format != Format::Elan || found().is_none());
        as_it_came.unwrap_or_else(|| {
            let file = found().unwrap_or_else(|| source.location.absolute.clone().into());
            locate::relative(export_folder, &file).unwrap_or_else(|| file.to_string_lossy().into_owned())
        })
    }
}
