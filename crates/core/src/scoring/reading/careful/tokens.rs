//! A text as words, each with the punctuation that comes before it.

use std::ops::Range;

use super::Text;

/// What can stand between two words, as bits.
pub mod gap {
    pub const SPACE: u16 = 1;
    pub const LINE: u16 = 1 << 1;
    pub const STOP: u16 = 1 << 2;
    pub const QUESTION: u16 = 1 << 3;
    pub const COMMA: u16 = 1 << 4;
    pub const SEMICOLON: u16 = 1 << 5;
    pub const COLON: u16 = 1 << 6;
    pub const OPEN: u16 = 1 << 7;
    pub const CLOSE: u16 = 1 << 8;
    pub const DASH: u16 = 1 << 9;
    pub const SLASH: u16 = 1 << 10;
    pub const AND: u16 = 1 << 11;
    /// Bold, quotation marks, and any other sign.
    pub const MARKUP: u16 = 1 << 12;
    pub const APOSTROPHE: u16 = 1 << 13;

    pub const SENTENCE: u16 = LINE | STOP;
    pub const CLAUSE: u16 = SENTENCE | COMMA | SEMICOLON | COLON | CLOSE | DASH;
    pub const LIST: u16 = COMMA | SEMICOLON | SLASH | AND;
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// In lower case. Small numbers are digits, and "n't" and "'s" are "not" and "is".
    pub word: &'a str,
    pub written: &'a str,
    pub start: usize,
    pub gap: u16,
}

/// Ends with an empty word, which carries the last gap. Places beyond it are like it.
pub struct Tokens<'a>(Vec<Token<'a>>);

impl<'a> Tokens<'a> {
    pub fn new(text: &'a Text<'_>, part: Range<usize>) -> Self {
        let (mut tokens, mut before, mut at) =
            (Vec::with_capacity(part.len() / 5 + 2), gap::LINE, part.start);
        let lower = &text.lower[..part.end];
        while let Some(c) = lower[at..].chars().next() {
            if let Some(length) = styling_tag(&text.written[at..part.end]) {
                before |= gap::MARKUP;
                at += length;
                continue;
            }
            if !c.is_alphanumeric() {
                before |= gap_of(c);
                at += c.len_utf8();
                continue;
            }
            let end = if stands_alone(c) { at + c.len_utf8() } else { end_of_word(lower, at) };
            let word = normal(&lower[at..end], before == gap::APOSTROPHE);
            if !is_latex(word, &lower[..at]) {
                tokens.push(Token { word, written: &text.written[at..end], start: at, gap: before });
                before = 0;
            }
            at = end;
        }
        tokens.push(Token { word: "", written: "", start: part.end, gap: before | gap::LINE });
        Self(tokens)
    }

    pub fn count(&self) -> usize {
        self.0.len() - 1
    }

    pub fn at(&self, at: usize) -> &Token<'a> {
        &self.0[at.min(self.count())]
    }

    pub fn word(&self, at: usize) -> &'a str {
        self.at(at).word
    }

    /// Empty at the start.
    pub fn word_before(&self, at: usize) -> &'a str {
        at.checked_sub(1).map_or("", |before| self.word(before))
    }

    /// Whether any of these comes right before the word.
    pub fn follows(&self, at: usize, signs: u16) -> bool {
        self.at(at).gap & signs != 0
    }

    pub fn bytes(&self, words: &Range<usize>) -> Range<usize> {
        let last = self.at(words.end - 1);
        self.at(words.start).start..last.start + last.written.len()
    }

    /// The places before `at`, nearest first, as far as one of these signs and no further than `most`.
    pub fn back(&self, at: usize, signs: u16, most: usize) -> impl Iterator<Item = usize> {
        (at.saturating_sub(most)..at).rev().take_while(move |&before| !self.follows(before + 1, signs))
    }
}

/// Chinese, Japanese and Korean are matched character by character.
fn stands_alone(c: char) -> bool {
    c >= '\u{2e80}'
}

fn end_of_word(text: &str, start: usize) -> usize {
    let ascii = start + text[start..].bytes().take_while(u8::is_ascii_alphanumeric).count();
    let rest = &text[ascii..];
    ascii + rest.find(|c: char| !c.is_alphanumeric() || stands_alone(c)).unwrap_or(rest.len())
}

fn gap_of(c: char) -> u16 {
    match c {
        ' ' => gap::SPACE,
        '\n' | '\r' => gap::LINE,
        '.' | '!' | '。' | '！' | '．' | '…' => gap::STOP,
        '?' | '？' => gap::STOP | gap::QUESTION,
        ',' | '，' | '、' => gap::COMMA,
        ';' | '；' | '|' => gap::SEMICOLON,
        ':' | '：' | '=' | '>' | '→' | '⇒' => gap::COLON,
        '(' | '[' | '{' | '（' | '【' | '「' => gap::OPEN,
        ')' | ']' | '}' | '<' | '）' | '】' | '」' => gap::CLOSE,
        '-' | '–' | '—' | '‑' => gap::DASH,
        '/' => gap::SLASH,
        '&' | '+' => gap::AND,
        '\'' | '’' => gap::APOSTROPHE,
        _ if c.is_whitespace() => gap::SPACE,
        _ => gap::MARKUP,
    }
}

fn normal(word: &str, is_contracted: bool) -> &str {
    const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";
    match word {
        "t" if is_contracted => "not",
        "s" if is_contracted => "is",
        "d" | "ll" if is_contracted => "would",
        "m" | "re" if is_contracted => "are",
        "zero" => "0",
        "one" => "1",
        "two" => "2",
        "three" => "3",
        "four" => "4",
        "five" => "5",
        "six" => "6",
        "seven" => "7",
        "eight" => "8",
        "nine" => "9",
        "ten" => "10",
        _ => match word.chars().next() {
            Some(wide @ 'ａ'..='ｚ') => &ALPHABET[wide as usize - 'ａ' as usize..][..1],
            _ => word,
        },
    }
}

/// The length of an HTML tag, or an end-of-text token, whose name would pass for an option's letter.
fn styling_tag(text: &str) -> Option<usize> {
    let inside = text.strip_prefix("</").or_else(|| text.strip_prefix('<'))?;
    let after = inside.strip_prefix(['b', 'i', 'p', 's', 'u'])?.strip_prefix('>')?;
    Some(text.len() - after.len())
}

fn is_latex(word: &str, before: &str) -> bool {
    before.ends_with('\\') && (word.starts_with("text") || word.starts_with("math"))
}
