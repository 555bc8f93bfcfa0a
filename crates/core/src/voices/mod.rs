//! Who speaks when, with or without a transcript. What a model finds and what people mark are records of their own,
//! so that finding again costs no mark, and [`Voices`] lays the one over the other.

mod attribution;
mod hearing;
mod overlay;

pub use attribution::{Attribution, Examples, NobodySpeaksAt};
pub use hearing::{Hearing, Voiceprint};
pub use overlay::Voices;
use serde::{Deserialize, Serialize};

use crate::{
    cue::Voice,
    id::{SourceId, VoiceFindingId, VoiceMarkId},
    time::{Nanos, Span},
};

/// One search for the narrator. It is never edited: the next takes its place, so two people's never conflict.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VoiceFinding {
    pub id: VoiceFindingId,
    pub source: SourceId,
    /// Of the file that was heard.
    pub fingerprint: String,
    /// The moments at which a person said that the narrator speaks.
    pub examples: Vec<Nanos>,
    /// Where the voice that was taken for the narrator is typical, if no person has said which it is.
    pub proposal: Option<Span>,
    /// In order, and apart. No voice means unsure.
    pub spans: Vec<(Span, Option<Voice>)>,
}

/// A person's word on who speaks in a span.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VoiceMark {
    pub id: VoiceMarkId,
    pub source: SourceId,
    pub span: Span,
    pub is_narrator: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct VoiceSpan {
    pub span: Span,
    /// Absent where the model is unsure.
    pub voice: Option<Voice>,
    pub by_person: bool,
}
