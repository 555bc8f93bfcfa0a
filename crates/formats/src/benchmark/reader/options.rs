//! A cell that holds all of a question's options.

use clipwright_core::{item::LETTERS, text::excerpt};
use serde_json::{Map, Value};

use super::{answer, cell};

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
        other => {
            let text = cell::plain(other);
            let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from);
            let lettered = in_order(lines.collect())?;
            unlabelled(&lettered).filter(|options| options.len() != 1).ok_or_else(|| unreadable(other))
        }
    }
}

/// The lines from the last that is lettered A.
pub fn split_off(stem: &mut String) -> Result<Vec<(char, String)>, String> {
    let mut starts = stem.rmatch_indices('\n').map(|(at, _)| at);
    let start = starts.find(|&at| without_letter(stem[at + 1..].trim_start_matches(' '), 'A').is_some());
    let start = start.ok_or("the question lists no options. Put each on a line of its own, as “A. …”.")?;
    let options = in_cell(&stem.split_off(start).into(), true)?;
    stem.truncate(stem.trim_end().len());
    Ok(options)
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
pub fn without_letter(text: &str, letter: char) -> Option<&str> {
    let rest = text.strip_prefix('(').unwrap_or(text).strip_prefix([letter, letter.to_ascii_lowercase()])?;
    let rest = rest.strip_prefix(['.', ')', ':', '．', '、'])?;
    Some(rest.strip_prefix([' ', '\u{a0}']).unwrap_or(rest))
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
