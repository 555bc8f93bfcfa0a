//! Review: rating and talking over items, what came of that, rounds, agreement, and the lead's overview.

mod agreement;
mod changes;
mod conversation;
mod drawing;
mod index;
mod outcomes;
mod overview;
mod people;
mod queue;
mod rounds;
mod sheet;
mod sight;
mod suggestions;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use agreement::{BlindReply, Measured, StageAccuracy, agreement_of_table};
pub use changes::Difference;
pub(crate) use changes::{differences, evidence_in_words};
use clipwright_core::{
    agreement::AgreementError,
    review::{MOST_POINTS, Rubric},
};
pub use conversation::{NewComment, Thread};
pub use drawing::RoundRequest;
pub(crate) use index::ReviewIndex;
pub use outcomes::{ItemReview, OutcomeFilter, OutcomeList, RatingView};
pub use overview::{Among, Overview};
pub use people::PersonProgress;
pub use queue::{QueuePlace, QueueScope};
pub use rounds::{CategoryRounds, RoundsOverview};
pub use sheet::{RatingStep, ReviewSheet};
pub(crate) use sight::Reviewing;
pub use suggestions::{NewSuggestion, SuggestionView};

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
    #[error("A drawing has at most {MOST_POINTS} points. Draw less.")]
    DrawingTooLarge,
    #[error("The suggestion changes nothing. Edit the question, an option or the key.")]
    EmptySuggestion,
    #[error("That would leave the item unfinished. {0}.")]
    Unfinished(&'static str),
    #[error("There is no open suggestion {0}. Look at the list again.")]
    NoSuggestion(String),
    #[error(
        "The item's media is not on this computer, so it cannot be judged. Find the media, or go on to the next item."
    )]
    MediaMissing,
    #[error(
        "The item's clip is not beside this file, so it cannot be judged. Keep the packet's folder whole, or ask for a new packet."
    )]
    ClipMissing,
    #[error(
        "Item {0} needs its sound, and nobody has said who speaks in it, so raters could hear the answer. Mark the narrator, or say that there is none."
    )]
    SoundUnsettled(String),
    #[error(
        "This is a packet for rating, which keeps the keys hidden. Rate it in the window, and send it back to be merged."
    )]
    OnlyForRating,
    #[error(
        "Nobody may rate their own items, and that leaves fewer than two raters for {0}. Name another rater, or let people rate what they only imported."
    )]
    OnlyAuthors(String),
    #[error("{0} owes no rating. Check the name against the list of people.")]
    OwesNothing(String),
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
