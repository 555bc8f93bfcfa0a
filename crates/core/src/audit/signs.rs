//! Putting a learned model's weights into words.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Guesser,
    cues::{Boilerplate, Cue, Reading, Words},
    sample::{BY_WORDING, REMEMBERING},
};
use crate::{item::Item, text::quoted_list, words};

pub const MOST_NAMED: usize = 3;
/// What counts for less than this share of the strongest sign is not named.
const FAINT: f32 = 0.3;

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

/// How far each sign put the keys ahead of the other options.
#[derive(Default)]
struct Leads<'a> {
    by_sign: BTreeMap<Sign<'a>, f32>,
    /// What of a word's lead it owes to each word of the stem.
    partners: BTreeMap<&'a str, BTreeMap<&'a str, f32>>,
}

impl<'a> Leads<'a> {
    fn of(item: &Item, reading: &'a Reading, weights: &[f32]) -> Self {
        let (mut leads, keys) = (Self::default(), item.keys().count() as f32);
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
                        let partners = leads.partners.entry(&words[word]).or_default();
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
                    *leads.by_sign.entry(sign).or_default() += weight * share / signs.len() as f32;
                }
            }
        }
        leads
    }

    fn strongest(&self) -> Vec<Sign<'a>> {
        let mut leads = Vec::from_iter(&self.by_sign);
        leads.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let least = leads.first().map_or(0.0, |&(_, most)| (most * FAINT).max(0.0));
        leads.into_iter().filter(|&(_, &lead)| lead > least).take(MOST_NAMED).map(|(&sign, _)| sign).collect()
    }

    /// The word of the stem that this one owes much of its lead to. A word such as “did” must do more to be named.
    fn partner(&self, word: &'a str) -> Option<&'a str> {
        let (&stem, &owed) = self.partners.get(word)?.iter().max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        let needed = if words::is_function_word(stem) { 2.0 * FAINT } else { FAINT };
        (owed > self.by_sign.get(&Sign::Word(word))? * needed).then_some(stem)
    }
}

/// Words of which the same is said share a phrase.
#[derive(PartialEq)]
enum Phrase<'a> {
    Marks { keys: bool, when: Option<&'a str> },
    Repeats,
    Plain(&'static str),
}

impl Phrase<'_> {
    fn about(&self, words: &[&str]) -> String {
        let listed = quoted_list(words);
        match *self {
            Self::Marks { keys, when } => format!(
                "{listed} {} {}{}",
                if words.len() == 1 { "marks" } else { "mark" },
                if keys { "keys" } else { "wrong options" },
                when.map(|stem| format!(" when the question has {}", quoted_list([stem])))
                    .unwrap_or_default()
            ),
            Self::Repeats => format!("the key repeats {listed} from the question"),
            Self::Plain(text) => text.into(),
        }
    }
}

/// Phrases for what did most to give the item away, and the options' words among it.
pub fn strongest(item: &Item, boilerplate: &Boilerplate, weights: &[f32]) -> (Vec<String>, Vec<String>) {
    let reading = Reading::new(item, Words::of(&item.stem), boilerplate);
    let leads = Leads::of(item, &reading, weights);
    let is_in_key = |word: &str| {
        let mut options = item.options.iter().zip(&reading.options);
        options.any(|(option, words)| option.key && words.texts.iter().any(|own| own == word))
    };
    let mut phrases: Vec<(Phrase<'_>, Vec<&str>)> = Vec::new();
    for sign in leads.strongest() {
        let (phrase, word) = match sign {
            Sign::Word(word) => {
                (Phrase::Marks { keys: is_in_key(word), when: leads.partner(word) }, Some(word))
            }
            Sign::Echo(word) => (Phrase::Repeats, Some(word)),
            Sign::Set => (Phrase::Plain("these options usually have this key"), None),
            Sign::Position => (Phrase::Plain("keys often have this letter"), None),
            Sign::Length => (Phrase::Plain("keys are often of this length"), None),
            Sign::Likeness => (Phrase::Plain("how alike the options are points to the key"), None),
        };
        match phrases.iter_mut().find(|(earlier, _)| *earlier == phrase) {
            Some((_, words)) => words.extend(word),
            None => phrases.push((phrase, Vec::from_iter(word))),
        }
    }
    let named: BTreeSet<_> =
        phrases.iter().flat_map(|(_, words)| words).map(|&word| word.to_owned()).collect();
    (phrases.iter().map(|(phrase, words)| phrase.about(words)).collect(), Vec::from_iter(named))
}
