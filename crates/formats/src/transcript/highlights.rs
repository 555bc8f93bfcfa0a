//! Whisper's `--highlight_words`, which repeats a line for each of its words, with that word underlined.

use clipwright_core::time::{NANOS_PER_MS, Nanos};

use super::TimedText;

const LONGEST_GAP_NS: Nanos = 50 * NANOS_PER_MS;

/// Takes each cue with its text as the file marks it up. A line that is just said again stays twice.
pub fn merged(cues: impl Iterator<Item = (TimedText, String)>) -> Vec<TimedText> {
    let (mut merged, mut last_marked) = (Vec::<TimedText>::new(), String::new());
    for (cue, marked) in cues {
        let has_moved = marked != last_marked
            && [&marked, &last_marked].iter().any(|text| text.contains("<u>") || text.contains("<font"));
        match merged
            .last_mut()
            .filter(|last| has_moved && last.text == cue.text && last.speaker == cue.speaker)
        {
            Some(last)
                if (last.span.start_ns..=last.span.end_ns + LONGEST_GAP_NS).contains(&cue.span.start_ns) =>
            {
                last.span.end_ns = last.span.end_ns.max(cue.span.end_ns);
            }
            _ => merged.push(cue),
        }
        last_marked = marked;
    }
    merged
}
