//! A model's verdict on another's reply, for RefineShot's FRS and IAS. The judge is never told the key.

use serde::Deserialize;

use super::{Brief, Shape, prompts::Instructions};
use crate::{
    prompt::prompt,
    scoring::{Row, adherence::Format, has_marked_reasoning},
    text::quoted_list,
};

/// Characters of a reply that a judge reads, and then fewer for one that cannot take so many.
pub const REPLY_LENGTHS: [usize; 3] = [usize::MAX, 6_000, 1_500];
/// What "The answer is B: " and the like add to an option's text.
const ROUND_AN_ANSWER: usize = 30;

#[derive(Deserialize)]
pub struct Judgement {
    pub verdict: bool,
}

/// A bare answer has nothing to be consistent with.
pub fn shows_reasoning(row: &Row) -> bool {
    let longest_option = row.options.iter().map(String::len).max().unwrap_or(0);
    has_marked_reasoning(row.text()) || row.text().trim().len() > longest_option + ROUND_AN_ANSWER
}

pub fn consistency(instructions: &Instructions, row: &Row, length: usize) -> Brief {
    let question = prompt(&row.stem, row.options.iter().map(String::as_str), row.multi_select);
    let sections = [("Question", question), reply(row, length)];
    Brief::new(instructions, &sections, shape("whether the final answer follows from the reasoning"))
}

pub fn adherence(instructions: &Instructions, asked_for: &str, row: &Row, length: usize) -> Brief {
    let sections = [("The instructions", asked_for.to_owned()), reply(row, length)];
    Brief::new(instructions, &sections, shape("whether the reply follows the instructions"))
}

/// For a run whose prompt is known only by what a person has said of it.
pub fn instructions_of(format: &Format) -> Option<String> {
    let tags = format.tags.iter().map(|tag| format!("<{tag}>…</{tag}>"));
    let parts = [("steps", quoted_list(&format.steps)), ("blocks", quoted_list(tags))];
    let asked = parts.iter().filter(|(_, list)| !list.is_empty());
    format
        .is_stated()
        .then(|| asked.map(|(what, list)| format!("Write these {what}, in order: {list}.\n")).collect())
}

/// The middle goes first, since a reply's start sets its form and its end holds its answer.
fn reply(row: &Row, length: usize) -> (&'static str, String) {
    let mut letters: Vec<char> = row.text().chars().collect();
    if letters.len() > length {
        letters.splice(length / 2..letters.len() - length / 2, " […] ".chars());
    }
    ("The model's reply", if letters.is_empty() { "(nothing)".into() } else { letters.into_iter().collect() })
}

/// The reason comes first, so that the verdict can rest on it.
fn shape(meaning: &'static str) -> Shape {
    Shape::Object(vec![("reason", "one sentence", Shape::Text(300)), ("verdict", meaning, Shape::Flag)])
}
