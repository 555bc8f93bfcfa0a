//! Turns quiet speech up. The detector misses it, and Whisper skips it, above all beside a louder voice.

use std::collections::VecDeque;

use super::voice::{FRAME_SAMPLES, Frame, frames};

/// 50 dB. What needs more is the noise of a recording's last bit.
const MOST_GAIN: f32 = 316.0;
/// Loud syllables are raised to this root mean square for the detector.
const DETECTOR_LEVEL: f32 = 0.03;
/// Long enough to hold a syllable, and short enough to catch a soft answer to a shout.
const DETECTOR_MEMORY: usize = frames(300);
/// And to this for Whisper: a little below those of an ordinary recording.
const WHISPER_LEVEL: f32 = 0.1;
/// A voice that is soft for less than twice this long is only between two stressed syllables.
const REACH: usize = frames(400);
/// Soft consonants lie this far outside what the detector calls a voice.
const SOFT_EDGE: usize = frames(200);

/// Levels a stream for the detector, with no delay.
#[derive(Default)]
pub struct Booster {
    recent: VecDeque<f32>,
}

impl Booster {
    pub fn boost(&mut self, samples: &[f32; FRAME_SAMPLES]) -> [f32; FRAME_SAMPLES] {
        if self.recent.len() == DETECTOR_MEMORY {
            self.recent.pop_front();
        }
        self.recent.push_back(loudness(samples));
        let gain = gain(DETECTOR_LEVEL, self.recent.iter().copied().fold(0.0, f32::max));
        samples.map(|sample| (sample * gain).clamp(-1.0, 1.0))
    }
}

/// The window's samples, with each quiet voice turned up. A pause gets the lesser gain of the voices around it, so
/// that its noise does not swell.
pub fn levelled(window: &[Frame]) -> Vec<f32> {
    let own: Vec<f32> = window.iter().map(|frame| loudness(&frame.samples)).collect();
    let voiced: Vec<usize> = (0..window.len()).filter(|&at| window[at].voiced).collect();
    // Phrase by phrase, since a soft "No." between two loud sentences is no dip in either.
    let phrases = voiced.chunk_by(|before, after| after - before <= SOFT_EDGE);
    let envelope: Vec<f32> =
        phrases.flat_map(|phrase| filled(phrase.iter().map(|&at| own[at]).collect())).collect();
    let gain_at = |at: usize| {
        let next = voiced.partition_point(|&place| place < at);
        let around = next.saturating_sub(1)..(next + 1).min(voiced.len());
        let nearest = around.clone().min_by_key(|&side| voiced[side].abs_diff(at));
        let level = match nearest.filter(|&side| voiced[side].abs_diff(at) <= SOFT_EDGE) {
            Some(side) => envelope[side],
            None => envelope[around].iter().copied().fold(0.0, f32::max),
        };
        gain(WHISPER_LEVEL, level.max(own[at]))
    };
    let gains: Vec<f32> = (0..window.len()).map(gain_at).collect();
    let samples = window.iter().enumerate().flat_map(|(at, frame)| {
        // A change of gain is spread over the quieter frame, or it would click.
        let [from, to] =
            [at.saturating_sub(1), (at + 1).min(window.len() - 1)].map(|side| gains[side].min(gains[at]));
        let step = (to - from) / FRAME_SAMPLES as f32;
        frame.samples.iter().enumerate().map(move |(place, sample)| sample * (from + step * place as f32))
    });
    samples.collect()
}

/// The greatest nearby, and then the least of those, fills short dips and leaves a step where it is.
fn filled(levels: Vec<f32>) -> Vec<f32> {
    nearby(&nearby(&levels, f32::max), f32::min)
}

fn nearby(levels: &[f32], choose: fn(f32, f32) -> f32) -> Vec<f32> {
    let around = |at: usize| &levels[at.saturating_sub(REACH)..levels.len().min(at + REACH + 1)];
    (0..levels.len()).map(|at| around(at).iter().copied().fold(levels[at], choose)).collect()
}

fn gain(wanted: f32, level: f32) -> f32 {
    (wanted / level).clamp(1.0, MOST_GAIN)
}

/// A constant offset is no sound, and would hide a voice that is weaker than it.
fn loudness(samples: &[f32; FRAME_SAMPLES]) -> f32 {
    let mean = samples.iter().sum::<f32>() / FRAME_SAMPLES as f32;
    (samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f32>() / FRAME_SAMPLES as f32).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs of a hundred frames, each with its level and whether it is voiced. Gives the level in the middle of each.
    fn levels(runs: &[(f32, bool)]) -> Vec<f32> {
        let frame = |number: usize| {
            let (level, voiced) = runs[number / 100];
            Frame {
                number,
                voiced,
                samples: std::array::from_fn(|at| if at % 2 == 0 { level } else { -level }),
            }
        };
        let samples = levelled(&(0..100 * runs.len()).map(frame).collect::<Vec<_>>());
        samples.chunks(100 * FRAME_SAMPLES).map(|run| (run[50 * FRAME_SAMPLES] * 1e4).round() / 1e4).collect()
    }

    #[test]
    fn a_quiet_voice_is_raised_and_a_loud_one_and_its_pauses_are_not() {
        let runs = [(0.3, true), (0.002, true), (0.3, true), (0.001, false), (0.002, true)];
        assert_eq!(levels(&runs), [0.3, WHISPER_LEVEL, 0.3, 0.001, WHISPER_LEVEL]);
        assert_eq!(levels(&[(0.0, true), (0.0, false)]), [0.0, 0.0]);
    }
}
