//! Finding out which spans cannot be cut, which only opening the media shows.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

use clipwright_core::{
    id::{ItemId, SourceId},
    item::{Evidence, Item},
};
use clipwright_media::{Media, MediaError, Problem, cut::span_in};

use super::{Piece, Recipe, Variant};
use crate::{AppError, Progress, Project, Result, permission::Whereabouts, release::Selection};

/// An item whose evidence could not be made, and why.
#[derive(Clone, Debug)]
pub struct FailedCut {
    pub(crate) item: ItemId,
    pub(crate) file: PathBuf,
    pub(crate) message: String,
}

/// Kept for as long as the project is open. A failure holds until the item's span or its file changes.
#[derive(Clone, Default)]
pub struct FailedCuts(HashMap<ItemId, (Attempt, String)>);

#[derive(Clone, PartialEq)]
struct Attempt {
    source: Option<SourceId>,
    evidence: Option<Evidence>,
    file: Option<(u64, SystemTime)>,
}

impl Attempt {
    fn of(item: &Item, file: &Path) -> Self {
        let file = file.metadata().and_then(|about| Ok((about.len(), about.modified()?))).ok();
        Self { source: item.source, evidence: item.evidence, file }
    }
}

impl FailedCuts {
    pub fn of(&self, item: &Item, file: &Path) -> Option<&str> {
        let (attempt, message) = self.0.get(&item.id)?;
        (*attempt == Attempt::of(item, file)).then_some(message)
    }
}

impl FailedCut {
    /// Gives the error back unless the media is to blame for it.
    pub(crate) fn new(item: ItemId, file: &Path, error: AppError) -> Result<Self> {
        match &error {
            AppError::Media(MediaError { problem: Problem::Unwritable(_) | Problem::Cancelled, .. }) => {
                Err(error)
            }
            AppError::Io { path, .. } if path != file => Err(error),
            AppError::Media(_)
            | AppError::Io { .. }
            | AppError::MediaLacks(_)
            | AppError::MediaMissing(_)
            | AppError::NotTheItemsMedia(_) => {
                Ok(Self { item, file: file.to_owned(), message: error.to_string() })
            }
            _ => Err(error),
        }
    }
}

/// The evidence to try, which needs no project.
pub struct CutTrial(Vec<(ItemId, Piece)>);

impl CutTrial {
    /// Opens each file once, and writes nothing.
    pub fn run(&self, progress: &impl Progress) -> Result<Vec<FailedCut>> {
        let (mut failed, mut done) = (Vec::new(), 0);
        for pieces in self.0.chunk_by(|(_, one), (_, other)| one.recipe.media == other.recipe.media) {
            let mut media = None;
            for (item, piece) in pieces {
                progress.step(done, self.0.len())?;
                done += 1;
                let tried = match piece.copied_extension {
                    Some(_) => piece.name().and_then(|_| piece.recipe.check_whole()),
                    None => try_span(&piece.recipe, &mut media),
                };
                failed
                    .extend(tried.err().map(|error| FailedCut::new(*item, &piece.path, error)).transpose()?);
            }
        }
        Ok(failed)
    }
}

fn try_span(recipe: &Recipe, media: &mut Option<Media>) -> Result<()> {
    let media = match media {
        Some(media) => media,
        unopened => unopened.insert(recipe.open_media()?),
    };
    match media {
        Media::Still(_) => Ok(()),
        _ => Ok(span_in(&recipe.media.path, media, recipe.span).map(drop)?),
    }
}

impl Project {
    pub fn plan_cut_trial(&mut self, selection: &Selection) -> Result<CutTrial> {
        self.catalog()?;
        let (catalog, mut pieces) = (&self.catalog, Vec::new());
        let gate = catalog.permission().gate();
        for item in selection.candidates(catalog, None, &mut Vec::new()) {
            let Some(source) = catalog.source_of(item) else { continue };
            if let Whereabouts::Here(file) = gate.whereabouts(source) {
                let recipe = self.recipe(item, source, Some(file), catalog.cues(source.id));
                pieces.push((item.id, Piece::new(recipe, source, Variant::Clip)));
            }
        }
        pieces.sort_by(|(_, one), (_, other)| one.recipe.media.cmp(&other.recipe.media));
        Ok(CutTrial(pieces))
    }

    /// These items are blocked from now on. Says whether that is news.
    pub fn note_failed_cuts(&mut self, failed: Vec<FailedCut>) -> Result<bool> {
        let (catalog, mut is_news) = (self.catalog()?, false);
        let mut known = catalog.failed_cuts().clone();
        for FailedCut { item, file, message } in failed {
            let Some(item) = catalog.find_item(item) else { continue };
            is_news |= known.of(item, &file).is_none();
            known.0.insert(item.id, (Attempt::of(item, &file), message));
        }
        self.catalog.set_failed_cuts(known);
        Ok(is_news)
    }

    pub fn try_cuts(&mut self, selection: &Selection, progress: &impl Progress) -> Result<()> {
        let failed = self.plan_cut_trial(selection)?.run(progress)?;
        self.note_failed_cuts(failed).map(drop)
    }
}
