//! What the models hear in a source, before anyone says whose voice is the narrator's.

use serde::{Deserialize, Serialize};

use crate::time::Span;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hearing {
    /// Where anyone speaks, in order.
    pub speech: Vec<Span>,
    /// Of overlapping windows that cover the speech, in order.
    pub prints: Vec<Voiceprint>,
}

/// Points the same way for the same voice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Voiceprint {
    pub span: Span,
    /// Rounded, since an hour has thousands.
    values: Vec<i8>,
}

impl Voiceprint {
    pub fn new(span: Span, values: &[f32]) -> Self {
        let largest = values.iter().map(|value| value.abs()).fold(f32::MIN_POSITIVE, f32::max);
        Self { span, values: values.iter().map(|value| (value / largest * 127.0).round() as i8).collect() }
    }
}
