//! One timed piece of a source's transcript.

use serde::{Deserialize, Serialize};

use crate::{
    id::{CueId, SourceId},
    time::Span,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Cue {
    pub id: CueId,
    pub source: SourceId,
    pub span: Span,
    /// Plain text: no markup, and `\n` between lines.
    pub text: String,
    pub speaker: Option<String>,
    /// Absent until a person has said.
    pub voice: Option<Voice>,
}

/// Whose words a cue holds. A narrator explains the answer, so evidence goes out without them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Voice {
    Narrator,
    /// Dialogue, song or anything else that belongs to the work itself.
    Work,
}
