//! ShotBench's rule: the one option letter that stands alone, else the one option text that occurs.

use std::ops::Range;

use super::{Letters, Reading, Row, Text};

pub fn read(row: &Row, reply: &Text<'_>) -> Option<Reading> {
    let part = first_answer_block(reply).unwrap_or_else(|| reply.all());
    only(lone_letters(&reply.written[part.clone()], row.letters()))
        .or_else(|| only(option_texts(&reply.lower[part.clone()], row)))
        .map(|Reading { picked, span }| Reading {
            picked,
            span: part.start + span.start..part.start + span.end,
        })
}

fn first_answer_block(reply: &Text<'_>) -> Option<Range<usize>> {
    let start = reply.find("<answer>", 0)? + "<answer>".len();
    Some(start..reply.find("</answer>", start)?)
}

fn lone_letters(text: &str, offered: Letters) -> impl Iterator<Item = Reading> {
    let parts = |c: char| c.is_whitespace() || ".()[],:;!*#{}".contains(c);
    text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_uppercase()).filter_map(move |(at, letter)| {
        let picked = Letters::of(letter.into()).filter(|letter| letter.is_within(offered))?;
        let alone = text[at + 1..].chars().next().is_none_or(parts)
            && text[..at].chars().next_back().is_none_or(parts);
        alone.then_some(Reading { picked, span: at..at + 1 })
    })
}

fn option_texts(lower: &str, row: &Row) -> impl Iterator<Item = Reading> {
    row.option_texts().filter_map(move |(position, text)| {
        let at = lower.find(&Text::new(text).lower)?;
        Some(Reading { picked: Letters::at(position), span: at..at + text.len() })
    })
}

fn only(mut found: impl Iterator<Item = Reading>) -> Option<Reading> {
    let first = found.next()?;
    found.all(|other| other.picked == first.picked).then_some(first)
}
