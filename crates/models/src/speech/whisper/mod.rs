//! The Whisper network: up to 30 seconds of sound in, timed pieces of text out.

mod align;
mod decoder;
mod encoder;
pub mod files;
mod layers;
mod search;
mod spectrogram;
mod suppress;
mod vocabulary;

use std::{ops::Range, path::Path};

use self::{
    decoder::{Decoder, Decoding},
    encoder::Encoder,
    files::{CONFIG, Config, GENERATION, Generation, Tensors, read_json},
    layers::{HEAD, softmax},
    spectrogram::Spectrogram,
    suppress::Suppressed,
    vocabulary::Vocabulary,
};
use super::error::{ModelError, Result};

/// A window has this many places, of 20 ms each.
const PLACES: usize = 1500;
const SAMPLES_A_PLACE: usize = 320;
pub const WINDOW_SAMPLES: usize = PLACES * SAMPLES_A_PLACE;

pub struct Whisper {
    spectrogram: Spectrogram,
    encoder: Encoder,
    decoder: Decoder,
    vocabulary: Vocabulary,
    suppressed: Suppressed,
}

/// A window that has been listened to, and not yet written down.
pub struct Listening<'a> {
    whisper: &'a Whisper,
    decoding: Decoding<'a>,
    places: usize,
    /// The probability that nobody speaks.
    pub no_speech: f32,
    /// The probability of each language, by its code.
    pub languages: Vec<(&'static str, f32)>,
}

#[derive(Default)]
pub struct Written {
    /// Whisper's own segments: sentences, more or less.
    pub segments: Vec<Vec<Piece>>,
    /// The tokens of all their text, each with its samples.
    pub tokens: Vec<(usize, Range<usize>)>,
    /// The mean log-probability of a token.
    pub confidence: f32,
    /// It fell into a loop, whose copies are left out, or ran out of room.
    pub broke_off: bool,
}

/// One token of text, or the few that make up a character.
pub struct Piece {
    pub text: String,
    pub samples: Range<usize>,
}

impl Whisper {
    pub fn load(folder: &Path) -> Result<Self> {
        let config: Config = read_json(folder, CONFIG)?;
        let heads = config.width / HEAD;
        if !config.width.is_multiple_of(HEAD)
            || [config.encoder_attention_heads, config.decoder_attention_heads] != [heads; 2]
            || config.max_target_positions < 8
        {
            return Err(ModelError::damaged(&folder.join(CONFIG), "its sizes are not Whisper's"));
        }
        let generation: Generation = match read_json(folder, GENERATION) {
            Err(ModelError::MissingFile { .. }) => Generation::default(),
            read => read?,
        };
        let tensors = Tensors::open(folder)?;
        let decoder = Decoder::load(&tensors, &config, generation.alignment_heads.unwrap_or_default())?;
        let listed = generation.suppress_tokens.or(config.suppress_tokens.clone()).unwrap_or_default();
        let vocabulary = Vocabulary::load(folder, config.vocab_size)?;
        let suppressed = Suppressed::new(&listed, &vocabulary);
        Ok(Self {
            encoder: Encoder::load(&tensors, &config)?,
            spectrogram: Spectrogram::new(config.num_mel_bins),
            decoder,
            vocabulary,
            suppressed,
        })
    }

    pub fn knows(&self, code: &str) -> bool {
        code == "en" || self.vocabulary.languages.iter().any(|&(known, _)| known == code)
    }

    pub fn listen(&self, samples: &[f32]) -> Result<Listening<'_>> {
        Ok(self.listen_to(&self.encode(samples)?, samples.len()))
    }

    pub fn encode(&self, samples: &[f32]) -> Result<Vec<f32>> {
        self.encoder.apply(&self.spectrogram.of(samples))
    }

    /// `length` is how many samples were encoded.
    pub fn listen_to(&self, encoded: &[f32], length: usize) -> Listening<'_> {
        let mut decoding = self.decoder.begin(encoded);
        let step = decoding.feed(self.vocabulary.start);
        let scores = decoding.scores(&step);
        let (codes, mut chances): (Vec<_>, Vec<_>) =
            self.vocabulary.languages.iter().map(|&(code, token)| (code, scores[token])).unzip();
        softmax(&mut chances);
        Listening {
            whisper: self,
            decoding,
            places: length.div_ceil(SAMPLES_A_PLACE).min(PLACES),
            no_speech: (scores[self.vocabulary.no_speech] - search::log_sum(&scores)).exp(),
            languages: if codes.is_empty() {
                vec![("en", 1.0)]
            } else {
                codes.into_iter().zip(chances).collect()
            },
        }
    }
}

impl Listening<'_> {
    /// Gives the last token of the prompt, which is still to be fed.
    fn prompt(&mut self, language: &str) -> usize {
        let vocabulary = &self.whisper.vocabulary;
        match vocabulary.languages.iter().find(|&&(code, _)| code == language) {
            Some(&(_, token)) => {
                self.decoding.feed(token);
                vocabulary.transcribe
            }
            // An English-only model goes straight on from the start.
            None => {
                self.decoding.rewind();
                vocabulary.start
            }
        }
    }

    /// The log-probability of each token of a text, given those before it. It ends early if there is no more room.
    pub fn log_chances(mut self, language: &str, text: &[usize]) -> Vec<f32> {
        let prompt = self.prompt(language);
        self.decoding.feed(prompt);
        let no_timestamps = self.whisper.vocabulary.first_timestamp - 1;
        let chance = |(before, &token): (usize, &usize)| {
            let step = (!self.decoding.is_full()).then(|| self.decoding.feed(before))?;
            let scores = self.decoding.scores(&step);
            Some(scores[token] - search::log_sum(&scores))
        };
        [no_timestamps].into_iter().chain(text.iter().copied()).zip(text).map_while(chance).collect()
    }

    pub fn write(mut self, language: &str) -> Result<Written> {
        let Whisper { vocabulary, suppressed, .. } = self.whisper;
        let mut last = self.prompt(language);
        let (mut tokens, mut text, mut attention) = (Vec::new(), Vec::new(), Vec::new());
        let (mut total, mut copies) = (0.0, None);
        while last != vocabulary.end && copies.is_none() && !self.decoding.is_full() {
            let step = self.decoding.feed(last);
            let mut scores = self.decoding.scores(&step);
            suppressed.apply(&mut scores, last > vocabulary.end);
            let (token, log_probability) = search::choose(&mut scores, &tokens, vocabulary);
            (last, total) = (token, total + log_probability);
            tokens.push(token);
            attention.push(step.attention);
            if token < vocabulary.end {
                text.push(token);
                copies = search::looped_tokens(&text);
            }
        }
        let confidence = total / tokens.len() as f32;
        let mut copies = copies.unwrap_or(0);
        while copies > 0 {
            copies -= usize::from(tokens.pop().is_none_or(|token| token < vocabulary.end));
        }
        // After a loop, the step that began the first copy takes the rest of the window.
        attention.truncate(tokens.len() + 1);
        let mut starts = align::starts(&attention, self.places);
        starts.push(self.places);
        let timed = tokens.iter().zip(starts.windows(2)).filter(|(token, _)| **token < vocabulary.end);
        Ok(Written {
            tokens: timed
                .map(|(&token, places)| (token, places[0] * SAMPLES_A_PLACE..places[1] * SAMPLES_A_PLACE))
                .collect(),
            segments: spell(&tokens, &starts, vocabulary),
            confidence,
            broke_off: last != vocabulary.end,
        })
    }
}

fn spell(tokens: &[usize], starts: &[usize], vocabulary: &Vocabulary) -> Vec<Vec<Piece>> {
    let (mut segments, mut segment) = (Vec::new(), Vec::new());
    let (mut bytes, mut first) = (Vec::new(), None);
    for (&token, places) in tokens.iter().zip(starts.windows(2)) {
        let Some(spelling) = vocabulary.spelling(token) else {
            segments.push(std::mem::take(&mut segment));
            (bytes, first) = (Vec::new(), None);
            continue;
        };
        bytes.extend_from_slice(spelling);
        let start = *first.get_or_insert(places[0]);
        let ends_inside_a_character = str::from_utf8(&bytes).is_err_and(|error| error.error_len().is_none());
        if !ends_inside_a_character {
            let text = bytes.utf8_chunks().map(|chunk| chunk.valid()).collect();
            segment.push(Piece { text, samples: start * SAMPLES_A_PLACE..places[1] * SAMPLES_A_PLACE });
            (bytes, first) = (Vec::new(), None);
        }
    }
    segments.push(segment);
    segments.retain(|segment| !segment.is_empty());
    segments
}
