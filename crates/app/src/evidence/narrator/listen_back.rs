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
    speech::{Overhear, Overheard, RATE, Recognise},
    voices::DetectSpeech,
};

use super::verdict::Method;
use crate::{Profile, Result};

/// Whisper takes 30 seconds, and drops what is at the very end.
const LONGEST_TAPE: Nanos = 28 * NANOS_PER_SECOND;
/// A phrase is this many tokens, and is still heard if they are this much likelier than in silence, as a natural
/// logarithm. Music with no voice in it stays under 3.
const PHRASE: usize = 3;
const STILL_HEARD: f32 = 4.0;
/// In samples. A voice that goes on for this long is not left in, even if no word of it is made out.
const LONGEST_VOICE: usize = RATE as usize * 3 / 2;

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

    /// For another file of the same clip.
    pub fn start_again(&mut self) {
        self.tapes.iter_mut().for_each(|tape| tape.has_passed = false);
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
            let said = match tape.said.take() {
                Some(said) => said,
                None => helper.ask(
                    Overhear { model: model.clone() },
                    &tape.play(self.source, 0, watch)?,
                    &cancelled,
                )?,
            };
            let samples = tape.play(written, self.clip.start_ns, watch)?;
            let speech = helper.ask(DetectSpeech { detector: detector.clone() }, &samples, &cancelled)?;
            let speech: Vec<_> =
                speech.iter().map(|span| samples_in(span.start_ns)..samples_in(span.end_ns)).collect();
            let gains =
                helper.ask(Recognise { model: model.clone(), said: said.clone() }, &samples, &cancelled)?;
            let (is_left, before, mut start) = (still_heard(&gains), leaks.len(), 0);
            for &(place, span) in &tape.stretches {
                let own = start..start + samples_in(span.length());
                start = own.end;
                let tokens =
                    said.tokens.iter().zip(&is_left).filter(|((_, samples), _)| overlap(samples, &own));
                let (all, left) = (tokens.clone().count(), tokens.filter(|(_, is_left)| **is_left).count());
                let has_voice =
                    speech.iter().any(|voice| voice.len() > LONGEST_VOICE && overlap(voice, &own));
                let leaks_here = match stretches[place].1 {
                    // It keeps the actors whom the narrator talks over, and so some of the words.
                    Method::CleanTrack => left >= PHRASE && 3 * left > all,
                    Method::Separated => left > 0 || has_voice,
                    // The holes that a mask leaves are shaped like speech, and the detector takes them for it.
                    Method::Masked => left > 0 || has_voice && all == 0,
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

/// For each token, whether it does its share in a phrase that is still heard.
fn still_heard(gains: &[f32]) -> Vec<bool> {
    let phrase = |first: usize| gains[first..].iter().take(PHRASE).sum::<f32>();
    let is_in_one =
        |at: usize| (at.saturating_sub(PHRASE - 1)..=at).any(|first| phrase(first) >= STILL_HEARD);
    (0..gains.len()).map(|at| gains[at] >= STILL_HEARD / PHRASE as f32 && is_in_one(at)).collect()
}

#[cfg(test)]
mod tests {
    use super::still_heard;

    #[test]
    fn a_phrase_or_one_plain_word_is_heard_and_scattered_luck_is_not() {
        assert_eq!(still_heard(&[2.0, -0.5, 1.5, 0.0, 1.4]), [false; 5]);
        assert_eq!(still_heard(&[0.1, 2.0, 0.5, 1.6, 0.0]), [false, true, false, true, false]);
        assert_eq!(still_heard(&[-3.0, -3.0, 5.0]), [false, false, true]);
    }
}
