//! The guessers that go by an item's wording alone, and so need no training.

use crate::{item::Item, words};

/// Each option's appeal to "longest", "overlap with the stem" and "odd one out".
pub fn appeals(item: &Item) -> [Vec<f64>; 3] {
    let stem = words::content_set(&item.stem);
    let options: Vec<_> = item
        .options
        .iter()
        .map(|option| (words::content_set(&option.text), words::length(&option.text) as f64))
        .collect();
    let likeness = |one: usize, other: usize| {
        let ((these, this_length), (those, that_length)) = (&options[one], &options[other]);
        let shared = these.intersection(those).count();
        let by_words = shared as f64 / (these.len() + those.len() - shared).max(1) as f64;
        by_words + this_length.min(*that_length) / this_length.max(*that_length).max(1.0)
    };
    let each = |appeal: &dyn Fn(usize) -> f64| (0..options.len()).map(appeal).collect();
    [
        each(&|at| options[at].1),
        each(&|at| words::weight(options[at].0.intersection(&stem)) as f64),
        each(&|at| {
            -(0..options.len()).filter(|&other| other != at).map(|other| likeness(at, other)).sum::<f64>()
        }),
    ]
}
