//! The tokens that Whisper may not write, because they describe a sound instead of quoting speech.
//!
//! A model's own list also has marks that speech needs, as in "16:9", "24/7", "C++" or a quotation.

use super::vocabulary::Vocabulary;

const NEEDED: &str = "\"':;/+=@「」『』";
/// At the start of a segment, these announce another speaker or a song.
const NEEDED_AFTER_A_WORD: &str = "-#";

pub struct Suppressed {
    always: Vec<usize>,
    at_the_start: Vec<usize>,
}

impl Suppressed {
    pub fn new(listed: &[usize], vocabulary: &Vocabulary) -> Self {
        let lacking = |needed: &[&str]| {
            let is_kept_out = |&token: &usize| {
                vocabulary.spelling(token).is_some_and(|spelling| !is_one_of(spelling, &needed.concat()))
            };
            listed.iter().copied().filter(is_kept_out).collect()
        };
        Self { always: lacking(&[NEEDED, NEEDED_AFTER_A_WORD]), at_the_start: lacking(&[NEEDED]) }
    }

    pub fn apply(&self, scores: &mut [f32], starts_segment: bool) {
        for &token in if starts_segment { &self.at_the_start } else { &self.always } {
            scores[token] = f32::NEG_INFINITY;
        }
    }
}

fn is_one_of(spelling: &[u8], marks: &str) -> bool {
    let text = str::from_utf8(spelling).ok();
    text.and_then(|text| text.trim_start().parse::<char>().ok()).is_some_and(|mark| marks.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marks_of_speech_are_let_through_and_those_of_sounds_are_not() {
        let allowed = |spelling: &str| is_one_of(spelling.as_bytes(), NEEDED);
        assert!([":", " ;", "/", " +", " \"", "「", "@"].into_iter().all(allowed));
        assert!(!["(", " [", " ♪", "*", ">>", " (\"", " -", " "].into_iter().any(allowed));
        assert!(!is_one_of(b"\xe2\x99", NEEDED) && !is_one_of(b"--", NEEDED_AFTER_A_WORD));
    }
}
