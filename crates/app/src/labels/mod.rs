//! Labelling shots with the taxonomy's terms, and making questions of the labels.

mod coverage;
mod export;
mod import;
mod index;
mod names;
mod proposals;
mod questions;
mod recut;
mod sheet;
mod shots;
mod writing;

use std::path::PathBuf;

use clipwright_core::text::quoted_list;

pub use self::{
    coverage::{SubclassCoverage, TermCoverage},
    export::{LabelFormat, LabelRow},
    proposals::MoveProposal,
    questions::{AskOptions, LabelQuestions},
    sheet::{Reel, SheetLabel, SheetShot},
    shots::{FoundShot, ShotChoice},
    writing::{Labelled, Labelling},
};
pub(crate) use self::{index::LabelIndex, recut::follow_cuts};

#[derive(Debug, thiserror::Error)]
pub enum LabelError {
    #[error("The project has no terms to label with. Add the cinematography preset, or import a taxonomy.")]
    NoTerms,
    #[error("No shot has a label yet. Label some first.")]
    NoLabels,
    #[error("A packet does not hold the project's labels. Merge it back, and make the questions there.")]
    InPacket,
    #[error("“{text}” is not a term of {within}. Check the spelling, or add the term.")]
    NoSuchTerm { text: String, within: String },
    #[error("“{0}” is no category or subclass of the taxonomy. Check the spelling.")]
    NoSuchHeading(String),
    #[error("“{text}” could mean several things. Write one of {}.", quoted_list(meanings))]
    Ambiguous { text: String, meanings: Vec<String> },
    #[error("A shot cannot be both “{0}” and “{1}”. Choose one.")]
    Contradiction(String, String),
    #[error("A shot must end after it starts. Check the times.")]
    Backwards,
    #[error("“{name}” lasts only {}. Check the times, and their unit.", crate::evidence::seconds(*length))]
    PastTheEnd { name: String, length: i64 },
    #[error("“{name}” has {shots} shots. Say which one is meant.")]
    WhichShot { name: String, shots: usize },
    #[error("“{name}” has no shot {which}. A dissolve, a wipe or a fade belongs to no shot.")]
    NoShot { name: String, which: String },
    #[error(
        "No camera move is proposed there that can mean only one thing, and that you have not labelled yet."
    )]
    NoProposal,
    #[error(
        "“{0}” is not in the project's library, or several sources have that name. Add it, or give its path."
    )]
    NoSuchMedia(String),
    #[error("This label names no media. Add a column “media”, or say which media the file is about.")]
    NoMedia,
    #[error("An ELAN file is about one video. Choose a video that has labels, or write a table.")]
    NotOneVideo,
    #[error("{0}: the file holds no labels. Check that it is the file you meant.")]
    EmptyFile(PathBuf),
    #[error("{path}: line {line}: {source}")]
    InFile { path: PathBuf, line: usize, source: Box<LabelError> },
}
