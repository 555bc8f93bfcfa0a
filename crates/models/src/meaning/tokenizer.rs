//! SentencePiece's unigram model: each word is cut into its likeliest pieces.

use std::{collections::HashMap, path::Path};

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::{
    error::Result,
    network::files::{TOKENIZER, read_json},
};

const START: usize = 1;
const SEPARATOR: usize = 2;
const UNKNOWN: usize = 3;
/// Less likely than any piece.
const UNKNOWN_SCORE: f32 = -35.0;

pub struct Tokenizer {
    /// Each with its token and the logarithm of its probability.
    pieces: HashMap<String, (usize, f32)>,
    longest: usize,
}

impl Tokenizer {
    pub fn load(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct File {
            model: Unigram,
        }
        #[derive(Deserialize)]
        struct Unigram {
            vocab: Vec<(String, f32)>,
        }
        Ok(Self::new(read_json::<File>(folder, TOKENIZER)?.model.vocab))
    }

    fn new(vocabulary: Vec<(String, f32)>) -> Self {
        let pieces = vocabulary.into_iter().enumerate().map(|(token, (text, score))| (text, (token, score)));
        // Control tokens score 0. Without them, an option that says “[SEP]” stays text.
        let pieces: HashMap<_, _> = pieces.filter(|(_, (_, score))| *score < 0.0).collect();
        Self { longest: pieces.keys().map(String::len).max().unwrap_or_default(), pieces }
    }

    pub fn pair(&self, first: &str, second: &str) -> Vec<usize> {
        let mut tokens = vec![START];
        for text in [first, second] {
            let text: String = text.nfkc().collect();
            tokens.extend(text.split_whitespace().flat_map(|word| self.word(&format!("▁{word}"))));
            tokens.push(SEPARATOR);
        }
        tokens
    }

    fn word(&self, word: &str) -> Vec<usize> {
        // For each byte, the best way to end there: its score, where its last piece starts, and that piece.
        let mut best = vec![(f32::NEG_INFINITY, 0, UNKNOWN); word.len() + 1];
        best[0].0 = 0.0;
        for (start, letter) in word.char_indices() {
            for end in start + 1..=word.len().min(start + self.longest.max(letter.len_utf8())) {
                let known = word.get(start..end).and_then(|piece| self.pieces.get(piece)).copied();
                let unknown = (end - start == letter.len_utf8()).then_some((UNKNOWN, UNKNOWN_SCORE));
                let Some((token, score)) = known.or(unknown) else { continue };
                if best[start].0 + score > best[end].0 {
                    best[end] = (best[start].0 + score, start, token);
                }
            }
        }
        let (mut tokens, mut end) = (Vec::new(), word.len());
        while end > 0 {
            let (_, start, token) = best[end];
            tokens.push(token);
            end = start;
        }
        tokens.dedup_by(|a, b| [*a, *b] == [UNKNOWN; 2]);
        tokens.reverse();
        tokens
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_the_likeliest_cut_and_keeps_control_tokens_out_of_text() {
        let control = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"].map(|text| (text, 0.0));
        let pieces = [("▁", -3.0), ("▁fil", -9.0), ("m", -9.0), ("▁fi", -5.0), ("lm", -5.0)];
        let vocabulary = control.iter().chain(&pieces).map(|&(text, score)| (text.to_owned(), score));
        let tokenizer = Tokenizer::new(vocabulary.collect());
        assert_eq!(tokenizer.pair(" ﬁlm\n fil", "[SEP]映m"), [1, 7, 8, 5, 2, 4, 3, 6, 2]);
    }
}
