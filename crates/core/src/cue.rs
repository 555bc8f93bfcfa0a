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
}
