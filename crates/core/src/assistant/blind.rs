//! Answering with no picture, to find the items that need none.

use serde::{Deserialize, Serialize};

use super::{Brief, Shape, prompts::Instructions};
use crate::{id::RawId, item::Item};

/// How a model did on an item from its words alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct BlindTrial {
    pub model: String,
    pub right: bool,
    /// Stands for the wording that was tried.
    wording: String,
}

#[derive(Serialize, Deserialize)]
pub struct Guess {
    letters: Vec<String>,
}

/// The number of keys is not given away, as it is not in an evaluation.
pub fn brief(instructions: &Instructions, item: &Item) -> Brief {
    let letters: Vec<_> = item.lettered().map(|(letter, _)| letter.to_string()).collect();
    let (meaning, most) = match item.multi_select {
        true => ("the letters of all the right options", letters.len()),
        false => ("the letter of the right option", 1),
    };
    let shape = Shape::Object(vec![("letters", meaning, Shape::list(1..=most, Shape::OneOf(letters)))]);
    let options = item.lettered().map(|(letter, option)| format!("{letter}. {}\n", option.text));
    Brief::new(instructions, &[("Question", item.stem.clone()), ("Options", options.collect())], shape)
}

impl BlindTrial {
    pub fn new(item: &Item, guess: &Guess, model: &str) -> Self {
        let right =
            item.lettered().all(|(letter, option)| option.key == guess.letters.contains(&letter.to_string()));
        Self { model: model.to_owned(), right, wording: wording(item) }
    }
}

impl Item {
    /// Absent once the question has been reworded. Reordering the options changes nothing.
    pub fn current_blind_trial(&self) -> Option<&BlindTrial> {
        self.blind_trial.as_ref().filter(|trial| trial.wording == wording(self))
    }
}

fn wording(item: &Item) -> String {
    let mut parts: Vec<_> =
        item.options.iter().map(|option| format!("{}{}", u8::from(option.key), option.text)).collect();
    parts.sort();
    parts.push(item.stem.clone());
    RawId::derive(&parts.iter().map(String::as_bytes).collect::<Vec<_>>()).to_string()
}
