//! The answers behind a figure: what a bar or a cell opens.

use serde::{Deserialize, Serialize};

use super::{
    Answer, Facet, Graded, Letters, Loss, Reader,
    compare::{Baseline, right_share},
    picks::{Confusion, Pick},
};
use crate::{id::RunId, text::fold};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "ReplySelection")]
pub struct Selection {
    pub run: RunId,
    pub label: Option<(Facet, String)>,
    pub only: Only,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "ReplyFilter", rename_all = "kebab-case")]
pub enum Only {
    #[default]
    All,
    Right,
    Wrong,
    Unparsed,
    Failed,
    CutOff,
    /// Scored by another key than the one that it was asked with.
    Rekeyed,
    Repeated,
    Unknown,
    MultiSelect,
    Inconsistent,
    NotAdherent,
    /// The careful reader and ShotBench's take different answers.
    ReadersDiffer,
    Corrected,
    /// Single-select rows that picked, or whose key is, the letter at this position.
    Picked(usize),
    Keyed(usize),
    Confused(String, Pick),
    /// Better, or worse, than in another run.
    Gained(RunId),
    Lost(RunId),
    OtherOptions(RunId),
}

impl Only {
    pub fn other_run(&self) -> Option<RunId> {
        match *self {
            Self::Gained(run) | Self::Lost(run) | Self::OtherOptions(run) => Some(run),
            _ => None,
        }
    }

    /// Follows "replies". `other` names the other run.
    pub fn describe(&self, other: &str) -> String {
        match self {
            Self::All => String::new(),
            Self::Right => "that are right".into(),
            Self::Wrong => "that are wrong".into(),
            Self::Unparsed => "with no answer".into(),
            Self::Failed => "whose call failed".into(),
            Self::CutOff => "that were cut off before an answer".into(),
            Self::Rekeyed => "whose key has changed since".into(),
            Self::Repeated => "that repeat an id".into(),
            Self::Unknown => "with an unknown id".into(),
            Self::MultiSelect => "to multi-select questions".into(),
            Self::Inconsistent => "at odds with their reasoning".into(),
            Self::NotAdherent => "not in the form asked for".into(),
            Self::ReadersDiffer => "on which the readers differ".into(),
            Self::Corrected => "that a person corrected".into(),
            Self::Picked(position) => format!("that pick {}", Letters::at(*position)),
            Self::Keyed(position) => format!("whose key is {}", Letters::at(*position)),
            Self::Confused(key, Pick::Term(term)) => format!("that pick “{term}” for “{key}”"),
            Self::Confused(key, Pick::Other) => format!("that pick a rarer option for “{key}”"),
            Self::Confused(key, Pick::Unparsed) => format!("with no answer for “{key}”"),
            Self::Gained(_) => format!("that are right, and wrong in {other}"),
            Self::Lost(_) => format!("that are wrong, and right in {other}"),
            Self::OtherOptions(_) => format!("to other options than in {other}"),
        }
    }
}

impl Selection {
    pub fn of(run: RunId, only: Only) -> Self {
        Self { run, label: None, only }
    }

    /// `other` is the run that [`Only::other_run`] names.
    pub fn pick<'a>(&self, run: &'a Graded, other: Option<&Graded>) -> Vec<Answer<'a>> {
        let mut answers = match &self.label {
            None => run.answers(),
            Some((facet, label)) => {
                let group = run.by(*facet).into_iter().find(|(own, _)| fold(own) == fold(label));
                group.map(|(_, answers)| answers).unwrap_or_default()
            }
        };
        let confusion =
            matches!(self.only, Only::Confused(..)).then(|| Confusion::of(&answers)).unwrap_or_default();
        let other = other.map(Baseline::of);
        let theirs = |answer: &Answer<'_>| other.as_ref()?.beside(answer).map(right_share);
        answers.retain(|answer @ Answer { row, mark, found, .. }| match &self.only {
            Only::All => true,
            Only::Right => mark.correct,
            Only::Wrong => mark.is_scored() && !mark.correct,
            Only::Unparsed => mark.is_unparsed(),
            Only::Failed => mark.loss == Some(Loss::Failed),
            Only::CutOff => mark.loss == Some(Loss::CutOff),
            Only::Rekeyed => mark.keys != row.keys,
            Only::Repeated => mark.is_repeat,
            Only::Unknown => mark.is_unknown,
            Only::MultiSelect => row.multi_select,
            Only::Inconsistent => mark.consistent == Some(false),
            Only::NotAdherent => mark.adherent == Some(false),
            Only::ReadersDiffer => found.by(Reader::Careful).picked != found.by(Reader::Shotbench).picked,
            Only::Corrected => mark.is_corrected,
            Only::Picked(position) => !row.multi_select && mark.picked.has(*position),
            Only::Keyed(position) => !row.multi_select && mark.keys.has(*position),
            Only::Confused(key, pick) => confusion.is_in_cell(answer, key, pick),
            Only::Gained(_) => mark.correct && theirs(answer).is_some_and(|share| share < 1.0),
            Only::Lost(_) => {
                mark.is_scored() && !mark.correct && theirs(answer).is_some_and(|share| share > 0.0)
            }
            Only::OtherOptions(_) => other.as_ref().is_some_and(|other| other.has_other_options(answer)),
        });
        answers
    }
}
