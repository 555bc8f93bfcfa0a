//! Which guessers got an item, and by which words.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use clipwright_learn::{Vectors, dot};
use serde::Serialize;

use super::{
    Guesser,
    cues::{Boilerplate, Cue, Reading, Words},
    guess::Scores,
    sample::{BY_WORDING, REMEMBERING, Row, Sample},
};
use crate::{
    id::ItemId,
    item::Item,
    text::{excerpt, quoted_list},
    words,
};

const MOST_NAMED: usize = 3;
/// What counts for less than this share of the strongest sign is not named.
const FAINT: f32 = 0.3;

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
    /// For each of [`REMEMBERING`]: the likeliest key, how often its cue marks a key, and of how many offers.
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
        let likeliest = |row: &Row<'_>, kind: usize| {
            let keys = row.options.iter().enumerate().filter(|(_, offer)| offer.key);
            keys.map(|(at, offer)| (at, counts[offer.cues[kind]].0, counts[offer.cues[kind]].1))
                .max_by_key(|&(_, keys, offered)| u64::from(keys) * 1000 / u64::from(offered + 1))
                .unwrap_or_default()
        };
        let categories = sample.categories.iter().enumerate();
        let rows = categories.flat_map(|(at, category)| category.rows.iter().map(move |row| (at, row)));
        let trace = |((category, row), scores): ((usize, &Row<'_>), Scores)| Self {
            item: row.item.id,
            category,
            confidence: scores.chance,
            scores,
            tallies: std::array::from_fn(|kind| likeliest(row, kind)),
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
            Guesser::Learned => learned(item, boilerplate, &self.weights[0], None),
            Guesser::Embeddings => {
                let meaning = if self.key_is_nearest_to_stem {
                    "the key is nearest to the question in meaning"
                } else {
                    "the key is near other keys in meaning"
                };
                learned(item, boilerplate, &self.weights[1], Some(meaning))
            }
        };
        Guess { guesser, reason, words }
    }

    fn remembered(&self, guesser: Guesser, item: &Item) -> (String, Vec<String>) {
        let kind = REMEMBERING.iter().position(|&one| one == guesser).unwrap_or_default();
        let (at, keys, offered) = self.tallies[kind];
        let (letter, key) = item.lettered().nth(at).map_or(('A', ""), |(letter, key)| (letter, &key.text));
        let those = match guesser {
            Guesser::Position => {
                return (format!("{letter} is the key in {keys} of {offered} items"), Vec::new());
            }
            Guesser::OptionSet => "with these options",
            Guesser::StemAndSet => "with this question and these options",
            _ => "that offer it",
        };
        let reason = format!("“{}” is the key in {keys} of the {offered} items {those}", excerpt(key, 60));
        (reason, Words::of(key).texts)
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

/// What an author could change, which gathers the weights of several cues.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign<'a> {
    Word(&'a str),
    Echo(&'a str),
    Set,
    Position,
    Length,
    Likeness,
}

/// Names the signs that did most to put the keys ahead of the other options.
fn learned(
    item: &Item,
    boilerplate: &Boilerplate,
    weights: &[f32],
    first: Option<&str>,
) -> (String, Vec<String>) {
    let reading = Reading::new(item, Words::of(&item.stem), boilerplate);
    let keys = item.keys().count() as f32;
    let mut leads: BTreeMap<Sign<'_>, f32> = BTreeMap::new();
    // What of a word's lead it owes to each word of the stem.
    let mut partners: HashMap<&str, BTreeMap<&str, f32>> = HashMap::new();
    let mut weights = weights.iter();
    for (at, option) in item.options.iter().enumerate() {
        let share = if option.key { 1.0 / keys } else { -1.0 / (item.options.len() as f32 - keys) };
        let words = &reading.options[at].texts;
        let own = |word: usize| Sign::Word(&words[word]);
        for (cue, weight) in reading.cues(at).into_iter().zip(&mut weights) {
            let signs = match cue {
                Cue::Word(word) | Cue::WordInCategory(word) => vec![own(word)],
                Cue::Pair(word) => vec![own(word), own(word + 1)],
                Cue::Cross { word, stem } => {
                    let partners = partners.entry(&words[word]).or_default();
                    *partners.entry(&reading.stem.texts[stem]).or_default() += weight * share;
                    vec![own(word)]
                }
                Cue::Echo(word) if option.key => vec![Sign::Echo(&words[word])],
                Cue::Echo(_) => Vec::new(),
                Cue::Remembered(kind) => match REMEMBERING[kind] {
                    Guesser::OptionText => (0..words.len()).map(own).collect(),
                    Guesser::Position => vec![Sign::Position],
                    _ => vec![Sign::Set],
                },
                Cue::Picked(guesser) => match BY_WORDING[guesser] {
                    Guesser::Longest => vec![Sign::Length],
                    Guesser::OddOneOut => vec![Sign::Likeness],
                    _ => Vec::new(),
                },
                Cue::Position => vec![Sign::Position],
                Cue::Length => vec![Sign::Length],
            };
            for &sign in &signs {
                *leads.entry(sign).or_default() += weight * share / signs.len() as f32;
            }
        }
    }
    let mut leads: Vec<_> = leads.into_iter().collect();
    leads.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let least = leads.first().map_or(0.0, |&(_, most)| (most * FAINT).max(0.0));
    leads.retain(|&(_, lead)| lead > least);
    leads.truncate(MOST_NAMED);

    let is_in_key = |word: &str| {
        let mut options = item.options.iter().zip(&reading.options);
        options.any(|(option, words)| option.key && words.texts.iter().any(|own| own == word))
    };
    let phrase = |&(sign, lead): &(Sign<'_>, f32)| match sign {
        Sign::Word(word) => {
            let partner = partners.get(word).into_iter().flatten().max_by(|(_, a), (_, b)| a.total_cmp(b));
            let partner = partner.filter(|&(_, &owed)| owed > lead * FAINT);
            let when = partner.map(|(stem, _)| format!(" when the question has {}", quoted_list([stem])));
            let marked = if is_in_key(word) { "keys" } else { "wrong options" };
            format!("{} marks {marked}{}", quoted_list([word]), when.unwrap_or_default())
        }
        Sign::Echo(word) => format!("the key repeats {} from the question", quoted_list([word])),
        Sign::Set => "these options usually have this key".into(),
        Sign::Position => "keys often have this letter".into(),
        Sign::Length => "keys are often of this length".into(),
        Sign::Likeness => "the key is like or unlike the other options as keys often are".into(),
    };
    let phrases: Vec<_> = first.map(String::from).into_iter().chain(leads.iter().map(phrase)).collect();
    let named = leads.iter().filter_map(|(sign, _)| match *sign {
        Sign::Word(word) | Sign::Echo(word) => Some(word.to_owned()),
        _ => None,
    });
    let reason = if phrases.is_empty() { "no one word stands out".into() } else { phrases.join("; ") };
    (reason, Vec::from_iter(named.collect::<BTreeSet<_>>()))
}
