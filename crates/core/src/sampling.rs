//! How many of a clip's frames a model gets, where it takes pictures and no video.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct FrameRate {
    pub per_minute: u32,
    /// A clip that is too short to give this many at that rate gives this many, from its first frame to its last.
    pub at_least: u32,
}

impl Default for FrameRate {
    fn default() -> Self {
        Self { per_minute: 60, at_least: 8 }
    }
}

impl FrameRate {
    /// An exported question takes no more pictures than this.
    pub const MOST_EXPORTED: u32 = 64;

    /// None unless it is from 0.1 to 60 a second, and `at_least` is from 1 to [`Self::MOST_EXPORTED`].
    pub fn new(per_second: f64, at_least: u32) -> Option<Self> {
        ((0.1..=60.0).contains(&per_second) && (1..=Self::MOST_EXPORTED).contains(&at_least))
            .then(|| Self { per_minute: (per_second * 60.0).round() as u32, at_least })
    }

    pub fn per_second(self) -> f64 {
        (f64::from(self.per_minute) / 0.6).round() / 100.0
    }

    pub fn describe(self) -> String {
        format!("{} a second, and at least {} of a short clip", self.per_second(), self.at_least)
    }
}

/// All of `frames`, or where they are more than `most`, an even choice.
pub fn thinned<T: Clone>(frames: &[T], most: usize) -> Vec<T> {
    let wanted = frames.len().min(most.max(1));
    (0..wanted).map(|step| frames[(2 * step + 1) * frames.len() / (2 * wanted)].clone()).collect()
}
