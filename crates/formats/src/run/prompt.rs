//! A question's options, from the prompt that listed them.

use clipwright_core::{prompt::instruction, scoring::Row};

use crate::benchmark::listed;

/// Fills in the stem and the options, where the row has none of its own.
pub fn fill(row: &mut Row, prompt: &str) {
    if !row.options.is_empty() && !row.stem.is_empty() {
        return;
    }
    let asked = if prompt.is_empty() { &row.stem } else { prompt };
    let as_imported = || {
        let (before, options) = listed::in_question(asked).filter(|_| row.options.is_empty())?;
        Some((before, options.into_iter().map(|(_, text)| text).collect()))
    };
    let (before, options) = options_in(asked).or_else(as_imported).unwrap_or((asked, Vec::new()));
    let stem = before.trim().to_owned();
    if row.stem.is_empty() || prompt.is_empty() {
        row.stem = stem;
    }
    if row.options.is_empty() {
        row.options = options;
    }
}

/// In our own words, and in Inspect's.
pub fn allows_several(prompt: &str) -> bool {
    prompt.contains(instruction(true)) || prompt.contains("multiple answers may be correct")
}

/// The last lines that are lettered A, B, …, and what comes before them.
pub fn options_in(text: &str) -> Option<(&str, Vec<String>)> {
    let (mut found, mut open, mut start, mut at) = (None, Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        if let Some(option) = after_letter(line, open.len()).filter(|_| !open.is_empty()) {
            open.push(option);
        } else if let Some(option) = after_letter(line, 0) {
            (open, start) = (vec![option], at);
        }
        if open.len() > 1
            && found.as_ref().is_none_or(|(known, options): &(usize, Vec<&str>)| {
                (*known, options.len()) != (start, open.len())
            })
        {
            found = Some((start, open.clone()));
        }
        at += line.len();
    }
    found.map(|(start, options)| (&text[..start], options.into_iter().map(str::to_owned).collect()))
}

/// WorldSense's and Video-MME's options carry their letters.
pub fn without_letters(options: Vec<String>) -> Vec<String> {
    let bare =
        options.iter().enumerate().map(|(position, text)| after_letter(text, position).map(str::to_owned));
    bare.collect::<Option<_>>().unwrap_or(options)
}

/// The text of "B. text", "B) text", "B: text" or "(B) text".
fn after_letter(line: &str, position: usize) -> Option<&str> {
    let line = line.trim();
    let rest = line.strip_prefix('(').unwrap_or(line).strip_prefix(('A'..='Z').nth(position)?)?;
    Some(rest.strip_prefix(['.', ')', ':'])?.trim_start())
}
