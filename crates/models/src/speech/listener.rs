//! Holds what Whisper wrote against the sound: drops what it made up, and listens again where it lost its way.

use std::{collections::BTreeMap, ops::Range};

use super::{
    error::Result,
    level::levelled,
    voice::{Frame, best_cut, frames},
    whisper::{Listening, Whisper},
    words::{Word, words},
};

/// How often a part of a window is listened to again, at most.
const MOST_RETRIES: usize = 3;
/// A window this short is not halved for another try.
const SHORT_WINDOW: usize = frames(8000);
/// This much voice without a word is either music or something that was skipped.
const LONGEST_UNHEARD: usize = frames(1200);
/// This many words in less time than one takes were never spoken.
const CRAMMED_WORDS: usize = 5;
const CRAMMED_FRAMES: usize = frames(200);
/// What Whisper makes up for music is a phrase of at most this many words, with a hole this long in it.
const SCATTERED_WORDS: usize = 4;
const SCATTERED_FRAMES: usize = frames(600);
/// Whisper's own estimates that nobody speaks. Clear speech stays under 0.1.
const LIKELY_NO_SPEECH: f32 = 0.6;
const MAYBE_NO_SPEECH: f32 = 0.15;
/// Mean log-probabilities of a token. Clear speech stays over -0.4.
const FAIR_CONFIDENCE: f32 = -0.8;
const LOW_CONFIDENCE: f32 = -1.0;
/// A window is in a language of its own only if this sure of it; otherwise it goes with the others.
const SURE_OF_LANGUAGE: f32 = 0.9;

pub struct Listener {
    whisper: Whisper,
    language: Option<&'static str>,
    /// Words so far, by language.
    spoken: BTreeMap<&'static str, usize>,
}

impl Listener {
    pub fn new(whisper: Whisper, language: Option<&'static str>) -> Self {
        Self { whisper, language, spoken: BTreeMap::new() }
    }

    pub fn main_language(&self) -> Option<&'static str> {
        self.spoken.iter().max_by_key(|&(_, words)| words).map(|(&code, _)| code)
    }

    /// The window's words, in order.
    pub fn hear(&mut self, window: &[Frame]) -> Result<Vec<Word>> {
        self.hear_part(window, 0..window.len(), 0)
    }

    fn hear_part(&mut self, window: &[Frame], part: Range<usize>, retries: usize) -> Result<Vec<Word>> {
        let mut words = self.attempt(&window[part.clone()], retries)?;
        for Word { frames, .. } in &mut words {
            *frames = part.start + frames.start..part.start + frames.end;
        }
        Ok(words)
    }

    fn attempt(&mut self, window: &[Frame], retries: usize) -> Result<Vec<Word>> {
        if voiced(window) == 0 {
            return Ok(Vec::new());
        }
        let listening = self.whisper.listen(&levelled(window))?;
        let (language, no_speech) = (self.language_of(&listening), listening.no_speech);
        let written = listening.write(language)?;
        let mut words = words(&written.segments, window);

        let unheard = unheard(&words, window);
        let sparse =
            2 * unheard.iter().map(|part| voiced(&window[part.clone()])).sum::<usize>() > voiced(window);
        let lost = written.broke_off || words.is_empty() || is_crammed(&words);
        let unsure = written.confidence < LOW_CONFIDENCE;
        if no_speech > LIKELY_NO_SPEECH && (lost || sparse || written.confidence < FAIR_CONFIDENCE) {
            return Ok(Vec::new());
        }
        // Probably music. Its halves get one chance to show a line that was drowned in the whole.
        let poor = lost || unsure || sparse && written.confidence < FAIR_CONFIDENCE;
        let suspect = no_speech > MAYBE_NO_SPEECH && poor && (sparse || retries > 0)
            || written.confidence < FAIR_CONFIDENCE && is_scattered(&words);
        if (lost || suspect)
            && window.len() > SHORT_WINDOW
            && retries < if suspect { 1 } else { MOST_RETRIES }
        {
            // Less to take in, and less that repeats, is what gets Whisper back on track.
            let cut = best_cut(window, window.len() / 4..window.len() * 3 / 4);
            let mut words = self.hear_part(window, 0..cut, retries + 1)?;
            words.extend(self.hear_part(window, cut..window.len(), retries + 1)?);
            return Ok(words);
        }
        if suspect || words.is_empty() {
            return Ok(Vec::new());
        }

        *self.spoken.entry(language).or_default() += words.len();
        words.iter_mut().for_each(|word| word.doubtful = lost || unsure);
        for part in unheard.into_iter().filter(|_| retries < MOST_RETRIES) {
            let place = words.partition_point(|word| word.frames.start < part.start);
            words.splice(place..place, self.hear_part(window, part, retries + 1)?);
        }
        Ok(words)
    }

    fn language_of(&self, listening: &Listening) -> &'static str {
        let likeliest = listening.languages.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let (heard, chance) = likeliest.copied().unwrap_or(("en", 0.0));
        self.language.or(self.main_language().filter(|_| chance < SURE_OF_LANGUAGE)).unwrap_or(heard)
    }
}

fn voiced(frames: &[Frame]) -> usize {
    frames.iter().filter(|frame| frame.voiced).count()
}

/// The parts of the window that have a voice and no words.
fn unheard(words: &[Word], window: &[Frame]) -> Vec<Range<usize>> {
    let ends = [0].into_iter().chain(words.iter().map(|word| word.frames.end));
    let starts = words.iter().map(|word| word.frames.start).chain([window.len()]);
    let between = ends.zip(starts).map(|(end, start)| end..start);
    between
        .filter(|part| window.get(part.clone()).is_some_and(|frames| voiced(frames) > LONGEST_UNHEARD))
        .collect()
}

fn is_scattered(words: &[Word]) -> bool {
    let has_hole = |pair: &[Word]| {
        pair[0].text.ends_with(char::is_alphanumeric)
            && pair[1].frames.start > pair[0].frames.end + SCATTERED_FRAMES
    };
    words.len() <= SCATTERED_WORDS && words.windows(2).any(has_hole)
}

fn is_crammed(words: &[Word]) -> bool {
    words
        .windows(CRAMMED_WORDS)
        .any(|run| run.iter().map(|word| word.frames.len()).sum::<usize>() < CRAMMED_FRAMES)
}
