//! Plain text with no times.

use clipwright_core::time::Span;

use super::{TimedText, Transcript, markup, stamp, timing};
use crate::error::Warnings;

/// A longer line is a paragraph, and is parted into its sentences.
const LONGEST_LINE: usize = 160;

/// Not markup, and not a timed file that is broken throughout or laid out in a way of its own.
pub fn recognises(text: &str) -> bool {
    !text.trim().is_empty()
        && !text.trim_start().starts_with(['<', '{'])
        && !text.lines().any(timing::is_attempt)
        && !stamp::pervade(text)
}

pub fn read(text: &str, warnings: &mut Warnings) -> Transcript {
    warnings.add("the text has no times; when it is attached, its lines are spread evenly over the media");
    let pieces = text
        .lines()
        .flat_map(|line| if line.chars().count() > LONGEST_LINE { sentences(line) } else { vec![line] });
    let cues = pieces.map(|text| markup::verbatim(Span::default(), text, None)).collect();
    Transcript { cues, untimed: true, ..Transcript::default() }
}

fn sentences(paragraph: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, stop) in paragraph.match_indices(['.', '?', '!', '؟', '।', '。', '？', '！']) {
        let end = at + stop.len();
        if !stop.is_ascii() || paragraph[end..].starts_with(' ') {
            sentences.push(&paragraph[start..end]);
            start = end;
        }
    }
    sentences.push(&paragraph[start..]);
    sentences
}

/// Gives each cue a share of `whole` by its length, as a first guess for a person to correct.
pub fn spread(cues: &mut [TimedText], whole: Span) {
    let total = cues.iter().map(|cue| cue.text.chars().count()).sum();
    let mut before = 0;
    for cue in cues {
        let start_ns = whole.part_way(before, total);
        before += cue.text.chars().count();
        cue.span = Span { start_ns, end_ns: whole.part_way(before, total) };
    }
}
