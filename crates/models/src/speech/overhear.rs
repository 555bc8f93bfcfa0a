//! Whatever words Whisper can make out, with none of a transcript's caution: a made-up word is harmless here, and
//! a missed one is a leak.

use std::{ops::Range, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{whisper::Whisper, words::starts_word};
use crate::{Task, error::Result, gain_to_usual, helper::Loaded, level};

/// Of up to 30 seconds.
#[derive(Serialize, Deserialize)]
pub struct Overhear {
    pub model: PathBuf,
    /// A code; detected if absent.
    pub language: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Overheard {
    pub language: String,
    pub words: Vec<HeardWord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeardWord {
    /// Letters and digits, in lower case.
    pub text: String,
    pub samples: Range<usize>,
}

impl Task for Overhear {
    type Answer = Overheard;

    fn run(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> Result<Overheard> {
        let whisper = loaded.get(&self.model, Whisper::load)?;
        let gain = gain_to_usual(level(samples));
        let samples: Vec<f32> = samples.drain(..).map(|sample| sample * gain).collect();
        let listening = whisper.listen(&samples)?;
        let likeliest = listening.languages.iter().max_by(|one, other| one.1.total_cmp(&other.1));
        let language = self.language.unwrap_or_else(|| likeliest.map_or("en", |(code, _)| code).into());
        let mut words: Vec<HeardWord> = Vec::new();
        for piece in listening.write(&language)?.segments.into_iter().flatten() {
            let text: String = piece.text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
            match words.last_mut() {
                _ if text.is_empty() => {}
                Some(word) if !starts_word(&piece.text) => {
                    word.text += &text;
                    word.samples.end = piece.samples.end;
                }
                _ => words.push(HeardWord { text, samples: piece.samples }),
            }
        }
        Ok(Overheard { language, words })
    }
}
