//! Finding out what blocks items where only opening the media shows it: spans that cannot be cut, and what is heard.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Mutex,
    time::SystemTime,
};

use clipwright_core::{
    id::{ItemId, RawId, SourceId},
    item::{Evidence, Item},
};
use clipwright_media::{Media, MediaError, Problem, cut::span_in};
use clipwright_models::Helper;

use super::{Piece, Recipe, Variant};
use crate::{
    AppError, Progress, Project, Result,
    diagnostic::Code,
    exchange::release::Selection,
    project::{Snapshot, locked},
    quality::IfBlocked,
    user::Whereabouts,
};

/// An item whose evidence could not be made, and why.
#[derive(Clone, Debug)]
pub struct FailedCut {
    pub(crate) item: ItemId,
    pub(crate) file: PathBuf,
    pub(crate) code: Code,
    pub(crate) message: String,
}

/// Kept for as long as the project is open. A failure holds until the item's span, its file or who speaks there changes.
#[derive(Default)]
pub struct FailedCuts(Mutex<HashMap<ItemId, (Attempt, Code, String)>>);

#[derive(Clone, PartialEq)]
struct Attempt {
    source: Option<SourceId>,
    evidence: Option<Evidence>,
    file: Option<(u64, SystemTime)>,
    sound: RawId,
}

impl Attempt {
    fn of(snapshot: &Snapshot, item: &Item, file: &Path) -> Self {
        let file = file.metadata().and_then(|about| Ok((about.len(), about.modified()?))).ok();
        let sound = snapshot.source_of(item).map(|source| {
            // Whatever the item waives, so that a waiver stays beside what it waives.
            let unwaived = Item { waivers: Vec::new(), ..item.clone() };
            let recipe = snapshot.recipe_to_release(&unwaived, source, Some(PathBuf::new()), false);
            recipe.digest_with(Variant::Sound, "", (recipe.means.identity(), &recipe.demands))
        });
        let sound = RawId::derive(&[sound.unwrap_or_default().as_bytes()]);
        Self { source: item.source, evidence: item.evidence, file, sound }
    }
}

impl FailedCuts {
    pub fn of(&self, snapshot: &Snapshot, item: &Item, file: &Path) -> Option<(Code, String)> {
        let (attempt, code, message) = locked(&self.0).get(&item.id)?.clone();
        (attempt == Attempt::of(snapshot, item, file)).then_some((code, message))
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
            AppError::Unfit { code, message } => {
                Ok(Self { item, file: file.to_owned(), code: *code, message: message.clone() })
            }
            AppError::Media(_)
            | AppError::Io { .. }
            | AppError::MediaLacks(_)
            | AppError::MediaMissing(_)
            | AppError::NotTheItemsMedia(_) => {
                Ok(Self { item, file: file.to_owned(), code: Code::CannotCut, message: error.to_string() })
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
        let (mut failed, mut done, mut helper) = (Vec::new(), 0, Helper::default());
        for pieces in self.0.chunk_by(|(_, one), (_, other)| one.recipe.media == other.recipe.media) {
            let mut media = None;
            for (item, piece) in pieces {
                progress.step(done, self.0.len())?;
                done += 1;
                let tried = match piece.copied_extension {
                    Some(_) => piece.name().and_then(|_| piece.recipe.check_whole()),
                    None => try_span(&piece.recipe, &mut media, &mut helper),
                };
                failed
                    .extend(tried.err().map(|error| FailedCut::new(*item, &piece.path, error)).transpose()?);
            }
        }
        Ok(failed)
    }
}

fn try_span(recipe: &Recipe, media: &mut Option<Media>, helper: &mut Helper) -> Result<()> {
    let media = match media {
        Some(media) => media,
        unopened => unopened.insert(recipe.open_media()?),
    };
    match media {
        Media::Still(_) => Ok(()),
        _ => {
            let clip = span_in(&recipe.media.path, media, recipe.span)?;
            media.sound().map_or(Ok(()), |sound| recipe.check_speech(&sound, clip, helper, &|_| true))
        }
    }
}

impl Snapshot {
    pub fn plan_cut_trial(&self, selection: &Selection) -> CutTrial {
        let mut pieces = Vec::new();
        let gate = self.permission().gate();
        for item in selection.candidates(self, None, &mut Vec::new()) {
            let Some(source) = self.source_of(item) else { continue };
            if let Whereabouts::Here(file) = gate.whereabouts(source) {
                let recipe =
                    self.recipe_to_release(item, source, Some(file), selection.if_blocked == IfBlocked::AsIs);
                pieces.push((item.id, Piece::new(recipe, source, Variant::Clip)));
            }
        }
        pieces.sort_by(|(_, one), (_, other)| one.recipe.media.cmp(&other.recipe.media));
        CutTrial(pieces)
    }
}

impl Project {
    /// These items are blocked from now on. Says whether that is news.
    pub fn note_failed_cuts(&self, failed: Vec<FailedCut>) -> Result<bool> {
        let (snapshot, mut is_news) = (self.snapshot()?, false);
        let known = &snapshot.context.failed_cuts;
        for FailedCut { item, file, code, message } in failed {
            let Some(item) = snapshot.find_item(item) else { continue };
            is_news |= known.of(&snapshot, item, &file).is_none();
            locked(&known.0).insert(item.id, (Attempt::of(&snapshot, item, &file), code, message));
        }
        snapshot.table.forget_states();
        Ok(is_news)
    }

    pub fn try_cuts(&self, selection: &Selection, progress: &impl Progress) -> Result<()> {
        let failed = self.snapshot()?.plan_cut_trial(selection).run(progress)?;
        self.note_failed_cuts(failed).map(drop)
    }
}
