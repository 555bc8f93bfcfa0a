//! SubRip (.srt).

use super::{
    TimedText,
    blocks::{self, Block, is_number},
    markup, timing,
};
use crate::error::Warnings;

pub fn recognises(text: &str) -> bool {
    text.lines().any(|line| timing::parse(line).is_some())
}

pub fn read(text: &str, warnings: &mut Warnings) -> Vec<TimedText> {
    let mut cues: Vec<Block<'_>> = Vec::new();
    let mut continues = false;
    let mut blocks = blocks::split(text, is_number, warnings).into_iter().peekable();
    while let Some(block) = blocks.next() {
        let is_cue_number = matches!(block.lines[..], [line] if is_number(line))
            && blocks.peek().is_some_and(|next| next.span.is_some());
        match cues.last_mut() {
            _ if block.span.is_some() => {
                cues.push(block);
                continues = true;
            }
            _ if is_cue_number => {}
            // A blank line inside a cue's text.
            Some(cue) if continues && !is_number(block.lines[0]) => cue.lines.extend(block.lines),
            _ => {
                warnings.at(block.line, "this text has no times and was left out");
                continues = false;
            }
        }
    }
    cues.iter()
        .filter_map(|cue| Some(markup::plain(cue.span?, &without_overrides(&cue.lines.join("\n")))))
        .collect()
}

/// Many SRT files borrow `{\an8}` and `\N` from the ASS format.
fn without_overrides(text: &str) -> String {
    let mut pieces = text.split("{\\");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}') {
            Some((_, after)) => kept += after,
            None => kept.extend(["{\\", piece]),
        }
    }
    kept.replace("\\N", "\n").replace("\\h", " ")
}
