//! How far a voice runs on past a moment at which it was said to start or end.
//!
//! The detector takes music and tones for a voice, so a syllable must also stand out from the sound beyond
//! the moment, and be nearly as loud as the voice.

use std::time::Duration;

use earshot::Detector;

use super::{
    RATE,
    voice::{FRAME_SAMPLES, frames},
};

const FRAME: Duration = Duration::from_micros(FRAME_SAMPLES as u64 * 1_000_000 / RATE as u64);
/// Frames are judged this many together, which is shorter than any syllable.
const STEP: usize = frames(64);
/// In steps. Words of one phrase are no further apart.
const PAUSE: usize = 6;
/// In steps. Consonants around a syllable are too soft to stand out.
const SOFT_EDGE: usize = 3;
/// In steps: the 3 s beyond the moment, whose quietest quarter is taken for the background.
const BACKGROUND: usize = 47;
const LEAST_SCORE: f32 = 0.6;
/// 3 dB.
const ABOVE_BACKGROUND: f32 = 2.0;
/// 13 dB below the loud syllables on the voice's own side of the moment.
const OF_THE_VOICE: f32 = 0.05;
/// 1 dB. No voice stays this even for as long as a pause.
const STEADY: f32 = 1.26;
/// Takes out the bass, below about 200 Hz, where music is loud and a voice is not.
const BASS: f32 = 0.06;

/// How much sound to give on either side of a moment that will be asked about.
pub const RUN_ON_CONTEXT: Duration = Duration::from_millis(3100);

#[derive(Clone, Copy, Default)]
struct Reading {
    score: f32,
    power: f32,
}

pub struct VoiceMeter {
    detector: Box<Detector>,
    partial: Vec<f32>,
    bass: [f32; 2],
    readings: Vec<Reading>,
}

impl Default for VoiceMeter {
    fn default() -> Self {
        Self {
            detector: Detector::default_boxed(),
            partial: Vec::new(),
            bass: [0.0; 2],
            readings: Vec::new(),
        }
    }
}

impl VoiceMeter {
    /// One channel at [`RATE`].
    pub fn push(&mut self, samples: &[f32]) {
        for &sample in samples {
            self.partial.push(if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 });
            if self.partial.len() < FRAME_SAMPLES {
                continue;
            }
            let (score, mut power) = (self.detector.predict_f32(&self.partial), 0.0);
            for mut sample in self.partial.drain(..) {
                for bass in &mut self.bass {
                    *bass += BASS * (sample - *bass);
                    sample -= *bass;
                }
                power += sample * sample;
            }
            self.readings.push(Reading { score, power });
        }
    }

    /// For how long before `moment` a voice that is heard across it had been speaking.
    pub fn before(&self, moment: Duration) -> Duration {
        let (earlier, later) = self.around(moment);
        run_on(later.iter(), earlier.iter().rev())
    }

    /// For how long after `moment` a voice that is heard across it goes on.
    pub fn after(&self, moment: Duration) -> Duration {
        let (earlier, later) = self.around(moment);
        run_on(earlier.iter().rev(), later.iter())
    }

    /// Without the frames at the moment itself, into which a sound that ends just there is smeared.
    fn around(&self, moment: Duration) -> (&[Reading], &[Reading]) {
        let (frame, all) = (moment.div_duration_f64(FRAME).round() as usize, self.readings.len());
        (
            &self.readings[..frame.saturating_sub(1).min(all)],
            &self.readings[frame.saturating_add(1).min(all)..],
        )
    }
}

/// Both lead away from the moment.
fn run_on<'a>(
    inside: impl Iterator<Item = &'a Reading>,
    beyond: impl Iterator<Item = &'a Reading>,
) -> Duration {
    let (inside, beyond) = (steps(inside, BACKGROUND), steps(beyond, BACKGROUND));
    let sorted = |steps: &[Reading]| {
        let mut powers: Vec<_> = steps.iter().map(|step| step.power).collect();
        powers.sort_by(f32::total_cmp);
        powers
    };
    let (all, first) = (sorted(&beyond), sorted(&beyond[..PAUSE.min(beyond.len())]));
    if first.first().zip(first.last()).is_none_or(|(least, most)| *most <= least * STEADY) {
        return Duration::ZERO;
    }
    let loud = sorted(&inside).get(inside.len() * 9 / 10).copied().unwrap_or(0.0);
    let least_power = (all[all.len() / 4] * ABOVE_BACKGROUND).max(loud * OF_THE_VOICE);
    let is_syllable = |step: &Reading| step.score >= LEAST_SCORE && step.power > least_power;
    let (mut pause, mut length) = (inside.iter().position(is_syllable).unwrap_or(PAUSE), 0);
    for (at, step) in beyond.iter().enumerate() {
        match is_syllable(step) {
            _ if pause >= PAUSE => break,
            true => (pause, length) = (0, at + 1 + SOFT_EDGE),
            false => pause += 1,
        }
    }
    FRAME * (length * STEP) as u32
}

fn steps<'a>(frames: impl Iterator<Item = &'a Reading>, most: usize) -> Vec<Reading> {
    let frames: Vec<_> = frames.take(most * STEP).collect();
    let mean = |frames: &[&Reading]| Reading {
        score: frames.iter().map(|frame| frame.score).sum::<f32>() / frames.len() as f32,
        power: frames.iter().map(|frame| frame.power).sum::<f32>() / frames.len() as f32,
    };
    frames.chunks(STEP).map(mean).collect()
}
