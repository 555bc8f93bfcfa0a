//! People's judgement of items: staged blind answers, the rubric, failure tags and rounds.

mod status;

pub use status::{Content, Decision, Status};
