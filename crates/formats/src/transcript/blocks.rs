//! The shape that SRT, WebVTT and SBV share: a line of times, then text, up to a blank line.
//!
//! Real files lack numbers, blank lines, hours and fractions, so this goes by lines of times, not by the grammar.

use clipwright_core::time::Span;

use super::{clock::Clock, timing};
use crate::error::Warnings;

pub struct Block<'a> {
    pub line: usize,
    /// Absent for text that no line of times heads.
    pub span: Option<Span>,
    pub lines: Vec<&'a str>,
}

pub struct Dialect {
    /// Whether a line was meant as times.
    pub is_times: fn(&str) -> bool,
    pub times: fn(&str, Clock) -> Option<Span>,
    /// Whether a line just above a line of times is that cue's name, even with no blank line before it.
    pub names_cue: fn(&str) -> bool,
}

pub fn split<'a>(text: &'a str, dialect: &Dialect, warnings: &mut Warnings) -> Vec<Block<'a>> {
    let mut blocks: Vec<Block<'a>> = Vec::new();
    let (mut state, clock) = (State::Between, Clock::of(text));
    let mut lines = text.lines().zip(1..).peekable();
    while let Some((text, line)) = lines.next() {
        let above_times = lines.peek().is_some_and(|(next, _)| (dialect.is_times)(next));
        if (dialect.is_times)(text) {
            state = State::Broken;
            if let Some(span) =
                timing::checked((dialect.times)(text, clock), format_args!("line {line}"), warnings)
            {
                blocks.push(Block { line, span: Some(span), lines: Vec::new() });
                state = State::Open;
            }
        } else if text.trim().is_empty() {
            // YouTube puts lines of one space inside its cues.
            let is_padding = !text.is_empty() && blocks.last().is_some_and(|block| block.lines.is_empty());
            if !(state == State::Open && is_padding) {
                state = State::Between;
            }
        } else if !(above_times && ((dialect.names_cue)(text) || state == State::Between)) {
            match (state, blocks.last_mut()) {
                (State::Broken, _) => {}
                (State::Open, Some(block)) => block.lines.push(text),
                _ => {
                    let has_text_below = lines.peek().is_some_and(|(next, _)| !next.trim().is_empty());
                    if is_number(text) && has_text_below {
                        warnings.gaps.note_broken_cue();
                    }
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

/// The cues of a format that has nothing but cues: text after a blank line goes on with the cue before it,
/// unless it is numbered like a cue of its own.
pub fn cues(text: &str, dialect: &Dialect, warnings: &mut Warnings) -> Vec<(Span, String)> {
    let mut cues: Vec<(Span, Vec<&str>)> = Vec::new();
    let mut continues = false;
    let mut blocks = split(text, dialect, warnings).into_iter().peekable();
    while let Some(block) = blocks.next() {
        let is_cue_number = matches!(block.lines[..], [line] if is_number(line))
            && blocks.peek().is_some_and(|next| next.span.is_some());
        match (block.span, cues.last_mut()) {
            (Some(span), _) => {
                cues.push((span, block.lines));
                continues = true;
            }
            _ if is_cue_number => {}
            (_, Some((_, lines))) if continues && !is_number(block.lines[0]) => lines.extend(block.lines),
            _ => {
                warnings.at(block.line, "this text has no times and was left out");
                continues = false;
            }
        }
    }
    cues.into_iter().map(|(span, lines)| (span, lines.join("\n"))).collect()
}
