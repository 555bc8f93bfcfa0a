//! Whether words that are known can still be made out in sound from which they were to be removed.
//!
//! Asked to transcribe music with a trace of a voice, a small Whisper gives up where a larger one finds words. Asked
//! instead how likely the known words are, it gives the trace away.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::whisper::Whisper;
use crate::{Task, error::Result, gain_to_usual, helper::Loaded, level};

/// Writes down up to 30 seconds, with none of a transcript's caution.
#[derive(Serialize, Deserialize)]
pub struct Overhear {
    pub model: PathBuf,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Overheard {
    language: String,
    /// Words and parts of words, each with its samples.
    pub tokens: Vec<(usize, Range<usize>)>,
}

/// For each token, how much likelier it is in these samples than in silence, as a natural logarithm.
#[derive(Serialize, Deserialize)]
pub struct Recognise {
    pub model: PathBuf,
    pub said: Overheard,
}

struct Ears {
    whisper: Whisper,
    /// As the encoder gives it.
    silence: Vec<f32>,
}

impl Ears {
    fn load(folder: &Path) -> Result<Self> {
        let whisper = Whisper::load(folder)?;
        Ok(Self { silence: whisper.encode(&[])?, whisper })
    }

    fn encode(&self, samples: &mut Vec<f32>) -> Result<Vec<f32>> {
        let gain = gain_to_usual(level(samples));
        self.whisper.encode(&samples.drain(..).map(|sample| sample * gain).collect::<Vec<_>>())
    }
}

impl Task for Overhear {
    type Answer = Overheard;

    fn run(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> Result<Overheard> {
        let (ears, length) = (loaded.get(&self.model, Ears::load)?, samples.len());
        let listening = ears.whisper.listen_to(&ears.encode(samples)?, length);
        let likeliest = listening.languages.iter().max_by(|one, other| one.1.total_cmp(&other.1));
        let language = likeliest.map_or("en", |&(code, _)| code);
        Ok(Overheard { language: language.into(), tokens: listening.write(language)?.tokens })
    }
}

impl Task for Recognise {
    type Answer = Vec<f32>;

    fn run(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> Result<Vec<f32>> {
        let (ears, Overheard { language, tokens }) = (loaded.get(&self.model, Ears::load)?, &self.said);
        let tokens: Vec<_> = tokens.iter().map(|token| token.0).collect();
        let chances = |encoded: &[f32]| ears.whisper.listen_to(encoded, 0).log_chances(language, &tokens);
        let encoded = ears.encode(samples)?;
        let (heard, guessed) = rayon::join(|| chances(&encoded), || chances(&ears.silence));
        Ok(heard.iter().zip(guessed).map(|(heard, guessed)| heard - guessed).collect())
    }
}
