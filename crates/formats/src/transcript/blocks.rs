//! The shape that SRT and WebVTT share: a line of times, then text, up to a blank line.
//!
//! Real files lack numbers, blank lines, hours and fractions, so this goes by lines of times, not by the grammar.

use clipwright_core::time::Span;

use super::timing;
use crate::error::Warnings;

pub struct Block<'a> {
    pub line: usize,
    /// Absent for text that no line of times heads.
    pub span: Option<Span>,
    pub lines: Vec<&'a str>,
}

/// `names_cue` says whether a line just above a line of times is that cue's name even with no blank line before it.
pub fn split<'a>(text: &'a str, names_cue: fn(&str) -> bool, warnings: &mut Warnings) -> Vec<Block<'a>> {
    let mut blocks: Vec<Block<'a>> = Vec::new();
    let mut state = State::Between;
    let mut lines = text.lines().zip(1..).peekable();
    while let Some((text, line)) = lines.next() {
        let above_times = lines.peek().is_some_and(|(next, _)| timing::is_attempt(next));
        if timing::is_attempt(text) {
            state = State::Broken;
            match timing::parse(text) {
                Some(span) if span.start_ns <= span.end_ns => {
                    blocks.push(Block { line, span: Some(span), lines: Vec::new() });
                    state = State::Open;
                }
                Some(_) => warnings.at(line, "this cue ends before it starts and was left out"),
                None => warnings.at(line, "these times cannot be read, so the cue was left out"),
            }
        } else if text.trim().is_empty() {
            // YouTube puts lines of one space inside its cues.
            let is_padding = !text.is_empty() && blocks.last().is_some_and(|block| block.lines.is_empty());
            if !(state == State::Open && is_padding) {
                state = State::Between;
            }
        } else if !(above_times && (names_cue(text) || state == State::Between)) {
            match (state, blocks.last_mut()) {
                (State::Broken, _) => {}
                (State::Open, Some(block)) => block.lines.push(text),
                _ => {
                    blocks.push(Block { line, span: None, lines: vec![text] });
                    state = State::Open;
                }
            }
        }
    }
    blocks
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Between,
    Open,
    Broken,
}

pub fn is_number(line: &str) -> bool {
    line.trim().parse::<u32>().is_ok()
}
