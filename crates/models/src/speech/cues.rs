//! Puts a window's text back on the file's clock, in cues of a size that people can read.

use clipwright_core::time::{Nanos, Span};

use super::{
    RATE,
    voice::{FRAME_SAMPLES, Frame, frames, stretches},
    words::Word,
};

/// A cue never spans a pause this long, so silencing it spares what lies between.
const LONGEST_PAUSE: usize = frames(1500);
const LONGEST_CUE: usize = frames(12_000);
const MOST_LETTERS: usize = 120;
/// A sentence with fewer letters stays with the next, which also keeps "Mr." with his name.
const FEWEST_LETTERS: usize = 12;
/// A cue grows by up to this much to reach the edge of its stretch of voice.
const REACH: usize = frames(700);
/// The detector is late for soft beginnings, and early for soft endings.
const PADDING: usize = frames(100);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpokenCue {
    pub span: Span,
    pub text: String,
}

/// Adds cues that are in order and do not overlap.
pub fn add_cues(words: &[Word], window: &[Frame], cues: &mut Vec<SpokenCue>) {
    let mut groups = Vec::new();
    let mut start = 0;
    for (at, word) in words.iter().enumerate() {
        let ends_sentence = ends_with(word, ".?!。？！؟।") && letters(&words[start..=at]) >= FEWEST_LETTERS;
        let ends_speech = words.get(at + 1).is_none_or(|next| distance(word, next, window) >= LONGEST_PAUSE);
        if word.ends_segment || ends_sentence || ends_speech {
            split_to_size(&words[start..=at], window, &mut groups);
            start = at + 1;
        }
    }
    let voice = stretches(window);
    let stretch_at = |place: usize| voice.iter().find(|stretch| stretch.contains(&place));
    for (at, group) in groups.iter().enumerate() {
        let (first, last) = (group[0].frames.start, group[group.len() - 1].frames.end - 1);
        let start = stretch_at(first).map(|stretch| stretch.start).filter(|start| first - start <= REACH);
        let end = stretch_at(last).map(|stretch| stretch.end - 1).filter(|end| end - last <= REACH);
        let start = window[start.map_or(first, |start| start.saturating_sub(PADDING))].number;
        let mut end =
            window[end.map_or(last + REACH / 2, |end| end + PADDING).min(window.len() - 1)].number + 1;
        if let Some(next) = groups.get(at + 1) {
            end = end.min(window[next[0].frames.start].number);
        }
        let start_ns = nanos(start).max(cues.last().map_or(0, |cue| cue.span.end_ns));
        let text: String = group.iter().map(|word| word.text.as_str()).collect();
        match cues.last_mut() {
            Some(before) if nanos(end) <= start_ns => before.text += text.trim_end(),
            _ => {
                let span = Span { start_ns, end_ns: nanos(end).max(start_ns + nanos(1)) };
                cues.push(SpokenCue { span, text: text.trim().to_owned() });
            }
        }
    }
}

/// Halves a long sentence, at a comma or a pause near its middle if there is one.
fn split_to_size<'a>(words: &'a [Word], window: &[Frame], groups: &mut Vec<&'a [Word]>) {
    let is_long =
        letters(words) > MOST_LETTERS || distance(&words[0], &words[words.len() - 1], window) > LONGEST_CUE;
    let merit = |&at: &usize| {
        let comma = if ends_with(&words[at - 1], ",;:，、،") { frames(500) } else { 0 };
        (1 + comma + distance(&words[at - 1], &words[at], window)) * at.min(words.len() - at)
    };
    match (1..words.len()).max_by_key(merit).filter(|_| is_long) {
        Some(at) => {
            split_to_size(&words[..at], window, groups);
            split_to_size(&words[at..], window, groups);
        }
        None => groups.push(words),
    }
}

fn ends_with(word: &Word, marks: &str) -> bool {
    word.text
        .trim_end_matches(['"', '\'', '”', '“', '’', '»', '」', '』', ' '])
        .ends_with(|last| marks.contains(last))
}

fn letters(words: &[Word]) -> usize {
    words.iter().map(|word| word.text.chars().count()).sum()
}

/// The frames of the file that lie between two words.
fn distance(before: &Word, after: &Word, window: &[Frame]) -> usize {
    window[after.frames.start].number.saturating_sub(window[before.frames.end - 1].number + 1)
}

pub fn nanos(frames: usize) -> Nanos {
    (frames * FRAME_SAMPLES) as Nanos * (1_000_000_000 / Nanos::from(RATE))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::speech::{voice::tests::tape, whisper::Piece, words::words};

    fn cues_of(pieces: &[(&str, usize, usize)], window: &[Frame]) -> Vec<(i64, i64, String)> {
        let piece = |&(text, start, end): &(&str, usize, usize)| Piece {
            text: text.to_owned(),
            samples: start * FRAME_SAMPLES..end * FRAME_SAMPLES,
        };
        let mut cues = Vec::new();
        add_cues(&words(&[pieces.iter().map(piece).collect()], window), window, &mut cues);
        cues.into_iter().map(|cue| (cue.span.start_ms(), cue.span.end_ms(), cue.text)).collect()
    }

    #[test]
    fn a_sentence_across_a_silence_that_was_left_out_is_two_cues_on_the_files_clock() {
        let window = tape(&[(100, 150, true), (150, 180, false), (970, 1000, false), (1000, 1050, true)]);
        let cues = cues_of(&[(" Wa", 0, 20), ("it", 20, 45), (",", 45, 48), (" now", 48, 160)], &window);
        assert_eq!(cues, [(1600, 2496, "Wait,".into()), (15_904, 16_800, "now".into())]);
    }

    #[test]
    fn every_mark_is_kept_and_stays_with_its_own_word() {
        let texts = |pieces: &str| -> Vec<String> {
            let timed: Vec<_> =
                (0..).zip(pieces.split('|')).map(|(at, text)| (text, at * 20, at * 20 + 20)).collect();
            cues_of(&timed, &tape(&[(0, 400, true)])).into_iter().map(|cue| cue.2).collect()
        };
        assert_eq!(texts(" $|5| is| the| price|.| $|6| was| not|."), ["$5 is the price.", "$6 was not."]);
        assert_eq!(texts(" ¿|Dónde| está| ella|?| ¡|Aquí|!"), ["¿Dónde está ella?", "¡Aquí!"]);
        assert_eq!(texts(" «| Où| est|-|elle| donc| ?| »| «| Ici| »"), ["« Où est-elle donc ? »", "« Ici »"]);
        assert_eq!(texts(" \"|¿|Y| 16|:|9| o| 4|:|3|?|\"| £|2| &| 5| %"), ["\"¿Y 16:9 o 4:3?\"", "£2 & 5 %"]);
        assert_eq!(
            texts("「|これは|とても|長い|映画です|。|」|「|はい|」"),
            ["「これはとても長い映画です。」", "「はい」"]
        );
        assert_eq!(texts(" ...|."), [""; 0]);
    }

    #[test]
    fn endless_text_without_spaces_is_cut_to_size_and_loses_nothing() {
        let pieces: Vec<_> = (0..300).map(|at| ("光", at * 5, at * 5 + 5)).collect();
        let cues = cues_of(&pieces, &tape(&[(0, 1500, true)]));
        assert_eq!(cues.iter().map(|cue| cue.2.as_str()).collect::<String>(), "光".repeat(300));
        assert!(cues.iter().all(|cue| cue.0 < cue.1 && cue.2.chars().count() <= MOST_LETTERS));
        assert!(cues.windows(2).all(|pair| pair[0].1 <= pair[1].0));
    }
}
