//! Cross-validating the guessers that learn.
//!
//! Five folds, not leave-one-out: in a balanced set, leaving one item out makes its own key the rarest, and the
//! guesser scores far below chance.

use fastrand::Rng;

use super::{
    Guesser,
    sample::{Offer, Row},
};

const FOLDS: usize = 5;
/// The folds are drawn this many times and the hits averaged, so that the seed hardly matters.
const DRAWS: usize = 10;

/// How each guesser does on one item.
pub struct Scores {
    pub chance: f64,
    hits: [f64; Guesser::ALL.len()],
}

impl Scores {
    pub fn hit(&self, guesser: Guesser) -> f64 {
        self.hits[guesser as usize]
    }
}

/// The chance that the most appealing option is a key, ties being broken at random.
pub fn hit(options: impl Iterator<Item = (f64, bool)>) -> f64 {
    const TIE: f64 = 1e-9;
    let (mut best, mut tied, mut keys) = (f64::NEG_INFINITY, 0.0, 0.0);
    for (appeal, key) in options {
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

pub fn score(rows: &[&Row], seed: u32) -> Vec<Scores> {
    let by_text = cross_validate(rows, seed, |offer| offer.text);
    let by_position = cross_validate(rows, seed, |offer| offer.position);
    let scores = rows.iter().zip(by_text).zip(by_position).map(|((row, text), position)| {
        let [longest, overlap, odd] = row.by_wording;
        Scores { chance: row.chance, hits: [text, position, longest, overlap, odd] }
    });
    scores.collect()
}

#[derive(Clone, Copy, Default)]
struct Tally {
    offered: [u32; FOLDS],
    key: [u32; FOLDS],
}

fn cross_validate(rows: &[&Row], seed: u32, feature: impl Fn(&Offer) -> usize) -> Vec<f64> {
    let features = || rows.iter().flat_map(|row| &row.options).map(&feature);
    let (first, last) = (features().min().unwrap_or_default(), features().max().unwrap_or_default());
    let mut rng = Rng::with_seed(seed.into());
    let mut folds: Vec<_> = (0..rows.len()).map(|at| at % FOLDS).collect();
    let mut hits = vec![0.0; rows.len()];
    for _ in 0..DRAWS {
        rng.shuffle(&mut folds);
        let mut tallies = vec![Tally::default(); last - first + 1];
        for (row, &fold) in rows.iter().zip(&folds) {
            for offer in &row.options {
                let tally = &mut tallies[feature(offer) - first];
                tally.offered[fold] += 1;
                tally.key[fold] += u32::from(offer.key);
            }
        }
        for ((row, &fold), sum) in rows.iter().zip(&folds).zip(&mut hits) {
            let elsewhere = |counts: &[u32; FOLDS]| f64::from(counts.iter().sum::<u32>() - counts[fold]);
            let appeal = |offer: &Offer| {
                let tally = &tallies[feature(offer) - first];
                // What was never seen is as likely as anything.
                Some(elsewhere(&tally.offered))
                    .filter(|&seen| seen > 0.0)
                    .map_or(row.chance, |seen| elsewhere(&tally.key) / seen)
            };
            *sum += hit(row.options.iter().map(|offer| (appeal(offer), offer.key))) / DRAWS as f64;
        }
    }
    hits
}
