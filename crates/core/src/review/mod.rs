//! People's judgement of items: staged blind answers, the rubric and its rule for passing, conversations and rounds.

mod comment;
mod packet;
mod passing;
mod rating;
pub mod round;
mod rubric;
mod status;
mod suggestion;

pub use comment::{Comment, MOST_POINTS, Seen, Stroke, StrokeShape};
pub use packet::Packet;
pub use passing::{Failing, PassRule};
pub use rating::{
    BlindAnswer, MeasuredNeeds, Opinion, Rating, RatingState, Score, Settlement, Verdict, score_on,
    stages_for,
};
pub use rubric::{Dimension, FailureTag, Rubric, Stage, TOP_SCORE, TagSeverity};
pub use status::{Content, Decision, FAILED_REVIEW, Status};
pub use suggestion::{Suggestion, SuggestionState};
