//! Items to the questions that a model gets: shuffled, with an irrelevant option, in every rotation.

use serde::{Deserialize, Serialize};

use super::shuffle::{is_movable, shuffle};
use crate::{
    asked::{Asked, AskedOption},
    item::{Item, LETTERS},
    refine::whole_sets,
    text::fold,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Arrangement {
    /// Shuffles the options, with the keys spread evenly over the letters. Without one, only the items that were
    /// written here are shuffled: their authors write the key first.
    pub seed: Option<u32>,
    /// Without a seed, not even those are.
    #[serde(default)]
    pub keep_order: bool,
    /// CircularEval: each question again in every rotation of its options.
    pub circular: bool,
    /// RefineShot's test of robustness. It shuffles too, or the added option would always be last.
    pub irrelevant_option: bool,
}

/// Like RefineShot's, these answer no question about a picture or a sound.
const IRRELEVANT: [&str; 16] = [
    "prime number",
    "compound interest",
    "next Thursday",
    "irregular verb",
    "square root",
    "postal code",
    "leap year",
    "income tax",
    "boiling point",
    "alphabetical order",
    "long division",
    "exchange rate",
    "atomic weight",
    "silent letter",
    "time zone",
    "common denominator",
];

/// Whether an export could have added this option. The text is folded.
pub fn is_irrelevant(text: &str) -> bool {
    IRRELEVANT.iter().any(|added| added.eq_ignore_ascii_case(text))
}

/// Takes each item with its name in the files. The first rotation of every item comes first, in their order.
pub fn arrange<'a>(items: impl IntoIterator<Item = (&'a Item, String)>, how: Arrangement) -> Vec<Asked> {
    let seed = how.seed.or(how.irrelevant_option.then_some(0));
    let (items, mut questions): (Vec<&Item>, Vec<Asked>) =
        items.into_iter().map(|(item, name)| (item, as_written(item, name))).unzip();
    for set in whole_sets(&items) {
        set.iter().for_each(|&at| questions[at].set = Some(items[set[0]].id));
    }
    // A set is even as it stands.
    let is_authors = |item: &Item| item.origin.is_none() && !item.needs_partners() && !how.keep_order;
    let is_shuffled = items.iter().map(|item| seed.is_some() || is_authors(item));
    if how.irrelevant_option {
        questions.iter_mut().for_each(|question| add_irrelevant_option(question, seed.unwrap_or(0)));
    }
    let chosen =
        questions.iter_mut().zip(is_shuffled).filter_map(|(question, is_it)| is_it.then_some(question));
    shuffle(chosen, seed.unwrap_or(0));
    if how.circular {
        let rotated = rotations(&questions);
        questions.extend(rotated);
    }
    questions
}

pub fn as_written(item: &Item, name: String) -> Asked {
    let options = item.options.iter().map(|option| AskedOption {
        choice: Some(option.id),
        text: option.text.clone(),
        key: option.key,
    });
    Asked {
        name,
        item: item.id,
        stem: item.stem.clone(),
        options: options.collect(),
        multi_select: item.multi_select,
        category: item.category.clone(),
        rotation: 0,
        set: None,
    }
}

/// Not beside “All of the above”, which it would make false.
fn add_irrelevant_option(question: &mut Asked, seed: u32) {
    let first = question.item.0.draw(b"irrelevant", seed) as usize % IRRELEVANT.len();
    let offered: Vec<String> = question.options.iter().map(|option| fold(&option.text)).collect();
    let mut texts = IRRELEVANT.iter().cycle().skip(first).take(IRRELEVANT.len());
    if let Some(text) = texts.find(|text| !offered.contains(&fold(text)))
        && question.options.len() < LETTERS
        && is_movable(question)
    {
        question.options.push(AskedOption { choice: None, text: (*text).into(), key: false });
    }
}

/// A name that is a whole number, spelled in the one way that survives being read as one.
pub fn as_number(name: &str) -> Option<u64> {
    name.parse().ok().filter(|number: &u64| *number < 10u64.pow(13) && number.to_string() == name)
}

/// VLMEvalKit's step between the numbers of one item's rotations.
pub fn rotation_offset(highest: u64) -> u64 {
    10u64.pow(highest.checked_ilog10().map_or(0, |digits| digits + 1).max(6))
}

/// As VLMEvalKit makes them: rotation r moves each option r letters towards A.
fn rotations(questions: &[Asked]) -> Vec<Asked> {
    let numbers: Option<Vec<u64>> = questions.iter().map(|question| as_number(&question.name)).collect();
    let offset = numbers.map(|numbers| rotation_offset(numbers.into_iter().max().unwrap_or(0)));
    let rotating: Vec<_> =
        questions.iter().filter(|question| !question.multi_select && is_movable(question)).collect();
    let mut rotated = Vec::new();
    for rotation in 1..LETTERS {
        for &question in rotating.iter().filter(|question| rotation < question.options.len()) {
            let name = match offset.zip(as_number(&question.name)) {
                Some((offset, number)) => (number + rotation as u64 * offset).to_string(),
                None => format!("{}~r{rotation}", question.name),
            };
            let mut turned = Asked { name, rotation: rotation as u32, ..question.clone() };
            turned.options.rotate_left(rotation);
            rotated.push(turned);
        }
    }
    rotated
}
