//! Dropping what the learned guesser is surest of, a batch at a time, and training it afresh on new folds.
//!
//! Pruning against one model brings it to chance by pushing some of its cues below chance while others stay above,
//! and a model with other weights still wins. So narrower models are watched too, and each has a say in what goes
//! next: for dropping its hits while it is above chance, and against while it is below.

use clipwright_learn::{Examples, Outcome, Vectors, combine};

use super::{
    Embeddings,
    cues::{self, View},
    even_out::TOO_FEW,
    guess::luck,
    sample::{BY_WORDING, Row, Sample},
};

/// How far above chance a model may stay overall. In a category it may stay one standard error above.
const SLACK: f64 = 0.002;
/// In a small benchmark, this many hits more are luck.
const FEW_HITS: f64 = 3.0;
/// A smaller category counts only towards the whole.
const FEWEST_TO_JUDGE: usize = 30;
/// How much of the excess one batch takes. Each drop also teaches the next model less.
const BATCH: f64 = 1.0 / 3.0;

pub struct Pruner<'a> {
    sample: &'a Sample<'a>,
    views: [Examples<'a>; 3],
    vectors: Vec<Vectors<'a>>,
    seed: u64,
}

/// One guesser's results on the rows that are kept.
struct Trial {
    /// Each row's hit, less chance.
    gains: Vec<f64>,
    /// The same, blended with how sure the guesser was, which tells a leak from a lucky hit.
    pulls: Vec<f64>,
    is_learned: bool,
}

impl Trial {
    fn learned(rows: &[&Row<'_>], outcomes: &[Outcome]) -> Self {
        let above_chance = |of: fn(&Outcome) -> f64| -> Vec<f64> {
            rows.iter().zip(outcomes).map(|(row, outcome)| of(outcome) - row.question.chance).collect()
        };
        let (gains, sureness) = (above_chance(|one| one.hit), above_chance(|one| one.confidence));
        let size = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>().sqrt();
        let scale = size(&gains) / size(&sureness).max(1e-9);
        let pulls = gains.iter().zip(sureness).map(|(gain, sure)| (gain + sure * scale) / 2.0).collect();
        Self { gains, pulls, is_learned: true }
    }

    fn by_wording(rows: &[&Row<'_>], guesser: usize) -> Self {
        let gains: Vec<_> = rows.iter().map(|row| row.by_wording[guesser] - row.question.chance).collect();
        Self { pulls: gains.clone(), gains, is_learned: false }
    }
}

impl<'a> Pruner<'a> {
    pub fn new(sample: &'a Sample<'a>, embeddings: Option<&'a Embeddings>, seed: u32) -> Self {
        let (views, _) = cues::examples(sample, [View::Everything, View::Vocabulary, View::Form]);
        let vectors = embeddings.map(|embeddings| cues::vectors(sample, embeddings)).unwrap_or_default();
        Self { sample, views, vectors, seed: seed.into() }
    }

    /// Until freshly trained models fail. Says whether it dropped anything.
    pub fn prune(&mut self, is_dropped: &mut [bool]) -> bool {
        let mut has_dropped = false;
        while self.drop_batch(is_dropped) {
            has_dropped = true;
        }
        has_dropped
    }

    fn trials(&mut self, rows: &[&Row<'_>]) -> Vec<Trial> {
        self.seed = combine(self.seed, 1);
        let places: Vec<_> = rows.iter().map(|row| row.place).collect();
        let [everything, vocabulary, form] = &self.views;
        let mut models = vec![(everything, &[][..]), (vocabulary, &[]), (form, &[])];
        if !self.vectors.is_empty() {
            models.extend([(everything, &self.vectors[..]), (form, &self.vectors[..])]);
        }
        let learned = models.into_iter().map(|(examples, vectors)| {
            Trial::learned(rows, &examples.cross_validate(&places, vectors, self.seed, false))
        });
        learned.chain((0..BY_WORDING.len()).map(|guesser| Trial::by_wording(rows, guesser))).collect()
    }

    fn drop_batch(&mut self, is_dropped: &mut [bool]) -> bool {
        let (mut rows, mut categories) = (Vec::new(), Vec::new());
        for category in &self.sample.categories {
            let start = rows.len();
            rows.extend(category.rows.iter().filter(|row| !is_dropped[row.place]));
            categories.extend(Some(start..rows.len()).filter(|kept| kept.len() >= FEWEST_TO_JUDGE));
        }
        if rows.len() < TOO_FEW {
            return false;
        }
        let trials = self.trials(&rows);
        let error = |rows: &[&Row<'_>]| luck(rows.iter().map(|row| row.question.chance));
        let most_gained = |part: std::ops::Range<usize>| {
            let learned = trials.iter().filter(|trial| trial.is_learned);
            learned.map(|trial| trial.gains[part.clone()].iter().sum::<f64>()).fold(0.0, f64::max)
        };
        let slack = SLACK * rows.len() as f64;
        let mut leaks: Vec<_> = categories
            .into_iter()
            .map(|part| (most_gained(part.clone()) - error(&rows[part.clone()]), part))
            .filter(|&(excess, _)| excess > 0.0)
            .collect();
        // Among many categories, luck always puts some a little too high.
        if leaks.iter().map(|(excess, _)| excess).sum::<f64>() <= slack {
            leaks.clear();
        }
        let gain = most_gained(0..rows.len());
        if gain > slack.max((2.0 * error(&rows)).min(FEW_HITS)) + 1e-6 {
            leaks.push((gain - leaks.iter().map(|(excess, _)| excess).sum::<f64>(), 0..rows.len()));
        }

        let mean = |gains: &[f64]| gains.iter().sum::<f64>() / gains.len() as f64;
        let overall: Vec<_> = trials.iter().map(|trial| mean(&trial.gains)).collect();
        let mut has_dropped = false;
        for (excess, part) in leaks {
            let say =
                |(trial, overall): (&Trial, &f64)| overall + mean(&trial.gains[part.clone()]) + 2.0 * SLACK;
            let says: Vec<_> = trials.iter().zip(&overall).map(say).collect();
            let blame = |at: usize| trials.iter().zip(&says).map(|(trial, say)| say * trial.pulls[at]).sum();
            let left = part.clone().filter(|&at| !is_dropped[rows[at].place]);
            let mut ranked: Vec<(f64, _)> = left.map(|at| (blame(at), rows[at].place)).collect();
            ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
            let batch = (excess * BATCH).max(SLACK * part.len() as f64).ceil() as usize;
            for (_, place) in ranked.into_iter().take(batch) {
                (is_dropped[place], has_dropped) = (true, true);
            }
        }
        has_dropped
    }
}
