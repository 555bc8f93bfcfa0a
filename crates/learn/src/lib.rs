//! The arithmetic of the audit's guessers: learning to pick an option from numbered cues, in cross-validation.
//!
//! It is a crate of its own so that test builds can optimise it. For the same reason nothing public is generic.

mod folds;
mod linear;
mod tally;
mod vectors;

pub use self::{
    linear::{Example, Examples, Outcome, Training},
    tally::by_tally,
    vectors::{Vectors, dot},
};

#[derive(Clone, Debug)]
pub struct Question {
    /// Questions that share this number are held out together.
    pub video: usize,
    /// Whether each option is a key.
    pub keys: Vec<bool>,
    /// How often an option picked at random is a key.
    pub chance: f64,
}

impl Question {
    pub fn new(video: usize, keys: Vec<bool>) -> Self {
        let chance = keys.iter().filter(|&&key| key).count() as f64 / keys.len() as f64;
        Self { video, keys, chance }
    }

    /// The chance that the most appealing option is a key, ties being broken at random.
    pub fn hit(&self, appeals: &[f64]) -> f64 {
        const TIE: f64 = 1e-9;
        let (mut best, mut tied, mut keys) = (f64::NEG_INFINITY, 0.0, 0.0);
        for (&appeal, &key) in appeals.iter().zip(&self.keys) {
            if appeal > best + TIE {
                (best, tied, keys) = (appeal, 0.0, 0.0);
            }
            if appeal >= best - TIE {
                tied += 1.0;
                keys += f64::from(key);
            }
        }
        keys / tied
    }
}

/// One number for two, to name a cue by its parts. It is the same on every machine and in every run.
pub fn combine(first: u64, second: u64) -> u64 {
    let product = (first.rotate_left(23) ^ second).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

pub fn hash(text: &str) -> u64 {
    text.bytes().map(u64::from).fold(0, combine)
}
