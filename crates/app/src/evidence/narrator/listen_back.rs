//! Listens to the treated stretches of a file that was written, for the words that the narrator says there.

use std::ops::Range;

use clipwright_core::time::{NANOS_PER_SECOND, Nanos, Span};
use clipwright_media::{
    Sound,
    cut::{Watcher, sample},
};
use clipwright_models::{
    Helper,
    catalogue::{Model, SPEECH_DETECTOR},
    speech::{HeardWord, Overhear, Overheard, RATE},
    voices::DetectSpeech,
};

use super::verdict::Method;
use crate::{Profile, Result};

/// Whisper takes 30 seconds, and drops what is at the very end.
const LONGEST_TAPE: Nanos = 28 * NANOS_PER_SECOND;
const SECOND: usize = RATE as usize;
/// Whisper makes up short, common words for music, and seldom one of this many bytes.
const TELLING_WORD: usize = 5;
/// A voice that goes on for this long is not left in, even if no word of it is made out.
const LONGEST_VOICE: usize = SECOND * 3 / 4;

pub struct Listener<'a> {
    profile: &'a Profile,
    source: &'a Sound,
    clip: Span,
    tapes: Vec<Tape>,
}

/// Stretches that are played one after the other.
struct Tape {
    /// Each by its place among all, with its span in the source.
    stretches: Vec<(usize, Span)>,
    /// What is said in the source.
    said: Option<Overheard>,
    has_passed: bool,
}

impl<'a> Listener<'a> {
    pub fn new(profile: &'a Profile, source: &'a Sound, clip: Span, stretches: &[(Span, Method)]) -> Self {
        let (mut tapes, mut room) = (Vec::<Tape>::new(), 0);
        for (place, (span, _)) in stretches.iter().enumerate().filter(|(_, stretch)| stretch.0.overlaps(clip))
        {
            let span =
                Span { start_ns: span.start_ns.max(clip.start_ns), end_ns: span.end_ns.min(clip.end_ns) };
            match tapes.last_mut().filter(|_| span.length() <= room) {
                Some(tape) => tape.stretches.push((place, span)),
                None => {
                    tapes.push(Tape { stretches: vec![(place, span)], said: None, has_passed: false });
                    room = LONGEST_TAPE;
                }
            }
            room -= span.length();
        }
        Self { profile, source, clip, tapes }
    }

    /// The places of the stretches in which `written` still has the narrator.
    pub fn leaks(
        &mut self,
        written: &Sound,
        stretches: &[(Span, Method)],
        checker: &'static Model,
        helper: &mut Helper,
        watch: Watcher,
    ) -> Result<Vec<usize>> {
        let (cancelled, mut leaks) = (|| !watch(0.0), Vec::new());
        let (model, detector) =
            (self.profile.model_folder(checker)?, self.profile.model_folder(&SPEECH_DETECTOR)?);
        for tape in self.tapes.iter_mut().filter(|tape| !tape.has_passed) {
            if tape.stretches.iter().all(|&(place, _)| stretches[place].1 == Method::Silenced) {
                continue;
            }
            let overhear = |language| Overhear { model: model.clone(), language };
            let said = match tape.said.take() {
                Some(said) => said,
                None => helper.ask(overhear(None), &tape.play(self.source, 0, watch)?, &cancelled)?,
            };
            let samples = tape.play(written, self.clip.start_ns, watch)?;
            let speech = helper.ask(DetectSpeech { detector: detector.clone() }, &samples, &cancelled)?;
            let speech: Vec<_> =
                speech.iter().map(|span| samples_in(span.start_ns)..samples_in(span.end_ns)).collect();
            let heard = helper.ask(overhear(Some(said.language.clone())), &samples, &cancelled)?;
            let (left, before, mut start) = (words_left(&said.words, &heard.words, &speech), leaks.len(), 0);
            for &(place, span) in &tape.stretches {
                let own = start..start + samples_in(span.length());
                start = own.end;
                let is_in = |word: &&HeardWord| overlap(&word.samples, &own);
                let (words, all) =
                    (left.iter().copied().filter(is_in).count(), said.words.iter().filter(is_in).count());
                let has_voice =
                    speech.iter().any(|voice| voice.len() > LONGEST_VOICE && overlap(voice, &own));
                let leaks_here = match stretches[place].1 {
                    // It keeps the actors whom the narrator talks over, and so some of the words.
                    Method::CleanTrack => words > 2 && 2 * words > all,
                    Method::Separated => words > 0 || has_voice,
                    // The holes that a mask leaves are shaped like speech, and the detector takes them for it.
                    Method::Masked => words > 0 || has_voice && all == 0,
                    Method::Silenced => false,
                };
                leaks.extend(leaks_here.then_some(place));
            }
            (tape.said, tape.has_passed) = (Some(said), leaks.len() == before);
        }
        Ok(leaks)
    }
}

impl Tape {
    /// `origin` is the time in the source at which `sound` starts.
    fn play(&self, sound: &Sound, origin: Nanos, watch: Watcher) -> Result<Vec<f32>> {
        let (start, end) = (self.stretches[0].1.start_ns, self.stretches[self.stretches.len() - 1].1.end_ns);
        let all = samples_of(sound, Span { start_ns: start - origin, end_ns: end - origin }, watch)?;
        let own =
            |span: Span| (0..samples_in(span.length())).map(move |at| samples_in(span.start_ns - start) + at);
        Ok(self
            .stretches
            .iter()
            .flat_map(|one| own(one.1))
            .map(|at| all.get(at).copied().unwrap_or(0.0))
            .collect())
    }
}

/// One channel, as the models want it.
pub(super) fn samples_of(sound: &Sound, span: Span, watch: Watcher) -> Result<Vec<f32>> {
    let mut all = Vec::new();
    sample::listen(sound, (span, RATE), watch, |samples| all.extend_from_slice(samples))?;
    Ok(all)
}

fn samples_in(time: Nanos) -> usize {
    (time / (NANOS_PER_SECOND / Nanos::from(RATE))) as usize
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start <= one.end
}

/// The words of `said` that are `heard` too, and not by chance: the fewer in a row, the better their times must agree.
fn words_left<'a>(said: &'a [HeardWord], heard: &[HeardWord], speech: &[Range<usize>]) -> Vec<&'a HeardWord> {
    let mut is_left = vec![false; said.len()];
    for (one, other) in (0..said.len()).flat_map(|one| (0..heard.len()).map(move |other| (one, other))) {
        let run = said[one..]
            .iter()
            .zip(&heard[other..])
            .take_while(|(said, heard)| said.text == heard.text)
            .count();
        let (word, apart) = (&said[one], said[one].samples.start.abs_diff(heard[other].samples.start));
        let is_spoken = speech.iter().any(|voice| overlap(voice, &word.samples));
        let counts = match run {
            1 => {
                word.text.len() >= TELLING_WORD && (apart < 2 * SECOND || is_spoken)
                    || apart < SECOND && is_spoken
            }
            2 => apart < 2 * SECOND || is_spoken,
            _ => true,
        };
        if counts {
            is_left[one..one + run].fill(true);
        }
    }
    said.iter().zip(is_left).filter_map(|(word, is_left)| is_left.then_some(word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A word a second.
    fn words(from_second: usize, text: &str) -> Vec<HeardWord> {
        let word = |(second, text): (usize, &str)| HeardWord {
            text: text.into(),
            samples: second * SECOND..(second + 1) * SECOND - 1,
        };
        (from_second..).zip(text.split(' ')).map(word).collect()
    }

    #[test]
    fn the_narrators_words_are_told_from_those_made_up_for_music() {
        let said = words(0, "the trumpet is going to carry the tune");
        let left = |heard: Vec<HeardWord>, speech: &[Range<usize>]| {
            words_left(&said, &heard, speech)
                .iter()
                .map(|word| word.text.as_str())
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(left(words(9, "im going to the bathroom"), &[]), "");
        assert_eq!(left(words(2, "is"), &[]), "");
        assert_eq!(left(words(2, "is"), &[2 * SECOND..3 * SECOND, 0..0]), "is");
        assert_eq!(left(words(0, "a trumpet"), &[]), "trumpet");
        assert_eq!(left(words(20, "carry the tune"), &[]), "carry the tune");
    }
}
