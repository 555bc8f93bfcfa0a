//! Items reduced to the numbers that the guessers need.

use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

use clipwright_learn::Question;

use super::{Guesser, wording};
use crate::{item::Item, taxonomy::spelling, text::fold};

/// The guessers that remember one cue of each option, in the order of [`Offer::cues`].
pub const REMEMBERING: [Guesser; 4] =
    [Guesser::OptionText, Guesser::Position, Guesser::OptionSet, Guesser::StemAndSet];
/// The guessers that learn nothing, in the order of [`Offer::is_picked`].
pub const BY_WORDING: [Guesser; 3] = [Guesser::Longest, Guesser::StemOverlap, Guesser::OddOneOut];

pub struct Sample<'a> {
    pub categories: Vec<Category<'a>>,
    /// The remembered cues are numbered below this, each category's apart from the others'.
    pub cues: usize,
}

pub struct Category<'a> {
    pub name: &'a str,
    pub rows: Vec<Row<'a>>,
    /// Each distinct option text as first spelled, numbered from `first_text`.
    pub texts: Vec<&'a str>,
    pub first_text: usize,
}

pub struct Row<'a> {
    pub item: &'a Item,
    /// Among all of the sample's rows.
    pub place: usize,
    pub question: Question,
    pub options: Vec<Offer>,
    /// The hits of the guessers that learn nothing.
    pub by_wording: [f64; BY_WORDING.len()],
}

pub struct Offer {
    /// Its text, its position ("B of four" is not "B of two"), its text in this set, and that under this stem.
    pub cues: [usize; REMEMBERING.len()],
    pub is_picked: [bool; BY_WORDING.len()],
    pub key: bool,
}

impl Offer {
    pub fn text(&self) -> usize {
        self.cues[0]
    }
}

impl<'a> Sample<'a> {
    pub fn of(items: &[&'a Item]) -> Self {
        let mut groups: BTreeMap<String, Vec<&Item>> = BTreeMap::new();
        for &item in items.iter().filter(|item| item.is_askable()) {
            groups.entry(fold(&item.category)).or_default().push(item);
        }
        let (mut cues, mut places, mut videos) = (0, 0.., HashMap::new());
        let category = |items: Vec<&'a Item>| {
            let first_text = cues;
            let (texts, numbers) = number_cues(&items, &mut cues);
            let rows = items.iter().zip(numbers).zip(&mut places).map(|((item, numbers), place)| {
                let video = item.source.map_or(place, |source| *videos.entry(source).or_insert(place));
                Row::new(item, place, video, numbers)
            });
            Category { name: items[0].category.trim(), rows: rows.collect(), texts, first_text }
        };
        let categories = groups.into_values().map(category).collect();
        Self { categories, cues }
    }

    /// By place.
    pub fn rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.categories.iter().flat_map(|category| &category.rows)
    }
}

type Cues = Vec<[usize; REMEMBERING.len()]>;

impl<'a> Row<'a> {
    fn new(item: &'a Item, place: usize, video: usize, cues: Cues) -> Self {
        let question = Question::new(video, item.options.iter().map(|option| option.key).collect());
        let appeals = wording::appeals(item);
        let most = appeals.each_ref().map(|appeals| appeals.iter().copied().fold(f64::MIN, f64::max));
        let offer = |(at, cues)| Offer {
            cues,
            is_picked: std::array::from_fn(|guesser| appeals[guesser][at] >= most[guesser] - 1e-9),
            key: question.keys[at],
        };
        let options = cues.into_iter().enumerate().map(offer).collect();
        Self { item, place, options, by_wording: appeals.map(|appeals| question.hit(&appeals)), question }
    }
}

/// One category's distinct texts, and each item's cues. Each kind of cue gets one run of numbers, from `next`.
fn number_cues<'a>(items: &[&'a Item], next: &mut usize) -> (Vec<&'a str>, Vec<Cues>) {
    let first_text = *next;
    let spelled = || items.iter().flat_map(|&item| &item.options).map(|option| option.text.as_str());
    let numbers = numbered(spelled().map(|text| (spelling(text), 1)), next);
    let mut texts = Vec::new();
    for (text, &number) in spelled().zip(&numbers) {
        texts.extend((number == first_text + texts.len()).then_some(text));
    }

    let mut rest = numbers.as_slice();
    let offered: Vec<_> =
        items.iter().map(|item| rest.split_off(..item.options.len()).unwrap_or_default()).collect();
    let mut sets: Vec<_> = offered.iter().map(|texts| texts.to_vec()).collect();
    sets.iter_mut().for_each(|set| set.sort_unstable());
    let positions = numbered(sets.iter().map(|set| (set.len(), set.len())), next);
    let in_set = numbered(sets.iter().map(|set| (set, set.len())), next);
    let stems = items.iter().zip(&in_set).map(|(item, set)| ((fold(&item.stem), set), item.options.len()));
    let under_stem = numbered(stems, next);

    let cues = (0..items.len()).map(|at| {
        let option = |(position, &text): (usize, &usize)| {
            let rank = sets[at].partition_point(|&other| other < text);
            [text, positions[at] + position, in_set[at] + rank, under_stem[at] + rank]
        };
        offered[at].iter().enumerate().map(option).collect()
    });
    (texts, cues.collect())
}

/// Gives each distinct thing as many numbers as it asks for, and returns the first of them for every thing.
fn numbered<T: Hash + Eq>(things: impl Iterator<Item = (T, usize)>, next: &mut usize) -> Vec<usize> {
    let mut firsts = HashMap::new();
    let first = |(thing, size)| *firsts.entry(thing).or_insert_with(|| std::mem::replace(next, *next + size));
    things.map(first).collect()
}
