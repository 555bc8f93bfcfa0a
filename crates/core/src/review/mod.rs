//! People's judgement of items: staged blind answers, the rubric, failure tags and rounds.

mod rating;
pub mod round;
mod rubric;
mod status;

pub use rating::{
    BlindAnswer, Comment, MeasuredNeeds, Rating, RatingState, Score, Settlement, Verdict, score_on,
    stages_for,
};
pub use rubric::{Dimension, FailureTag, Rubric, Stage, TOP_SCORE, TagSeverity};
pub use status::{Content, Decision, Status};
