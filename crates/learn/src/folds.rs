//! Dealing questions into folds, a video at a time.
//!
//! Five folds, not leave-one-out: in a balanced set, leaving one question out makes its own key the rarest, and the
//! guesser scores far below chance.

use std::collections::HashMap;

use fastrand::Rng;

use crate::Question;

pub const FOLDS: usize = 5;

pub struct Folds {
    /// The places of the questions that stay together.
    groups: Vec<Vec<usize>>,
    questions: usize,
    rng: Rng,
}

impl Folds {
    pub fn new(questions: &[&Question], seed: u64) -> Self {
        let (mut groups, mut numbers) = (Vec::<Vec<usize>>::new(), HashMap::new());
        for (place, question) in questions.iter().enumerate() {
            let number = *numbers.entry(question.video).or_insert(groups.len());
            groups.resize_with(groups.len().max(number + 1), Vec::new);
            groups[number].push(place);
        }
        // Holding out most of the questions would leave little to learn from, and any leak would pass for clean.
        if let Some(most) = groups.iter().position(|group| group.len() * 2 > questions.len()) {
            let places = groups.remove(most);
            groups.extend(places.into_iter().map(|place| vec![place]));
        }
        Self { groups, questions: questions.len(), rng: Rng::with_seed(seed) }
    }

    /// Each question's fold, dealt afresh.
    pub fn draw(&mut self) -> Vec<usize> {
        let mut order: Vec<_> = self.groups.iter().collect();
        self.rng.shuffle(&mut order);
        let (mut folds, mut sizes) = (vec![0; self.questions], [0; FOLDS]);
        for group in order {
            let smallest = (0..FOLDS).min_by_key(|&fold| sizes[fold]).unwrap_or_default();
            sizes[smallest] += group.len();
            group.iter().for_each(|&place| folds[place] = smallest);
        }
        folds
    }
}
