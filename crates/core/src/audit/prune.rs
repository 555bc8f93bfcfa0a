//! Dropping what the learned guesser is surest of, a batch at a time, and training it afresh on new folds.
//!
//! Pruning against one model brings it to chance by pushing some of its cues below chance while others stay above.
//! A model with other weights then still wins, or loses so reliably that one can bet against it. So several models are
//! watched, and each has a say in what goes next: its hits while it is above chance, and its misses while it is below.

use std::ops::Range;

use clipwright_learn::{Examples, Outcome, Training, Vectors, combine};

use super::{
    Embeddings,
    cues::{self, View},
    even_out::TOO_FEW,
    guess::luck,
    sample::{BY_WORDING, Category, Row, Sample},
};

/// How far above chance a model may stay overall. In a category it may stay one standard error above.
const SLACK: f64 = 0.002;
/// How far below chance the eager model may fall, if that is more than one standard error.
const SLACK_BELOW: f64 = 0.005;
/// The share of the items that may go only to bring it back up.
const MOST_SPENT_BELOW: f64 = 0.15;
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
    /// By place: whether the eager model must not fall below chance here.
    is_held_up: Vec<bool>,
    left_to_spend_below: f64,
}

/// One guesser's results on the rows that are kept.
struct Trial {
    /// Each row's hit, less chance.
    gains: Vec<f64>,
    /// That, blended with how sure the guesser was, which tells a leak from a lucky hit.
    pulls: Vec<f64>,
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
        Self { gains, pulls }
    }

    fn by_wording(rows: &[&Row<'_>], guesser: usize) -> Self {
        let gains: Vec<_> = rows.iter().map(|row| row.by_wording[guesser] - row.question.chance).collect();
        Self { pulls: gains.clone(), gains }
    }
}

impl<'a> Pruner<'a> {
    pub fn new(sample: &'a Sample<'a>, embeddings: Option<&'a Embeddings>, seed: u32) -> Self {
        let (views, _) = cues::examples(sample, [View::Everything, View::Vocabulary, View::Form]);
        let vectors = embeddings.map(|embeddings| cues::vectors(sample, embeddings)).unwrap_or_default();
        let (places, seed) = (Vec::from_iter(0..sample.rows().count()), seed.into());
        let [_, vocabulary, _] = &views;
        let eager =
            vocabulary.cross_validate(&places, Training { seed, is_eager: true, ..Training::default() });
        let is_held_up = sample
            .categories
            .iter()
            .flat_map(|category| std::iter::repeat_n(can_be_held_up(category, &eager), category.rows.len()));
        let (is_held_up, left_to_spend_below) =
            (is_held_up.collect(), MOST_SPENT_BELOW * places.len() as f64);
        Self { sample, views, vectors, seed, is_held_up, left_to_spend_below }
    }

    /// Until freshly trained models fail. Says whether it dropped anything.
    pub fn prune(&mut self, is_dropped: &mut [bool]) -> bool {
        let mut has_dropped = false;
        while self.drop_batch(is_dropped) {
            has_dropped = true;
        }
        has_dropped
    }

    /// Each model's trial, on folds that it has not had before. The eager one comes first.
    fn train(&mut self, rows: &[&Row<'_>]) -> Vec<Trial> {
        self.seed = combine(self.seed, 1);
        let places: Vec<_> = rows.iter().map(|row| row.place).collect();
        let [everything, vocabulary, form] = &self.views;
        let plain = Training { seed: self.seed, ..Training::default() };
        let eager = Training { is_eager: true, ..plain };
        let mut models = vec![(vocabulary, eager), (vocabulary, plain), (form, plain), (everything, plain)];
        if !self.vectors.is_empty() {
            let by_meaning = Training { vectors: &self.vectors, ..plain };
            models.extend([(everything, by_meaning), (form, by_meaning)]);
        }
        let outcomes =
            models.into_iter().map(|(examples, training)| examples.cross_validate(&places, training));
        outcomes.map(|outcomes| Trial::learned(rows, &outcomes)).collect()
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
        let mut trials = self.train(&rows);
        let excesses = excesses(&rows, categories, &trials);
        trials.extend((0..BY_WORDING.len()).map(|guesser| Trial::by_wording(&rows, guesser)));
        for (part, excess) in &excesses {
            let among = Vec::from_iter(part.clone());
            let mut says = says(&trials, &among);
            // A model that is far below chance must not outvote the one that leaks.
            let least = -says.iter().copied().fold(0.0, f64::max) / 2.0;
            says.iter_mut().for_each(|say| *say = say.max(least));
            drop_worst(&rows, &among, &trials, &says, excess * BATCH, is_dropped);
        }

        let held_up: Vec<_> = (0..rows.len()).filter(|&at| self.is_held_up[rows[at].place]).collect();
        let shortfall = -held_up.iter().map(|&at| trials[0].gains[at]).sum::<f64>();
        let error = luck(held_up.iter().map(|&at| rows[at].question.chance));
        let is_too_low =
            shortfall > error.max(SLACK_BELOW * held_up.len() as f64) && self.left_to_spend_below > 0.0;
        if is_too_low {
            self.left_to_spend_below -= shortfall;
            drop_worst(&rows, &held_up, &trials, &says(&trials, &held_up), shortfall, is_dropped);
        }
        is_too_low || !excesses.is_empty()
    }
}

/// Each guesser's say in which of these rows go: how far above chance it is on them.
fn says(trials: &[Trial], among: &[usize]) -> Vec<f64> {
    let gain = |trial: &Trial| among.iter().map(|&at| trial.gains[at]).sum::<f64>() / among.len() as f64;
    trials.iter().map(|trial| gain(trial) + SLACK).collect()
}

fn drop_worst(
    rows: &[&Row<'_>],
    among: &[usize],
    trials: &[Trial],
    says: &[f64],
    wanted: f64,
    is_dropped: &mut [bool],
) {
    let blame = |at: usize| trials.iter().zip(says).map(|(trial, say)| say * trial.pulls[at]).sum();
    let left = among.iter().filter(|&&at| !is_dropped[rows[at].place]);
    let mut ranked: Vec<(f64, _)> = left.map(|&at| (blame(at), rows[at].place)).collect();
    ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let batch = wanted.max(SLACK * among.len() as f64).ceil() as usize;
    ranked.into_iter().take(batch).for_each(|(_, place)| is_dropped[place] = true);
}

/// Where keys take turns among the same few texts, cross-validation scores below chance, and that is no fault to mend.
fn can_be_held_up(category: &Category<'_>, outcomes: &[Outcome]) -> bool {
    const MOST_OFFERS_OF_A_TEXT: usize = 3;
    let offers: usize = category.rows.iter().map(|row| row.options.len()).sum();
    let gain: f64 = category.rows.iter().map(|row| outcomes[row.place].hit - row.question.chance).sum();
    let error = luck(category.rows.iter().map(|row| row.question.chance));
    offers <= MOST_OFFERS_OF_A_TEXT * category.texts.len() && gain > -2.0 * error
}

/// The runs of rows on which some model beats chance, and by how many hits too many.
fn excesses(rows: &[&Row<'_>], categories: Vec<Range<usize>>, trials: &[Trial]) -> Vec<(Range<usize>, f64)> {
    let error = |part: &Range<usize>| luck(rows[part.clone()].iter().map(|row| row.question.chance));
    let most_gained = |part: &Range<usize>| {
        trials.iter().map(|trial| trial.gains[part.clone()].iter().sum::<f64>()).fold(0.0, f64::max)
    };
    let (all, items) = (0..rows.len(), rows.len() as f64);
    let excesses = categories.into_iter().map(|part| (part.clone(), most_gained(&part) - error(&part)));
    let mut excesses: Vec<_> = excesses.filter(|&(_, excess)| excess > 0.0).collect();
    let total = |excesses: &[(Range<usize>, f64)]| excesses.iter().map(|(_, excess)| excess).sum::<f64>();
    // Among many categories, luck always puts some a little too high.
    if total(&excesses) <= SLACK * items {
        excesses.retain(|(part, excess)| *excess > 2.0 * error(part));
    }
    let gain = most_gained(&all);
    if gain > (SLACK * items).max((2.0 * error(&all)).min(FEW_HITS)) + 1e-6 {
        excesses.push((all, gain - total(&excesses)));
    }
    excesses
}
