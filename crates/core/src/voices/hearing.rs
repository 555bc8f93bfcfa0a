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

impl Hearing {
    pub fn extend(&mut self, later: Self) {
        self.speech.extend(later.speech);
        self.prints.extend(later.prints);
    }
}

/// Of length 1, so that the likeness of two is their dot product.
#[derive(Clone)]
pub(super) struct Direction(Vec<f32>);

impl Direction {
    pub fn of(print: &Voiceprint) -> Self {
        Self::along(print.values.iter().copied().map(f32::from).collect())
    }

    pub fn mean<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sums = Vec::new();
        for Self(values) in all {
            sums.resize(values.len(), 0.0);
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
        }
        Self::along(sums)
    }

    fn along(values: Vec<f32>) -> Self {
        let length = values.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        Self(values.iter().map(|value| value / length).collect())
    }

    pub fn likeness(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(one, other)| one * other).sum()
    }
}
