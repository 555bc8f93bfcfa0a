//! The guesser that remembers how often one cue of an option marked the key.

use crate::{
    Question,
    folds::{FOLDS, Folds},
};

/// The folds are drawn this many times and the hits averaged, so that the seed hardly matters.
const DRAWS: usize = 10;

#[derive(Clone, Copy, Default)]
struct Tally {
    offered: [u32; FOLDS],
    key: [u32; FOLDS],
}

impl Tally {
    /// Absent for a cue that the other folds never offer.
    fn rate_without(&self, fold: usize) -> Option<f64> {
        let elsewhere = |counts: &[u32; FOLDS]| f64::from(counts.iter().sum::<u32>() - counts[fold]);
        Some(elsewhere(&self.offered)).filter(|&seen| seen > 0.0).map(|seen| elsewhere(&self.key) / seen)
    }
}

/// Each question's hit. `cues` has a number for every option in turn, and the numbers lie close together.
pub fn by_tally(questions: &[&Question], cues: &[usize], seed: u64) -> Vec<f64> {
    let (Some(&first), Some(&last)) = (cues.iter().min(), cues.iter().max()) else { return Vec::new() };
    let mut rest = cues;
    let with_cues: Vec<_> = questions
        .iter()
        .map(|&question| (question, rest.split_off(..question.keys.len()).unwrap_or_default()))
        .collect();
    let mut folds = Folds::new(questions, seed);
    let (mut hits, mut appeals) = (vec![0.0; questions.len()], Vec::new());
    for _ in 0..DRAWS {
        let folds = folds.draw();
        let mut tallies = vec![Tally::default(); last - first + 1];
        for (&(question, cues), &fold) in with_cues.iter().zip(&folds) {
            for (&cue, &key) in cues.iter().zip(&question.keys) {
                tallies[cue - first].offered[fold] += 1;
                tallies[cue - first].key[fold] += u32::from(key);
            }
        }
        for ((&(question, cues), &fold), sum) in with_cues.iter().zip(&folds).zip(&mut hits) {
            // What was never seen is as likely as anything.
            let appeal = |&cue: &usize| tallies[cue - first].rate_without(fold).unwrap_or(question.chance);
            appeals.clear();
            appeals.extend(cues.iter().map(appeal));
            *sum += question.hit(&appeals) / DRAWS as f64;
        }
    }
    hits
}
