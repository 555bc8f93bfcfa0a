//! The places where a reply names options, by letter or by text, singly or as a list.

use std::ops::Range;

use super::{
    Letters, Row,
    phrases::Phrases,
    tokens::{Tokens, gap},
    words,
};

#[derive(Clone, Debug)]
pub struct Mention {
    pub words: Range<usize>,
    pub letters: Letters,
    pub by: Naming,
    /// "A or B", or one option's letter with another's text.
    pub is_torn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    Text,
    /// A small letter, a run such as "AC", or a letter that was not offered: an answer only where one is announced.
    Faint,
    Letter,
    LetterAndText,
}

pub fn find(tokens: &Tokens<'_>, row: &Row, phrases: &Phrases) -> Vec<Mention> {
    let (mut found, mut at): (Vec<Mention>, _) = (Vec::new(), 0);
    while at < tokens.count() {
        let Some(next) = mention_at(tokens, at, row, phrases) else {
            at += 1;
            continue;
        };
        at = next.words.end;
        match found.last_mut().and_then(|last| Some((joint(tokens, last, &next, row)?, last))) {
            Some((joint, last)) => {
                last.is_torn |= next.is_torn || joint == Joint::Or && last.letters != next.letters;
                (last.words.end, last.letters) = (next.words.end, last.letters | next.letters);
                last.by = last.by.max(next.by);
            }
            None => found.push(next),
        }
    }
    found
}

fn mention_at(tokens: &Tokens<'_>, at: usize, row: &Row, phrases: &Phrases) -> Option<Mention> {
    let offered = row.letters();
    let text = phrases.longest(tokens, at, offered);
    // "C major" and "A and B" can be options themselves.
    let letter = letters_at(tokens, at, offered).filter(|&(_, by)| {
        text.is_none_or(|(_, end)| end == at + 1 && (by == Naming::Letter || tokens.word(at).len() == 1))
    });
    let Some((letters, by)) = letter else {
        let (letters, end) =
            text.filter(|&(_, end)| tokens.word(end) != "like" || tokens.at(end).gap != gap::DASH)?;
        return Some(Mention { words: at..end, letters, by: Naming::Text, is_torn: false });
    };
    let plain = Mention { words: at..at + 1, letters, by, is_torn: false };
    if tokens.follows(at + 1, gap::LIST) {
        return Some(plain);
    }
    let after = |among| {
        let past_article =
            || phrases.longest(tokens, at + 2, among).filter(|_| words::is_article(tokens.word(at + 1)));
        phrases.longest(tokens, at + 1, among).or_else(past_article)
    };
    let own = after(letters).map(|(_, end)| end);
    let other = after(offered).filter(|&(named, end)| {
        !named.meets(letters)
            && tokens.follows(end, gap::SENTENCE | gap::CLOSE)
            && !tokens.follows(at + 1, gap::LINE)
    });
    Some(match (own, other) {
        (_, Some((named, end))) if !is_negated(tokens, at) => {
            Mention { words: at..end, letters: letters | named, by: Naming::LetterAndText, is_torn: true }
        }
        (Some(end), _) => Mention { words: at..end, by: Naming::LetterAndText, ..plain },
        _ => plain,
    })
}

fn is_negated(tokens: &Tokens<'_>, at: usize) -> bool {
    tokens.back(at, gap::CLAUSE, 1).any(|before| words::is_negation(tokens.word(before)))
}

fn letters_at(tokens: &Tokens<'_>, at: usize, offered: Letters) -> Option<(Letters, Naming)> {
    let token = tokens.at(at);
    let is_capital = token.written.starts_with(char::is_uppercase);
    if token.word.len() > 1 {
        let is_run = is_capital && !token.written.contains(char::is_lowercase)
            || tokens.count() == 1 && token.word.as_bytes().is_sorted();
        let run = is_run.then(|| Letters::parse(token.word))??;
        return (run.len() == token.word.len() && run.is_within(offered)).then_some((run, Naming::Faint));
    }
    let letter = Letters::parse(token.word)?;
    if is_part_of_word(tokens, at) || is_english_word(tokens, at, is_capital) {
        return None;
    }
    let is_plain = letter.is_within(offered) && (is_capital || tokens.follows(at + 1, gap::CLOSE));
    Some((letter, if is_plain { Naming::Letter } else { Naming::Faint }))
}

/// "B-roll", "3-D", "C'est", "a.m." and "N/A".
fn is_part_of_word(tokens: &Tokens<'_>, at: usize) -> bool {
    let (before, after) = (tokens.word_before(at), tokens.word(at + 1));
    let (gap_before, gap_after) = (tokens.at(at).gap, tokens.at(at + 1).gap);
    let is_initial = |word: &str| word.len() == 1 && word.as_bytes()[0].is_ascii_alphabetic();
    gap_after == gap::DASH && !tokens.at(at + 1).written.starts_with(char::is_uppercase)
        || gap_before == gap::DASH
            && !words::is_answer(before)
            && !words::is_option(before)
            && !is_initial(before)
        || gap_after == gap::APOSTROPHE && after != "is"
        || gap_before == gap::APOSTROPHE
        || gap_after == gap::STOP && is_initial(after)
        || gap_before == gap::STOP && is_initial(before)
        || gap_before == gap::SLASH && before == "n"
        || gap_after == gap::SLASH && tokens.word(at) == "n"
}

/// "A man", "a banjo" and "I think".
fn is_english_word(tokens: &Tokens<'_>, at: usize, is_capital: bool) -> bool {
    let next = tokens.at(at + 1);
    let runs_on = next.gap & (gap::CLAUSE | gap::LIST) == 0;
    match tokens.word(at) {
        "i" => runs_on,
        "a" if runs_on => {
            let is_listed = next.word.len() == 1 && next.word.as_bytes()[0].is_ascii_alphabetic();
            let is_set_off =
                next.gap & gap::OPEN != 0 || tokens.follows(at, gap::MARKUP) && next.gap & gap::MARKUP != 0;
            let could_be_article = !is_capital
                || tokens.follows(
                    at,
                    gap::SENTENCE | gap::COLON | gap::MARKUP | gap::DASH | gap::OPEN | gap::CLOSE,
                ) && !is_set_off;
            could_be_article && next.word.is_ascii() && !is_listed && !words::cannot_follow_article(next.word)
        }
        _ => false,
    }
}

#[derive(PartialEq, Eq)]
enum Joint {
    And,
    Or,
}

/// How the two make a list, if they do.
fn joint(tokens: &Tokens<'_>, last: &Mention, next: &Mention, row: &Row) -> Option<Joint> {
    const MOST_WORDS_BETWEEN: usize = 4;
    let between = last.words.end..next.words.start;
    if between.len() > MOST_WORDS_BETWEEN {
        return None;
    }
    let signs = (between.start..=between.end).fold(0, |signs, at| signs | tokens.at(at).gap);
    let said = || between.clone().map(|at| tokens.word(at));
    // "A-C" may or may not take in B.
    let may_be_range = between.is_empty()
        && signs == gap::DASH
        && next.letters.single() > last.letters.positions().last().map(|position| position + 1);
    let is_or = said().any(words::is_or) || signs & gap::SLASH != 0 && !row.multi_select || may_be_range;
    let is_spare = |word: &str| {
        words::is_option(word)
            || words::is_article(word)
            || is_or && (words::is_doubting(word) || words::is_filler(word))
    };
    if !said().all(|word| words::is_joining(word) || words::is_or(word) || is_spare(word)) {
        return None;
    }
    if is_or && signs & gap::LINE == 0 {
        return Some(Joint::Or);
    }
    let is_alike = (last.by == Naming::Text) == (next.by == Naming::Text);
    let after = tokens.word(next.words.end);
    let joins = if signs & gap::SEMICOLON != 0 && !row.multi_select {
        false
    } else if signs & gap::LINE != 0 {
        tokens.follows(next.words.end, gap::LINE)
            && (row.multi_select || tokens.follows(last.words.start, gap::LINE))
    } else if signs & (gap::STOP | gap::COLON) != 0 {
        signs & gap::LIST != 0
            || said().any(words::is_joining)
            || last.by.min(next.by) == Naming::LetterAndText
    } else {
        // In "C, A is wrong", the second starts a clause of its own.
        tokens.follows(next.words.end, gap::CLAUSE)
            || !matches!(after, "is" | "isn" | "was" | "does" | "doesn" | "seems")
    };
    (is_alike && joins && signs & gap::QUESTION == 0).then_some(Joint::And)
}
