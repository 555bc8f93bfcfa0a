//! Which guessers got an item, and by which words.

use std::collections::{BTreeMap, BTreeSet};

use clipwright_learn::{Vectors, dot};
use serde::Serialize;

use super::{
    Guesser,
    cues::{Boilerplate, Words},
    guess::Scores,
    sample::{REMEMBERING, Row, Sample},
    signs::{self, MOST_NAMED},
};
use crate::{
    id::ItemId,
    item::Item,
    text::{excerpt, quoted_list},
    words,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Guess {
    pub guesser: Guesser,
    pub reason: String,
    /// The options' words that it went by, folded.
    pub words: Vec<String>,
}

/// What the guessers did with one item. It is put into words only when someone asks.
#[derive(Clone, Debug)]
pub struct Trace {
    pub item: ItemId,
    /// Its place among the audit's categories.
    pub category: usize,
    pub(super) scores: Scores,
    /// How sure the learned guesser is of the key.
    pub(super) confidence: f64,
    /// For each of [`REMEMBERING`]: the most telling option, how often its cue marks a key, and of how many offers.
    pub(super) tallies: [(usize, u32, u32); REMEMBERING.len()],
    /// Of the cues, in the model without embeddings and in the one with them.
    pub(super) weights: [Vec<f32>; 2],
    pub(super) key_is_nearest_to_stem: bool,
}

impl Trace {
    /// With nothing yet from the learned guessers.
    pub(super) fn of_all(sample: &Sample<'_>, scores: Vec<Scores>) -> Vec<Self> {
        let mut counts = vec![(0, 0); sample.cues];
        for offer in sample.rows().flat_map(|row| &row.options) {
            for cue in offer.cues {
                counts[cue] = (counts[cue].0 + u32::from(offer.key), counts[cue].1 + 1);
            }
        }
        // A key that is no favourite was found by ruling out the others.
        let most_telling = |row: &Row<'_>, kind: usize| {
            let surplus = |at: &usize| {
                let offer = &row.options[*at];
                let (keys, offered) = counts[offer.cues[kind]];
                f64::from(keys - u32::from(offer.key)) - f64::from(offered - 1) * row.question.chance
            };
            let options = |key: bool| (0..row.options.len()).filter(move |&at| row.options[at].key == key);
            let by_surplus = |a: &usize, b: &usize| surplus(a).total_cmp(&surplus(b));
            let favourite = options(true).max_by(by_surplus).filter(|at| surplus(at) > 0.0);
            let at = favourite.or_else(|| options(false).min_by(by_surplus)).unwrap_or_default();
            let (keys, offered) = counts[row.options[at].cues[kind]];
            (at, keys, offered)
        };
        let categories = sample.categories.iter().enumerate();
        let rows = categories.flat_map(|(at, category)| category.rows.iter().map(move |row| (at, row)));
        let trace = |((category, row), scores): ((usize, &Row<'_>), Scores)| Self {
            item: row.item.id,
            category,
            confidence: scores.chance,
            scores,
            tallies: std::array::from_fn(|kind| most_telling(row, kind)),
            weights: Default::default(),
            key_is_nearest_to_stem: false,
        };
        rows.zip(scores).map(trace).collect()
    }

    pub fn is_guessed_by(&self, guesser: Guesser) -> bool {
        self.scores.is_guessed_by(guesser)
    }

    pub(super) fn guess(&self, guesser: Guesser, item: &Item, boilerplate: &Boilerplate) -> Guess {
        let (reason, words) = match guesser {
            Guesser::OptionText | Guesser::Position | Guesser::OptionSet | Guesser::StemAndSet => {
                self.remembered(guesser, item)
            }
            Guesser::Longest | Guesser::StemOverlap | Guesser::OddOneOut => by_wording(guesser, item),
            Guesser::Learned => match signs::strongest(item, boilerplate, &self.weights[0]) {
                (phrases, words) if phrases.is_empty() => ("no one word stands out".into(), words),
                (phrases, words) => (phrases.join("; "), words),
            },
            Guesser::Embeddings => {
                let meaning = if self.key_is_nearest_to_stem {
                    "the key is nearest to the question in meaning"
                } else {
                    "the key is near other keys in meaning"
                };
                let (phrases, words) = signs::strongest(item, boilerplate, &self.weights[1]);
                ([vec![meaning.into()], phrases].concat().join("; "), words)
            }
        };
        Guess { guesser, reason, words }
    }

    fn remembered(&self, guesser: Guesser, item: &Item) -> (String, Vec<String>) {
        let kind = REMEMBERING.iter().position(|&one| one == guesser).unwrap_or_default();
        let (at, keys, offered) = self.tallies[kind];
        let (letter, option) = (('A'..='Z').nth(at).unwrap_or('Z'), &item.options[at]);
        let how_often = match keys {
            0 => "none".into(),
            _ if option.key => keys.to_string(),
            _ => format!("only {keys}"),
        };
        let those = match guesser {
            Guesser::Position => {
                return (format!("{letter} is the key in {how_often} of {offered} items"), Vec::new());
            }
            Guesser::OptionSet => "with these options",
            Guesser::StemAndSet => "with this question and these options",
            _ => "that offer it",
        };
        let text = excerpt(&option.text, 60);
        (
            format!("“{text}” is the key in {how_often} of the {offered} items {those}"),
            Words::of(&option.text).texts,
        )
    }
}

pub fn key_is_nearest_to_stem(row: &Row<'_>, vectors: &Vectors<'_>) -> bool {
    let likeness: Vec<f64> = vectors.options.iter().map(|option| dot(option, vectors.stem).into()).collect();
    row.question.hit(&likeness) == 1.0
}

fn by_wording(guesser: Guesser, item: &Item) -> (String, Vec<String>) {
    let content =
        |text: &str| words::content(text).into_iter().map(|word| word.text).collect::<BTreeSet<_>>();
    let in_keys: BTreeSet<_> = item.keys().flat_map(|key| content(&key.text)).collect();
    match guesser {
        Guesser::StemOverlap => {
            let shared: Vec<_> = in_keys.intersection(&content(&item.stem)).cloned().collect();
            (format!("the key repeats {} from the question", quoted_list(shared.iter().take(6))), shared)
        }
        Guesser::OddOneOut => {
            let mut uses: BTreeMap<String, usize> = BTreeMap::new();
            for word in item.options.iter().flat_map(|option| content(&option.text)) {
                *uses.entry(word).or_default() += 1;
            }
            uses.retain(|word, uses| *uses > 1 && !in_keys.contains(word));
            let shared: Vec<_> = uses.into_keys().take(MOST_NAMED).collect();
            if shared.is_empty() {
                return ("the key is least like the other options in length and words".into(), shared);
            }
            (format!("other options share {}, and the key does not", quoted_list(&shared)), shared)
        }
        _ => ("the key is the longest option".into(), Vec::new()),
    }
}
