//! Evidence as a model gets it: an item's span, without the narrator and with its covers on.

mod batch;
mod cut_file;
mod folder;
mod frame_rate;
mod names;
mod narrator;
mod packed;
mod pieces;
mod preview;
mod recipe;
mod sample;
mod trial;
mod variant;

use std::path::Path;

pub use batch::{EvidenceExported, EvidencePlan, EvidenceScope};
use clipwright_media::{MediaError, Problem};
pub use cut_file::{CutReport, CutRequest, cut_file};
pub(crate) use names::safe_part;
pub use narrator::{CleanTrackChoice, CleanTrackOffer, NarrationSummary, Verdict};
pub(crate) use narrator::{Means, seconds};
pub use packed::ReviewClip;
pub(crate) use pieces::{Maker, Piece, is_piece_name};
pub use recipe::Recipe;
pub(crate) use sample::Sampler;
pub(crate) use trial::FailedCuts;
pub use trial::{CutTrial, FailedCut};
pub use variant::Variant;

use crate::{AppError, Progress};

/// Progress is counted in this many steps for each file.
const STEPS_PER_FILE: usize = 100;

/// Reports on the file that follows `done` of `files`.
fn watcher(progress: &impl Progress, done: usize, files: usize) -> impl Fn(f64) -> bool {
    move |share| {
        let steps = done * STEPS_PER_FILE + (share * STEPS_PER_FILE as f64) as usize;
        progress.step(steps, files * STEPS_PER_FILE).is_ok()
    }
}

/// People know the file by the name that it was to have, not by its scratch name.
fn stopped_or(error: impl Into<AppError>, scratch: &Path, target: &Path) -> AppError {
    match error.into() {
        AppError::Media(MediaError { problem: Problem::Cancelled, .. }) => AppError::Cancelled,
        AppError::Media(MediaError { path, problem }) if path.starts_with(scratch) => {
            problem.at(target).into()
        }
        other => other,
    }
}
