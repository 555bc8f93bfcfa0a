//! What the learned guesser sees of an option.

use std::collections::{HashMap, HashSet};

use clipwright_learn::{Example, Examples, Vectors, combine, hash};

use super::{
    Embeddings,
    sample::{BY_WORDING, REMEMBERING, Row, Sample},
};
use crate::{item::Item, words};

/// These bound the work on one item, however long its texts.
const MOST_WORDS: usize = 100;
const MOST_CROSSED_OF_STEM: usize = 12;
const MOST_CROSSED_OF_OPTION: usize = 6;

/// Words are given by their place in the option.
#[derive(Clone, Copy, Debug)]
pub enum Cue {
    Word(usize),
    WordInCategory(usize),
    /// A word and the next.
    Pair(usize),
    /// A word, together with one of the stem's telling words.
    Cross {
        word: usize,
        stem: usize,
    },
    /// A word that the stem has too.
    Echo(usize),
    /// What one of [`REMEMBERING`] goes by.
    Remembered(usize),
    /// Whether one of [`BY_WORDING`] picks the option.
    Picked(usize),
    Position,
    Length,
}

/// Which cues a model is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Everything,
    /// The option's own words.
    Vocabulary,
    /// Length and likeness, whatever the words are.
    Form,
}

impl View {
    fn sees(self, cue: Cue) -> bool {
        match self {
            Self::Everything => true,
            Self::Vocabulary => matches!(cue, Cue::Word(_) | Cue::Pair(_)),
            Self::Form => matches!(cue, Cue::Echo(_) | Cue::Picked(_) | Cue::Position | Cue::Length),
        }
    }
}

pub struct Words {
    pub texts: Vec<String>,
    hashes: Vec<u64>,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let mut texts = words::split(text);
        texts.truncate(MOST_WORDS);
        Self { hashes: texts.iter().map(|word| hash(word)).collect(), texts }
    }
}

/// The words that most of a category's stems have, and that so tell none of them apart.
#[derive(Clone, Debug, Default)]
pub struct Boilerplate(HashSet<u64>);

impl Boilerplate {
    fn of(stems: &[Words]) -> Self {
        // How many stems have the word, and the last that did.
        let mut seen: HashMap<u64, (usize, usize)> = HashMap::new();
        for (at, stem) in stems.iter().enumerate() {
            for &word in &stem.hashes {
                let (count, last) = seen.entry(word).or_insert((1, at));
                *count += usize::from(std::mem::replace(last, at) != at);
            }
        }
        let common = seen.into_iter().filter(|&(_, (count, _))| count > (stems.len() / 2).max(4));
        Self(common.map(|(word, _)| word).collect())
    }
}

/// An item's texts, as words.
pub struct Reading {
    pub stem: Words,
    /// The places of the stem's words that are no boilerplate, each word once.
    telling: Vec<usize>,
    pub options: Vec<Words>,
}

impl Reading {
    pub fn new(item: &Item, stem: Words, boilerplate: &Boilerplate) -> Self {
        let is_telling = |&at: &usize| {
            !boilerplate.0.contains(&stem.hashes[at]) && !stem.hashes[..at].contains(&stem.hashes[at])
        };
        let telling = (0..stem.hashes.len()).filter(is_telling).take(MOST_CROSSED_OF_STEM).collect();
        Self { stem, telling, options: item.options.iter().map(|option| Words::of(&option.text)).collect() }
    }

    /// Always in the same order, by which weights are matched to them later.
    pub fn cues(&self, option: usize) -> Vec<Cue> {
        let words = &self.options[option].hashes;
        let mut cues = vec![Cue::Position, Cue::Length];
        cues.extend((0..REMEMBERING.len()).map(Cue::Remembered));
        cues.extend((0..BY_WORDING.len()).map(Cue::Picked));
        for (word, hash) in words.iter().enumerate() {
            cues.extend([Cue::Word(word), Cue::WordInCategory(word)]);
            cues.extend((word + 1 < words.len()).then_some(Cue::Pair(word)));
            cues.extend(self.stem.hashes.contains(hash).then_some(Cue::Echo(word)));
            if word < MOST_CROSSED_OF_OPTION {
                cues.extend(self.telling.iter().map(|&stem| Cue::Cross { word, stem }));
            }
        }
        cues
    }

    /// Equal for cues that share a weight.
    fn hash(&self, cue: Cue, category: u64, row: &Row<'_>, option: usize) -> u32 {
        let (Words { texts, hashes }, offer) = (&self.options[option], &row.options[option]);
        let (kind, first, second) = match cue {
            Cue::Word(word) => (0, hashes[word], 0),
            Cue::WordInCategory(word) => (1, hashes[word], category),
            Cue::Pair(word) => (2, hashes[word], hashes[word + 1]),
            Cue::Cross { word, stem } => (3, hashes[word], self.stem.hashes[stem]),
            Cue::Echo(word) => (4, words::is_function_word(&texts[word]).into(), 0),
            Cue::Remembered(kind) => (5, offer.cues[kind] as u64, 0),
            Cue::Picked(guesser) => (6, guesser as u64, offer.is_picked[guesser].into()),
            Cue::Position => (7, option as u64, row.options.len() as u64),
            Cue::Length => (8, length_class(hashes.len()), 0),
        };
        combine(combine(combine(kind, 0), first), second) as u32
    }
}

/// Exact for a phrase, and coarse for a sentence.
fn length_class(words: usize) -> u64 {
    if words < 8 { words as u64 } else { 6 + words.isqrt() as u64 }
}

/// Every row as each of the views has it, and each category's boilerplate.
pub fn examples<'a, const VIEWS: usize>(
    sample: &'a Sample<'_>,
    views: [View; VIEWS],
) -> ([Examples<'a>; VIEWS], Vec<Boilerplate>) {
    let (mut by_view, mut boilerplates) = (views.map(|_| Vec::new()), Vec::new());
    for (category, number) in sample.categories.iter().zip(0..) {
        let stems: Vec<_> = category.rows.iter().map(|row| Words::of(&row.item.stem)).collect();
        let boilerplate = Boilerplate::of(&stems);
        for (row, stem) in category.rows.iter().zip(stems) {
            let reading = Reading::new(row.item, stem, &boilerplate);
            let cues: Vec<_> = (0..row.options.len()).map(|option| reading.cues(option)).collect();
            for (view, examples) in views.into_iter().zip(&mut by_view) {
                let mut example = Example { question: &row.question, cues: Vec::new(), ends: Vec::new() };
                for (option, cues) in cues.iter().enumerate() {
                    for &cue in cues {
                        if view.sees(cue) {
                            example.cues.push(reading.hash(cue, number, row, option));
                        }
                    }
                    example.ends.push(example.cues.len());
                }
                example.cues.shrink_to_fit();
                examples.push(example);
            }
        }
        boilerplates.push(boilerplate);
    }
    (by_view.map(Examples::new), boilerplates)
}

/// By place.
pub fn vectors<'a>(sample: &Sample<'_>, embeddings: &'a Embeddings) -> Vec<Vectors<'a>> {
    let of = |text: &str| embeddings.get(text).map_or(&[][..], Vec::as_slice);
    let vectors = |item: &Item| Vectors {
        stem: of(&item.stem),
        options: item.options.iter().map(|option| of(&option.text)).collect(),
    };
    sample.rows().map(|row| vectors(row.item)).collect()
}
