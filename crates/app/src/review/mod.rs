//! Review: the queue and the rating of one item, what came of the ratings, rounds, and agreement.

mod agreement;
mod changes;
mod index;
mod outcomes;
mod people;
mod queue;
mod rounds;
mod sheet;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use agreement::{BlindReply, Measured, StageAccuracy, agreement_of_table};
pub use changes::Difference;
pub(crate) use changes::evidence_in_words;
use clipwright_core::{agreement::AgreementError, review::Rubric};
pub(crate) use index::ReviewIndex;
pub use outcomes::{ItemReview, OutcomeFilter, OutcomeList, RatingView};
pub use people::PersonProgress;
pub use queue::{QueuePlace, QueueScope};
pub use rounds::{CategoryRounds, RoundRequest, RoundsOverview};
pub use sheet::{RatingStep, ReviewSheet};

use crate::{Project, Result, project::Snapshot};

#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error(transparent)]
    Agreement(#[from] AgreementError),
    #[error("{0}")]
    Rubric(String),
    #[error("The item was edited while you were rating it. Look at it again.")]
    Edited,
    #[error("Answer the question before you rate it.")]
    BlindFirst,
    #[error("Give “{0}” a score first.")]
    Unscored(String),
    #[error("A score is from 0 to 5.")]
    OffScale,
    #[error("A comment cannot be empty. Type one.")]
    EmptyComment,
    #[error("A round needs at least two raters with different names. Name them.")]
    TooFewRaters,
    #[error(
        "No item is left to draw: each is a draft, is decided, or was rated in a round as it now stands."
    )]
    NothingToDraw,
    #[error("There is no item for {0}. Draw a round that names them, or choose other items.")]
    EmptyPacket(String),
    #[error("That conflict has been settled, or has changed. Look at the list again.")]
    ConflictGone,
    #[error("{0}: this folder does not hold exactly one project. Choose the .clipwright file itself.")]
    NoProjectIn(PathBuf),
    #[error("{0}: something is there already. Choose a new name for the packet's folder.")]
    PacketInTheWay(PathBuf),
}

impl Snapshot {
    pub fn rubric(&self) -> Rubric {
        Rubric::clone(&self.review().rubric)
    }
}

impl Project {
    /// Ratings keep their scores on a scale that is removed, so undo brings those back.
    pub fn save_rubric(&self, rubric: &Rubric) -> Result<()> {
        if let Some(fault) = rubric.fault() {
            return Err(ReviewError::Rubric(fault).into());
        }
        let standard = Rubric::standard();
        // Logged apart from the first edit, so that two people's first edits merge as changes to one rubric.
        self.edit("Take the standard rubric", |_, edit| {
            edit.outside_undo();
            let is_first = edit.read().get::<Rubric>(standard.id)?.is_none();
            Ok(is_first && edit.put(&standard)?)
        })?;
        let rubric = Rubric { id: standard.id, ..rubric.clone() };
        self.edit("Edit the rubric", |_, edit| Ok(edit.put(&rubric).map(drop)?))
    }
}
