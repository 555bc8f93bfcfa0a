//! Finding an option's own words in a reply.

use super::{
    Letters, Row, Text,
    tokens::{Tokens, gap},
    words,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Matching {
    /// Word for word, whatever the case and punctuation.
    Strict,
    /// "Pan right" is also found in "panning to the right", and "Static shot" in "static".
    Loose,
}

struct Phrase {
    letter: Letters,
    /// Each word, and whether a sentence may end before it.
    words: Vec<(String, bool)>,
}

pub struct Phrases {
    phrases: Vec<Phrase>,
    matching: Matching,
    /// The first bytes of the first words, which rule out most places at once.
    starts: [bool; 256],
}

impl Phrases {
    pub fn of(row: &Row, matching: Matching) -> Self {
        let mut phrases = Vec::new();
        let stem = (matching == Matching::Loose).then(|| words_of(&row.stem, matching));
        for (position, text) in row.option_texts() {
            let mut spellings = vec![words_of(text, matching)];
            if text.contains(" / ") {
                spellings.extend(text.split(" / ").map(|part| words_of(part, matching)));
            }
            // A last word that the question has too, such as "shot", tells no options apart.
            if let (Some(stem), [rest @ .., (last, _)]) = (&stem, &spellings[0][..])
                && stem.iter().any(|(word, _)| word == last)
                && rest.iter().any(|(word, _)| word.len() > 1)
            {
                spellings.push(rest.to_vec());
            }
            let letter = Letters::at(position);
            phrases.extend(
                spellings.into_iter().filter(|words| !words.is_empty()).map(|words| Phrase { letter, words }),
            );
        }
        let mut starts = [false; 256];
        for phrase in &phrases {
            starts[usize::from(phrase.words[0].0.as_bytes()[0])] = true;
        }
        Self { phrases, matching, starts }
    }

    /// Of the options `among`, those with the longest text that starts at `at`, and where it ends.
    pub fn longest(&self, tokens: &Tokens<'_>, at: usize, among: Letters) -> Option<(Letters, usize)> {
        if !self.starts[usize::from(*tokens.word(at).as_bytes().first()?)] {
            return None;
        }
        let phrases = self.phrases.iter().filter(|phrase| phrase.letter.meets(among));
        let found = phrases.filter_map(|phrase| Some((phrase.letter, self.end_of(phrase, tokens, at)?)));
        found.reduce(|(letters, end), (other, other_end)| match other_end.cmp(&end) {
            std::cmp::Ordering::Less => (letters, end),
            std::cmp::Ordering::Equal => (letters | other, end),
            std::cmp::Ordering::Greater => (other, other_end),
        })
    }

    fn end_of(&self, phrase: &Phrase, tokens: &Tokens<'_>, start: usize) -> Option<usize> {
        let mut at = start;
        for (word, may_break) in &phrase.words {
            while at > start && self.matching == Matching::Loose && is_slight(tokens.word(at)) {
                at += 1;
            }
            let broken = at > start && !may_break && tokens.follows(at, gap::SENTENCE);
            if broken || form(tokens.word(at), self.matching) != word {
                return None;
            }
            at += 1;
        }
        Some(at)
    }
}

/// Without an article in front, which replies leave out or add as they like.
fn words_of(text: &str, matching: Matching) -> Vec<(String, bool)> {
    let text = Text::new(text);
    let tokens = Tokens::new(&text, text.all());
    let first = usize::from(
        tokens.count() > 1
            && words::is_article(tokens.word(0))
            && !words::cannot_follow_article(tokens.word(1)),
    );
    (first..tokens.count())
        .filter(|&at| matching == Matching::Strict || !is_slight(tokens.word(at)))
        .map(|at| (form(tokens.word(at), matching).to_owned(), tokens.follows(at, gap::SENTENCE)))
        .collect()
}

fn is_slight(word: &str) -> bool {
    matches!(word, "to" | "the" | "towards")
}

fn form(word: &str, matching: Matching) -> &str {
    if matching == Matching::Strict || word.len() < 4 || !word.is_ascii() {
        return word;
    }
    let endings = ["wards", "ward", "ing", "ed", "es", "s", "e"];
    let stem = endings
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() > 1))
        .unwrap_or(word);
    match stem.as_bytes() {
        [.., before, last] if before == last => &stem[..stem.len() - 1],
        _ => stem,
    }
}
