//! Joins tokens into words, and places each within the voice that was heard.

use std::ops::Range;

use super::{
    voice::{FRAME_SAMPLES, Frame, frames, stretches},
    whisper::Piece,
};

const LONGEST_WORD: usize = frames(1600);

pub struct Word {
    /// With the space before it, and the marks on either side.
    pub text: String,
    /// Places in the window; never empty.
    pub frames: Range<usize>,
    pub ends_segment: bool,
    pub doubtful: bool,
}

pub fn words(segments: &[Vec<Piece>], window: &[Frame]) -> Vec<Word> {
    let voice = stretches(window);
    let mut words: Vec<Word> = Vec::new();
    for segment in segments {
        let first = words.len();
        // Marks that wait for the word that they stand before, such as "$" and "¿".
        let mut opening = String::new();
        for (at, Piece { text, samples }) in segment.iter().enumerate() {
            let start = (samples.start / FRAME_SAMPLES).min(window.len() - 1);
            let frames = start..(samples.end / FRAME_SAMPLES).clamp(start + 1, window.len());
            let starts_anew = !opening.is_empty()
                || if is_heard(text) { starts_word(text) } else { opens_word(text, &segment[at + 1..]) };
            match words[first..].last_mut() {
                Some(word) if !starts_anew => {
                    word.text += text;
                    word.frames.end = if is_heard(text) { frames.end } else { word.frames.end };
                }
                _ if is_heard(text) => {
                    let text = std::mem::take(&mut opening) + text;
                    words.push(Word { text, frames, ends_segment: false, doubtful: false })
                }
                _ => opening += text,
            }
        }
        words[first..].last_mut().into_iter().for_each(|word| word.text += &opening);
        words.last_mut().into_iter().for_each(|word| word.ends_segment = true);
    }
    let mut after_a_break = true;
    for word in &mut words {
        let Range { start, end } = voiced_part(word.frames.clone(), &voice);
        // Music passes for voice, so a word can take that in too: before a phrase, or after one.
        word.frames = match end - start {
            ..=LONGEST_WORD => start..end,
            _ if after_a_break => end - LONGEST_WORD / 2..end,
            _ => start..start + LONGEST_WORD / 2,
        };
        after_a_break = word.ends_segment || !word.text.ends_with(char::is_alphanumeric);
    }
    words
}

/// Punctuation is not heard: its time is a pause.
fn is_heard(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// Whether a mark belongs to the word after it. French sets its guillemets, and its closing marks, apart.
fn opens_word(mark: &str, following: &[Piece]) -> bool {
    let mut joined = following.iter().take_while(|piece| !piece.text.starts_with(' '));
    mark.ends_with(['「', '『', '《', '¿', '¡'])
        || mark.starts_with(' ') && (mark.ends_with('«') || joined.any(|piece| is_heard(&piece.text)))
}

/// Thai and its neighbours, Chinese and Japanese are written without spaces, so each of their tokens counts as a word.
fn starts_word(text: &str) -> bool {
    text.starts_with(|first| matches!(first, ' ' | '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{9fff}'))
}

/// A word's time takes in the pause beside it. The word itself is in the stretch of voice that has most of it.
fn voiced_part(frames: Range<usize>, voice: &[Range<usize>]) -> Range<usize> {
    let shared = |stretch: &&Range<usize>| {
        stretch.end.min(frames.end).cast_signed() - stretch.start.max(frames.start).cast_signed()
    };
    let Some(stretch) = voice.iter().max_by_key(shared) else { return frames };
    let start = frames.start.clamp(stretch.start, stretch.end - 1);
    start..frames.end.clamp(start + 1, stretch.end)
}
