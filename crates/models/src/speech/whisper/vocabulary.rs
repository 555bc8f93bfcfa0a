//! What each token spells or means. Nothing is ever turned into tokens, so the merges are not needed.

use std::{collections::HashMap, path::Path};

use serde::Deserialize;

use super::files::{TOKENIZER, read_json};
use crate::speech::{
    error::{ModelError, Result},
    languages,
};

/// English-only models have one token fewer than this.
const SMALLEST_MULTILINGUAL: usize = 51_865;

/// Text comes first, then `end` and the other controls, then the timestamps.
pub struct Vocabulary {
    spellings: Vec<Vec<u8>>,
    pub end: usize,
    pub start: usize,
    pub transcribe: usize,
    pub no_speech: usize,
    pub first_timestamp: usize,
    /// Codes and their tokens; empty if the model knows only English.
    pub languages: Vec<(&'static str, usize)>,
}

#[derive(Deserialize)]
struct Tokenizer {
    model: Pieces,
    added_tokens: Vec<Control>,
}

#[derive(Deserialize)]
struct Pieces {
    vocab: HashMap<String, usize>,
}

#[derive(Deserialize)]
struct Control {
    id: usize,
    content: String,
}

impl Vocabulary {
    pub fn load(folder: &Path, size: usize) -> Result<Self> {
        let Tokenizer { model, added_tokens } = read_json(folder, TOKENIZER)?;
        let damaged = |why: String| ModelError::damaged(&folder.join(TOKENIZER), why);
        let control = |name: &str| {
            let content = format!("<|{name}|>");
            let found = added_tokens.iter().find(|token| token.content == content && token.id < size);
            found.map(|token| token.id).ok_or_else(|| damaged(format!("it lacks {content}")))
        };
        let (end, first_timestamp) = (control("endoftext")?, control("notimestamps")? + 1);
        if end > model.vocab.len() || !(end + 1..size).contains(&first_timestamp) {
            return Err(damaged("its tokens are out of order".into()));
        }
        let bytes = bytes_by_letter();
        let mut spellings = vec![Vec::new(); end];
        for (letters, &token) in model.vocab.iter().filter(|&(_, &token)| token < end) {
            spellings[token] = letters.chars().filter_map(|letter| bytes.get(&letter).copied()).collect();
        }
        let known = languages::all().filter_map(|(code, _)| Some((code, control(code).ok()?)));
        Ok(Self {
            spellings,
            end,
            start: control("startoftranscript")?,
            transcribe: control("transcribe")?,
            no_speech: control("nospeech").or_else(|_| control("nocaptions"))?,
            first_timestamp,
            languages: if size < SMALLEST_MULTILINGUAL { Vec::new() } else { known.collect() },
        })
    }

    /// UTF-8, though a character may be spread over several tokens. Absent for controls and timestamps.
    pub fn spelling(&self, token: usize) -> Option<&[u8]> {
        self.spellings.get(token).map(Vec::as_slice)
    }
}

/// GPT-2's alphabet: printable bytes stand for themselves, and the others are numbered from U+0100.
fn bytes_by_letter() -> HashMap<char, u8> {
    let (printable, others): (Vec<u8>, Vec<u8>) =
        (0..=255).partition(|byte| matches!(byte, 33..=126 | 161..=172 | 174..=255));
    printable.into_iter().map(|byte| (char::from(byte), byte)).chain(('\u{100}'..).zip(others)).collect()
}
