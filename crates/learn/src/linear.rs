//! A linear model with a softmax over a question's options, trained by stochastic gradient descent.
//!
//! Each weight is five numbers, one for the model that holds out each fold, so one pass trains all five. Short
//! training with small steps is the only regularisation.

use std::array;

use fastrand::Rng;

use crate::{
    Question, Vectors, dot,
    folds::{FOLDS, Folds},
};

const STEP: f32 = 0.2;
/// A cue's step shrinks with the root of how often it occurs, plus this.
const DAMPING: f32 = 40.0;
/// The same two, for a model that learns by heart.
const EAGER_STEP: f32 = 2.0;
const EAGER_DAMPING: f32 = 1.0;
const VECTOR_STEP: f32 = 3.0;
/// Options with more cues than this take smaller steps, or long texts would overshoot.
const USUAL_CUES: f32 = 60.0;
/// With more questions than this, a second pass or another draw of the folds changes little.
const PLENTY: usize = 20_000;
/// Bounds the memory. Beyond it, more and more rare cues share a weight.
const MOST_SLOTS: usize = 1 << 22;

type ByFold = [f32; FOLDS];

pub struct Example<'a> {
    pub question: &'a Question,
    /// The hashes of every option's cues in turn. A cue that is there twice counts twice.
    pub cues: Vec<u32>,
    /// Where each option's cues end.
    pub ends: Vec<usize>,
}

impl Example<'_> {
    fn options(&self) -> impl Iterator<Item = &[u32]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.cues[std::mem::replace(start, end)..end]))
    }
}

/// Examples whose cues have been numbered. Number 0 is every cue that occurs once, and so can teach nothing.
pub struct Examples<'a> {
    examples: Vec<Example<'a>>,
    cues: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Training<'a> {
    pub seed: u64,
    /// For all places, or none.
    pub vectors: &'a [Vectors<'a>],
    /// Trusts a cue that it has seen once or twice, as a weakly regularised model does.
    pub is_eager: bool,
    pub keeps_weights: bool,
}

/// How a model that never saw a question's video does on it.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub hit: f64,
    /// The probability that it gives to the keys.
    pub confidence: f64,
    /// The weight of each of the example's cues, in a model that got it right. Empty if none did, or unless asked for.
    pub weights: Vec<f32>,
}

impl<'a> Examples<'a> {
    pub fn new(mut examples: Vec<Example<'a>>) -> Self {
        let total: usize = examples.iter().map(|example| example.cues.len()).sum();
        let slots = (16 * total).next_power_of_two().min(MOST_SLOTS);
        let mut numbers = vec![0u32; slots];
        for &cue in examples.iter().flat_map(|example| &example.cues) {
            numbers[cue as usize & (slots - 1)] += 1;
        }
        let mut last = 0;
        for number in &mut numbers {
            let recurs = *number > 1;
            last += u32::from(recurs);
            *number = if recurs { last } else { 0 };
        }
        for cue in examples.iter_mut().flat_map(|example| &mut example.cues) {
            *cue = numbers[*cue as usize & (slots - 1)];
        }
        Self { examples, cues: last as usize + 1 }
    }

    /// An outcome for each of the `chosen` places, learned from those alone.
    pub fn cross_validate(&self, chosen: &[usize], training: Training<'_>) -> Vec<Outcome> {
        let Training { seed, vectors, is_eager, keeps_weights } = training;
        let (draws, passes) = if chosen.len() > PLENTY { (1, 1) } else { (3, 2) };
        let examples: Vec<_> = chosen.iter().map(|&at| (&self.examples[at], vectors.get(at))).collect();
        let questions: Vec<_> = examples.iter().map(|(example, _)| example.question).collect();
        let (mut folds, mut rng) = (Folds::new(&questions, seed), Rng::with_seed(!seed));
        let mut model = Model::new(self.cues, &examples, is_eager);
        let mut outcomes = vec![Outcome::default(); examples.len()];
        for _ in 0..draws {
            let folds = folds.draw();
            let mut order: Vec<_> = (0..examples.len()).collect();
            rng.shuffle(&mut order);
            model.forget();
            let steps = passes * order.len();
            for (step, &at) in order.iter().cycle().take(steps).enumerate() {
                let (example, vectors) = examples[at];
                model.consider(example, vectors);
                model.learn(example, folds[at], 1.0 - step as f32 / steps as f32);
            }
            for ((&(example, vectors), &fold), outcome) in examples.iter().zip(&folds).zip(&mut outcomes) {
                model.consider(example, vectors);
                let beliefs: Vec<f64> = model.beliefs.iter().map(|belief| belief[fold].into()).collect();
                let in_keys = beliefs.iter().zip(&example.question.keys).filter(|(_, key)| **key);
                let hit = example.question.hit(&beliefs);
                outcome.hit += hit / f64::from(draws);
                outcome.confidence += in_keys.map(|(belief, _)| belief).sum::<f64>() / f64::from(draws);
                if keeps_weights && hit > 0.5 && outcome.weights.is_empty() {
                    outcome.weights =
                        example.cues.iter().map(|&cue| model.weights[cue as usize][fold]).collect();
                }
            }
        }
        outcomes
    }
}

struct Model {
    weights: Vec<ByFold>,
    steps: Vec<f32>,
    dimensions: usize,
    vector_weights: [Vec<f32>; FOLDS],
    vector_step: f32,
    /// Of the example last considered: each option's dense inputs, and the probability that it is the key.
    inputs: Vec<f32>,
    beliefs: Vec<ByFold>,
}

impl Model {
    fn new(cues: usize, examples: &[(&Example<'_>, Option<&Vectors<'_>>)], is_eager: bool) -> Self {
        let mut uses = vec![0u32; cues];
        examples.iter().flat_map(|(example, _)| &example.cues).for_each(|&cue| uses[cue as usize] += 1);
        let (step, damping) = if is_eager { (EAGER_STEP, EAGER_DAMPING) } else { (STEP, DAMPING) };
        let mut steps: Vec<_> = uses.iter().map(|&uses| step / (uses as f32 + damping).sqrt()).collect();
        steps[0] = 0.0;
        let dimensions = examples.iter().filter_map(|&(_, vectors)| vectors).map(Vectors::dimensions).max();
        let dimensions = dimensions.unwrap_or_default();
        Self {
            weights: vec![[0.0; FOLDS]; cues],
            steps,
            dimensions,
            vector_weights: array::from_fn(|_| vec![0.0; Vectors::width(dimensions)]),
            vector_step: VECTOR_STEP / (examples.len() as f32 + DAMPING).sqrt(),
            inputs: Vec::new(),
            beliefs: Vec::new(),
        }
    }

    fn forget(&mut self) {
        self.weights.fill([0.0; FOLDS]);
        self.vector_weights.iter_mut().for_each(|weights| weights.fill(0.0));
    }

    fn consider(&mut self, example: &Example<'_>, vectors: Option<&Vectors<'_>>) {
        self.beliefs.clear();
        self.beliefs.extend(example.options().map(|cues| {
            cues.iter().fold([0.0; FOLDS], |sum: ByFold, &cue| {
                let weight = &self.weights[cue as usize];
                array::from_fn(|fold| sum[fold] + weight[fold])
            })
        }));
        if let Some(vectors) = vectors {
            vectors.inputs(self.dimensions, &mut self.inputs);
        }
        for (appeal, inputs) in
            self.beliefs.iter_mut().zip(self.inputs.chunks(Vectors::width(self.dimensions)))
        {
            (0..FOLDS).for_each(|fold| appeal[fold] += dot(inputs, &self.vector_weights[fold]));
        }
        for fold in 0..FOLDS {
            let most = self.beliefs.iter().map(|appeal| appeal[fold]).fold(f32::MIN, f32::max);
            self.beliefs.iter_mut().for_each(|appeal| appeal[fold] = (appeal[fold] - most).exp());
            let total: f32 = self.beliefs.iter().map(|belief| belief[fold]).sum();
            self.beliefs.iter_mut().for_each(|belief| belief[fold] /= total);
        }
    }

    /// From the example last considered, in every model but the one that holds it out.
    fn learn(&mut self, example: &Example<'_>, held_out_by: usize, pace: f32) {
        let keys = &example.question.keys;
        let key_share = 1.0 / (example.question.chance as f32 * keys.len() as f32);
        let pace = pace * (USUAL_CUES * keys.len() as f32 / example.cues.len() as f32).min(1.0);
        let mut inputs = self.inputs.chunks(Vectors::width(self.dimensions));
        for ((cues, belief), &key) in example.options().zip(&self.beliefs).zip(keys) {
            let mut error: ByFold = belief.map(|belief| (f32::from(key) * key_share - belief) * pace);
            error[held_out_by] = 0.0;
            for &cue in cues {
                let (weight, step) = (&mut self.weights[cue as usize], self.steps[cue as usize]);
                (0..FOLDS).for_each(|fold| weight[fold] += error[fold] * step);
            }
            let Some(inputs) = inputs.next() else { continue };
            for (weights, error) in self.vector_weights.iter_mut().zip(error) {
                let step = error * self.vector_step;
                weights.iter_mut().zip(inputs).for_each(|(weight, input)| *weight += step * input);
            }
        }
    }
}
