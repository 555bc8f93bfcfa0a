//! Splitting people's text into words, for the checks and guessers that compare wording.
//!
//! Scripts without spaces have no word boundaries to find without a dictionary, so there each pair of
//! neighbouring characters stands for half a word.

use std::collections::HashSet;

use crate::text::fold;

/// The weight of one whole word.
pub const WORD: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    /// Folded, and without a plural or possessive "s".
    pub text: String,
    pub weight: usize,
}

/// The table is slow to ask, and most text needs none of it.
fn is_combining_mark(c: char) -> bool {
    !c.is_ascii() && unicode_normalization::char::is_combining_mark(c)
}

/// Every word, folded, in order. A character of a script without spaces is a word of its own.
pub fn split(text: &str) -> Vec<String> {
    if text.is_ascii() {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        return words.map(str::to_ascii_lowercase).collect();
    }
    let mut words: Vec<String> = Vec::new();
    let mut inside = false;
    for c in fold(text).chars() {
        match words.last_mut() {
            Some(word) if is_combining_mark(c) || inside && c.is_alphanumeric() && !is_unspaced(c) => {
                word.push(c)
            }
            _ if c.is_alphanumeric() => {
                words.push(c.into());
                inside = !is_unspaced(c);
            }
            _ => inside = false,
        }
    }
    words
}

/// The words that carry meaning, in order.
pub fn content(text: &str) -> Vec<Word> {
    let words = split(text);
    let unspaced = |word: &str| word.starts_with(is_unspaced);
    // Japanese writes its grammar in hiragana.
    let grammar = |word: &str| word.starts_with(|c| ('\u{3041}'..='\u{309f}').contains(&c)) || word == "的";
    let content = words.iter().enumerate().filter_map(|(at, word)| {
        if unspaced(word) {
            let next = words.get(at + 1).filter(|next| unspaced(next) && !grammar(next) && !grammar(word))?;
            return Some(Word { text: format!("{word}{next}"), weight: 1 });
        }
        let long_enough = word.len() > 2 || word.starts_with(|c: char| c.is_ascii_digit());
        (long_enough && !is_function_word(word)).then(|| Word { text: singular(word).into(), weight: WORD })
    });
    content.collect()
}

pub fn content_set(text: &str) -> HashSet<Word> {
    content(text).into_iter().collect()
}

pub fn weight<'a>(words: impl IntoIterator<Item = &'a Word>) -> usize {
    words.into_iter().map(|word| word.weight).sum()
}

/// How long a text looks, in letters. An ideograph holds about as much as two.
pub fn length(text: &str) -> usize {
    let visible = text.trim().chars().filter(|&c| !is_combining_mark(c));
    visible.map(|c| if c >= '\u{2e80}' && c.is_alphanumeric() { 2 } else { 1 }).sum()
}

/// Whether `phrase`, given as lower-case words with single spaces, occurs among `words`.
pub fn has_phrase(words: &[String], phrase: &str) -> bool {
    let length = phrase.split(' ').count();
    words.windows(length).any(|run| run.iter().eq(phrase.split(' ')))
}

/// Rules that rest on English word lists or capitals ask this first.
pub fn looks_english(text: &str) -> bool {
    const ONLY_ENGLISH: [&str; 16] = [
        "the", "what", "which", "why", "how", "does", "this", "that", "when", "where", "who", "with", "and",
        "are", "did", "its",
    ];
    let words = split(text);
    let latin = words.iter().filter(|word| word.is_ascii()).count();
    latin * 5 >= words.len() * 4 && words.iter().any(|word| ONLY_ENGLISH.contains(&word.as_str()))
}

fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{0e00}'..='\u{109f}' // Thai, Lao, Tibetan, Myanmar
        | '\u{1780}'..='\u{17ff}' // Khmer
        | '\u{3005}'..='\u{30ff}' // kana
        | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' // ideographs
    )
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with(['s', 'u', 'i'])).unwrap_or(word)
}

/// English, and the commonest of French, Spanish, German, Italian and Portuguese.
pub fn is_function_word(word: &str) -> bool {
    const LIST: &str = "a about after again all also an and any are as at be because been before being between both \
        but by can could did do does doing during each for from had has have he her here hers him his how if in \
        into is it its just let may might more most no nor not of on one only onto or other our own same she should \
        so some such than that the their them then there these they this those through to too until us very was we \
        were what when where whether which while who whom whose why will with would you your \
        aux avec ces cette dans des elle est les pas que quel quelle qui ses sur une \
        como del las los para por una uno das dem der ein eine einen einer ist mit sich und von warum \
        wie wird che della gli nel com dos uma";
    static WORDS: std::sync::LazyLock<HashSet<&str>> =
        std::sync::LazyLock::new(|| LIST.split_whitespace().collect());
    WORDS.contains(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<String> {
        content(text).into_iter().map(|word| word.text).collect()
    }

    #[test]
    fn content_words_leave_grammar_out() {
        assert_eq!(texts("Why do the Keeper's 2 lamps cross?"), ["keeper", "2", "lamp", "cross"]);
        assert_eq!(texts("逆光の効果"), ["逆光", "効果"]);
        assert_eq!(texts("LED灯光"), ["led", "灯光"]);
    }

    #[test]
    fn marks_stay_with_their_letter() {
        assert_eq!(split("हिन्दी भाषा"), ["हिन्दी", "भाषा"]);
    }

    #[test]
    fn a_phrase_matches_whole_words() {
        assert!(has_phrase(&split("It is NEVER lit."), "is never"));
        assert!(!has_phrase(&split("Nevertheless"), "never"));
    }
}
