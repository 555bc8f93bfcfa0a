//! Scoring a model's run: reading its replies, the papers' measures, and the items that the scores put in doubt.

pub mod adherence;
pub mod bank;
pub mod blind;
pub mod circular;
pub mod compare;
pub mod consistency;
pub mod estimate;
pub mod figures;
mod graded;
mod groups;
mod letters;
pub mod picks;
mod reading;
mod row;
mod run;
pub mod selection;
mod subclasses;
pub mod suspects;

pub use graded::{Answer, Found, Graded, Judge, Loss, Mark, Marking, ReadRun};
pub use letters::Letters;
pub use reading::{Reader, Reading, after_reasoning, has_marked_reasoning};
pub use row::{Facet, Reply, Row};
pub use run::{Aspect, Correction, Given, Replies, Run, Verdicts};
