//! Shuffling options so that each letter is the key equally often, in every category and overall.

use std::collections::HashMap;

use fastrand::Rng;

use crate::{asked::Asked, checks::refers_to_other_options};

/// “Both A and B” means something else in another order.
pub fn is_movable(question: &Asked) -> bool {
    !question.options.iter().any(|option| refers_to_other_options(&option.text))
}

/// How many keys each position holds, among questions with one number of options.
#[derive(Default)]
struct Tally {
    overall: HashMap<usize, Vec<usize>>,
    by_category: HashMap<(usize, String), Vec<usize>>,
}

impl Tally {
    fn of(&mut self, question: &Asked) -> (&mut Vec<usize>, &mut Vec<usize>) {
        let options = question.options.len();
        (
            self.by_category.entry((options, question.category.clone())).or_insert_with(|| vec![0; options]),
            self.overall.entry(options).or_insert_with(|| vec![0; options]),
        )
    }

    fn add(&mut self, question: &Asked) {
        let (in_category, overall) = self.of(question);
        for (at, _) in question.options.iter().enumerate().filter(|(_, option)| option.key) {
            in_category[at] += 1;
            overall[at] += 1;
        }
    }
}

pub fn shuffle<'a>(questions: impl Iterator<Item = &'a mut Asked>, seed: u32) {
    let (mut movable, fixed): (Vec<_>, Vec<_>) = questions.partition(|question| is_movable(question));
    let mut tally = Tally::default();
    fixed.iter().for_each(|question| tally.add(question));
    // In an order of their own, or the keys would run through the letters down the file.
    movable.sort_by_cached_key(|question| (question.category.clone(), question.item.0.draw(b"turn", seed)));
    for question in movable {
        let mut rng = Rng::with_seed(question.item.0.draw(b"shuffle", seed));
        let mut places: Vec<usize> = (0..question.options.len()).collect();
        rng.shuffle(&mut places);
        let (in_category, overall) = tally.of(question);
        places.sort_by_key(|&at| (in_category[at], overall[at]));

        rng.shuffle(&mut question.options);
        question.options.sort_by_key(|option| !option.key);
        let mut placed: Vec<_> = places.into_iter().zip(question.options.drain(..)).collect();
        placed.sort_by_key(|(at, _)| *at);
        question.options.extend(placed.into_iter().map(|(_, option)| option));
        tally.add(question);
    }
}
