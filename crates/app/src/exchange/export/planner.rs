//! Which media each question names, and which evidence has to be made for it.

use std::{
    collections::{HashMap, HashSet, hash_map},
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::ItemId,
    item::{Evidence, Item},
    source::{MediaKind, Source},
};
use clipwright_formats::benchmark::{
    MediaReference,
    writer::{FormatGuide, MediaLayout},
};

use super::{
    EvidenceForm, ExportOptions,
    media::Wanted,
    private_paths::{path_from, public_path},
};
use crate::{
    Result,
    evidence::{Piece, Variant},
    library::locate,
    project::Snapshot,
    quality::{IfBlocked, Purpose, Readiness},
    user::Whereabouts,
};

pub struct Planner<'a> {
    snapshot: &'a Snapshot,
    guide: &'static FormatGuide,
    form: EvidenceForm,
    /// The one that paths count from.
    folder: PathBuf,
    as_is: bool,
    pub readiness: Readiness<'a>,
    pub wanted: HashMap<ItemId, Wanted>,
}

impl<'a> Planner<'a> {
    pub fn new(snapshot: &'a Snapshot, options: &ExportOptions, folder: &Path) -> Result<Self> {
        let (guide, form) = (options.format.guide(), options.evidence_form()?);
        let readiness = Readiness::new(snapshot, Purpose::export(options.format, Some(form)));
        let as_is = options.selection.if_blocked == IfBlocked::AsIs;
        Ok(Self {
            snapshot,
            guide,
            form,
            folder: folder.to_owned(),
            as_is,
            readiness,
            wanted: HashMap::new(),
        })
    }

    fn source(&self, item: &Item) -> Option<&'a Source> {
        self.snapshot.source_of(item)
    }

    /// Whether the media has what the form keeps, as far as is known without opening it.
    fn suits(&self, source: &Source) -> bool {
        let has_sound =
            source.kind != MediaKind::Still && source.facts.as_ref().is_none_or(|facts| facts.has_sound);
        Variant::of(self.form).is_none_or(|variant| variant.suits(source.kind, has_sound))
    }

    pub fn has_evidence(&self, item: &Item) -> bool {
        self.source(item).is_some_and(|source| {
            self.readiness.whereabouts(source) != Whereabouts::Missing && self.suits(source)
        })
    }

    /// How many documents ELAN needs.
    pub fn timelines(&self, items: &[&Item]) -> usize {
        let timed = |item: &&Item| {
            self.source(item).filter(|source| source.kind != MediaKind::Still).map(|source| source.id)
        };
        items.iter().map(timed).collect::<HashSet<_>>().len()
    }

    /// Whether the item's evidence is other than its source's file.
    pub fn cuts(&self, item: &Item) -> bool {
        self.wanted.get(&item.id).is_some_and(|wanted| wanted.piece.copied_extension.is_none())
    }

    /// For the entry at this place. Where evidence is to be made, its files stand in until they have their names.
    pub fn media_of(&mut self, item: &Item, entry: usize) -> (Option<MediaReference>, Option<Evidence>) {
        let Some(source) = self.source(item).filter(|_| self.form != EvidenceForm::None) else {
            return (None, item.evidence.filter(|_| self.form == EvidenceForm::Original));
        };
        let whole = source.facts.as_ref().map(|facts| facts.duration_ns).filter(|length| *length > 0);
        let mut reference = MediaReference {
            path: source.name.clone(),
            kind: source.kind,
            files: Vec::new(),
            length_ns: whole,
        };
        let wanted = Variant::of(self.form).map(|variant| (variant, self.readiness.whereabouts(source)));
        let Some((variant, Whereabouts::Here(path))) = wanted else {
            reference.path = self.original_path(source);
            return (Some(reference), item.evidence);
        };
        if !self.suits(source) {
            return (None, None);
        }
        let kind = locate::kind_of(source, &path);
        match self.wanted.entry(item.id) {
            hash_map::Entry::Occupied(wanted) => wanted.into_mut().entries.push(entry),
            hash_map::Entry::Vacant(vacant) => {
                let recipe = self.snapshot.recipe_to_release(item, source, Some(path), self.as_is);
                let piece = Piece::new(recipe, source, variant);
                vacant.insert(Wanted {
                    item: item.id,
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
            _ => kind,
        };
        (Some(reference), None)
    }

    /// The path as it was imported, or else from the export's folder. ELAN has to find the file.
    fn original_path(&self, source: &Source) -> String {
        let found = || locate::find(&self.snapshot.folder(), source);
        let must_be_found = self.guide.layout == MediaLayout::Timelines;
        match source.imported_path.as_deref() {
            Some(path) if public_path(path) == path && !must_be_found => path.to_owned(),
            as_it_came => match found() {
                Some(file) => path_from(&self.folder, &file),
                None => as_it_came.map_or(&*source.name, public_path).to_owned(),
            },
        }
    }
}
