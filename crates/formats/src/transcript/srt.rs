//! SubRip (.srt).

use super::{
    TimedText,
    blocks::{self, Dialect, is_number},
    clock::Clock,
    highlights, markup, speakers, timing,
};
use crate::error::Warnings;

/// After the times there may be settings such as `X1:40`, but no words.
pub(super) fn recognises(text: &str) -> bool {
    let mut rests = text.lines().filter_map(|line| timing::parse_with_rest(line, Clock::default()));
    rests.any(|(_, rest)| rest.split_whitespace().all(|word| word.trim_end_matches(':').contains(':')))
}

pub(super) fn read(text: &str, warnings: &mut Warnings) -> Vec<TimedText> {
    let dialect = Dialect { is_times: timing::is_attempt, times: timing::parse, names_cue: is_number };
    let cues = blocks::cues(text, &dialect, warnings).into_iter();
    let mut cues =
        highlights::merged(cues.map(|(span, text)| (markup::plain(span, &without_overrides(&text)), text)));
    // Teams writes times like these, but numbers nothing.
    if !text.lines().take_while(|line| !timing::is_attempt(line)).any(is_number) {
        speakers::lift_first_lines(&mut cues);
    }
    cues
}

/// SRT has no place for speakers, and no agreed escapes, so only text that would read as markup is escaped.
pub fn write(cues: &[TimedText]) -> String {
    let block = |(cue, number): (&TimedText, usize)| {
        let text = markup::tidy(&cue.text);
        let reads_back = markup::plain(cue.span, &without_overrides(&text)).text == text
            && !text.lines().any(timing::is_attempt);
        let text = if reads_back { text } else { markup::escaped(&text).replace('\\', "&#92;") };
        format!("{number}\n{}\n{text}\n\n", timing::line(cue.span, ','))
    };
    cues.iter().filter(|cue| !cue.text.trim().is_empty()).zip(1..).map(block).collect()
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
