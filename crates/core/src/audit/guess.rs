//! How the guessers do on each item.

use clipwright_learn::by_tally;

use super::{
    Guesser,
    sample::{BY_WORDING, REMEMBERING, Row},
};

/// How each guesser does on one item. One that has not been run is at chance.
#[derive(Clone, Debug)]
pub struct Scores {
    pub chance: f64,
    hits: [f64; Guesser::ALL.len()],
}

impl Scores {
    pub fn hit(&self, guesser: Guesser) -> f64 {
        self.hits[guesser as usize]
    }

    pub fn set(&mut self, guesser: Guesser, hit: f64) {
        self.hits[guesser as usize] = hit;
    }

    /// Whether the guesser gets it right more often than not, and more often than chance.
    pub fn is_guessed_by(&self, guesser: Guesser) -> bool {
        self.hit(guesser) > self.chance.max(0.5) + 1e-9
    }
}

/// Runs the guessers that go by a single cue, on rows of one category.
pub fn score(rows: &[&Row<'_>], seed: u32) -> Vec<Scores> {
    let by_wording = |row: &&Row<'_>| {
        let chance = row.question.chance;
        let mut scores = Scores { chance, hits: [chance; _] };
        BY_WORDING.into_iter().zip(row.by_wording).for_each(|(guesser, hit)| scores.set(guesser, hit));
        scores
    };
    let mut scores: Vec<_> = rows.iter().map(by_wording).collect();
    let questions: Vec<_> = rows.iter().map(|row| &row.question).collect();
    let offers: Vec<_> = rows.iter().flat_map(|row| &row.options).collect();
    for (kind, guesser) in REMEMBERING.into_iter().enumerate() {
        let cues: Vec<_> = offers.iter().map(|offer| offer.cues[kind]).collect();
        for (scores, hit) in scores.iter_mut().zip(by_tally(&questions, &cues, seed.into())) {
            scores.set(guesser, hit);
        }
    }
    scores
}

/// The standard error of a count of hits by luck.
pub fn luck(chances: impl Iterator<Item = f64>) -> f64 {
    chances.map(|chance| chance * (1.0 - chance)).sum::<f64>().sqrt()
}
