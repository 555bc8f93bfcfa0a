//! BERT's uncased tokenizer. That of `rten-text` 0.27 panics on ordinary words, as it maps tokens back to the text.

use std::collections::HashMap;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

const UNKNOWN: i32 = 100;
const START: i32 = 101;
const END: i32 = 102;
/// As many as the model was trained on.
const MOST_TOKENS: usize = 128;
const LONGEST_WORD: usize = 100;

pub struct WordPieces(HashMap<String, i32>);

impl WordPieces {
    /// A piece a line. One that carries on a word starts with `##`.
    pub fn new(vocabulary: &str) -> Self {
        Self(vocabulary.lines().map(String::from).zip(0..).collect())
    }

    pub fn tokens(&self, text: &str) -> Vec<i32> {
        let mut spaced = String::new();
        for c in text.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)) {
            let is_ideograph = matches!(c, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}');
            if c.is_alphanumeric() && !is_ideograph { spaced.push(c) } else { spaced.extend([' ', c, ' ']) }
        }
        let pieces = spaced.split_whitespace().flat_map(|word| self.pieces(word).unwrap_or(vec![UNKNOWN]));
        [START].into_iter().chain(pieces.take(MOST_TOKENS - 2)).chain([END]).collect()
    }

    /// The longest that fits, each time.
    fn pieces(&self, word: &str) -> Option<Vec<i32>> {
        let (mut rest, mut pieces) = (Some(word).filter(|word| word.len() <= LONGEST_WORD)?, Vec::new());
        while !rest.is_empty() {
            let prefix = if pieces.is_empty() { "" } else { "##" };
            let known = |end| Some((*self.0.get(&format!("{prefix}{}", rest.get(..end)?))?, end));
            let (piece, end) = (1..=rest.len()).rev().find_map(known)?;
            pieces.push(piece);
            rest = &rest[end..];
        }
        Some(pieces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_folded_and_cut_into_the_longest_pieces() {
        let pieces = WordPieces::new("cafe\nzoo\nzoom\n##ing\n##m\n?\n光");
        assert_eq!(pieces.tokens("CAFÉ\tzooming?光光 zoox"), [START, 0, 2, 3, 5, 6, 6, UNKNOWN, END]);
        assert_eq!(pieces.tokens(""), [START, END]);
        assert_eq!(pieces.tokens(&"zoo ".repeat(1000)).len(), MOST_TOKENS);
    }
}
