//! What a project keeps of a model's run. The replies are in records of their own, so listing runs is cheap.

use serde::{Deserialize, Serialize};

use super::{Letters, adherence::Format};
use crate::id::{CorrectionId, RawId, ReleaseId, RepliesId, RunId, VerdictsId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Run {
    pub id: RunId,
    pub name: String,
    /// Runs of one model are compared across ablations, and have one vote on suspect items.
    pub model: String,
    /// The release that was asked. Without one, the run is held against the items as they stand.
    pub release: Option<ReleaseId>,
    pub given: Given,
    /// The run that this one departs from: before a refinement, unperturbed, or without the instructions.
    pub baseline: Option<RunId>,
    /// What the prompt asked the replies to look like.
    pub format: Format,
    /// How long the run took, where its log says.
    pub seconds: Option<f64>,
    /// The file's name, or whatever else the replies came from.
    pub origin: String,
    pub rows: usize,
}

/// What the model had besides the question, from the most to the least.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "lowercase")]
pub enum Given {
    /// Picture and sound.
    #[default]
    Clip,
    Subtitled,
    Picture,
    Frames,
    Sound,
    /// The question alone.
    Text,
}

impl Given {
    pub const ALL: [Self; 6] =
        [Self::Clip, Self::Subtitled, Self::Picture, Self::Frames, Self::Sound, Self::Text];

    pub fn title(self) -> &'static str {
        match self {
            Self::Clip => "Picture and sound",
            Self::Picture => "Picture only",
            Self::Frames => "Still frames",
            Self::Subtitled => "Picture and subtitles",
            Self::Sound => "Sound only",
            Self::Text => "Question only",
        }
    }

    pub fn has_picture(self) -> bool {
        !matches!(self, Self::Sound | Self::Text)
    }
}

/// Some consecutive rows of a run. They never change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replies {
    pub id: RepliesId,
    pub run: RunId,
    pub page: usize,
    /// JSON, deflated, in Base64.
    pub packed: String,
}

/// What a judge says of a reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    /// The answer follows from the reasoning.
    #[default]
    Consistency,
    /// The reply has the form that the prompt asked for.
    Adherence,
}

/// One judge's verdicts on a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdicts {
    pub id: VerdictsId,
    pub run: RunId,
    pub aspect: Aspect,
    pub judge: String,
    /// Beside the run's rows.
    pub passed: Vec<Option<bool>>,
}

impl Verdicts {
    /// A run has one judge for each aspect, so new verdicts replace the old.
    pub fn new(run: RunId, aspect: Aspect, judge: &str, passed: Vec<Option<bool>>) -> Self {
        Self { id: Self::id_for(run, aspect), run, aspect, judge: judge.to_owned(), passed }
    }

    pub fn id_for(run: RunId, aspect: Aspect) -> VerdictsId {
        RawId::derive(&[b"verdicts", &run.0.0, &[aspect as u8]]).into()
    }
}

/// A person's reading of one reply, which stands whatever the reader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Correction {
    pub id: CorrectionId,
    pub run: RunId,
    pub row: usize,
    /// Empty where the reply gives no answer.
    pub picked: Letters,
}

impl Correction {
    /// Two people who correct one reply change one record.
    pub fn id_for(run: RunId, row: usize) -> CorrectionId {
        RawId::derive(&[b"correction", &run.0.0, &(row as u64).to_le_bytes()]).into()
    }
}
