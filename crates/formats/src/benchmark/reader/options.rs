//! A cell that holds all of a question's options.

use clipwright_core::{item::LETTERS, text::excerpt};
use serde_json::{Map, Value};

use super::{answer, cell, listed};

/// With `may_be_labelled`, options that all start with their own letter, as in "A. One.", lose it.
pub fn in_cell(options: &Value, may_be_labelled: bool) -> Result<Vec<(char, String)>, String> {
    let unreadable = |value: &Value| {
        let found = excerpt(&cell::plain(value), 60);
        format!(r#"the options “{found}” cannot be read. Write them as ["…", "…"], or give each a column."#)
    };
    match &*cell::unwrapped(options) {
        Value::Array(options) => {
            let texts = options.iter().map(|option| text_of(option).ok_or_else(|| unreadable(option)));
            let lettered = in_order(texts.collect::<Result<_, _>>()?)?;
            Ok(unlabelled(&lettered).filter(|_| may_be_labelled).unwrap_or(lettered))
        }
        Value::Object(texts) => by_letter(texts),
        other if cell::plain(other).trim().is_empty() => Ok(Vec::new()),
        other => listed::in_text(&cell::plain(other)).ok_or_else(|| unreadable(other)),
    }
}

/// Whether the cell is a list that gives its options no letters.
pub fn is_bare_list(options: &Value, read: &[(char, String)]) -> bool {
    let is_unchanged =
        |listed: &Vec<Value>| listed.first().and_then(text_of).as_ref() == read.first().map(|(_, text)| text);
    cell::unwrapped(options).as_array().is_some_and(is_unchanged)
}

pub fn in_order(texts: Vec<String>) -> Result<Vec<(char, String)>, String> {
    match texts.len() {
        count if count > LETTERS => {
            Err(format!("there are {count} options, and the limit is {LETTERS}. Remove some."))
        }
        _ => Ok(('A'..='Z').zip(texts).collect()),
    }
}

/// Label Studio, and some benchmarks, wrap each option in an object.
fn text_of(option: &Value) -> Option<String> {
    let text = if option.is_object() {
        ["value", "text", "choice"].iter().find_map(|name| option.get(name))?
    } else {
        option
    };
    (!text.is_array() && !text.is_object()).then(|| cell::plain(text).into_owned())
}

fn unlabelled(options: &[(char, String)]) -> Option<Vec<(char, String)>> {
    options.iter().map(|(letter, text)| Some((*letter, without_letter(text, *letter)?.to_owned()))).collect()
}

/// What follows "B. ", "(B) ", "b) " or "B: ".
fn without_letter(text: &str, letter: char) -> Option<&str> {
    let rest = text.strip_prefix('(').unwrap_or(text).strip_prefix([letter, letter.to_ascii_lowercase()])?;
    let rest = rest.strip_prefix(['.', ')', ':', '．', '、'])?;
    Some(rest.strip_prefix([' ', '\u{a0}']).unwrap_or(rest))
}

/// Also what follows "Option 2: " or "Caption B: ".
pub fn without_label(text: &str, letter: char) -> Option<&str> {
    without_letter(text, letter).or_else(|| {
        let (word, rest) =
            text.split_once(|c: char| !c.is_alphabetic()).filter(|(word, _)| word.len() > 1)?;
        let number = || rest.strip_prefix(&(letter as u8 - b'A' + 1).to_string());
        let rest =
            rest.strip_prefix(letter).or_else(number).filter(|_| text[word.len()..].starts_with(' '))?;
        Some(rest.strip_prefix(':')?.trim_start_matches(' '))
    })
}

fn by_letter(texts: &Map<String, Value>) -> Result<Vec<(char, String)>, String> {
    // Hugging Face turns a list of objects into an object of lists.
    if let Some(Value::Array(texts)) = texts.get("text") {
        return in_order(texts.iter().map(|text| cell::plain(text).into_owned()).collect());
    }
    let mut lettered = Vec::new();
    // Parquet gives every row the letters of the longest.
    for (name, text) in texts.iter().filter(|(_, text)| !text.is_null()) {
        let letter = answer::letter(name).filter(|letter| lettered.iter().all(|(seen, _)| seen != letter));
        let letter = letter.ok_or_else(|| {
            format!("an option is called “{}”. Give each its own letter.", excerpt(name, 30))
        })?;
        lettered.push((letter, cell::plain(text).into_owned()));
    }
    lettered.sort();
    Ok(lettered)
}
