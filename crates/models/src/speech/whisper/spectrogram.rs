//! The log-mel spectrogram that Whisper was trained on: 25 ms frames, 10 ms apart, on Slaney's scale.

use std::{f32::consts::TAU, sync::Arc};

use realfft::{RealFftPlanner, RealToComplex};

use super::PLACES;
use crate::speech::RATE;

const FRAME: usize = 400;
const HOP: usize = 160;
const FRAMES: usize = 2 * PLACES;
/// In powers of ten.
const SILENCE: f32 = -10.0;
const DYNAMIC_RANGE: f32 = 8.0;

pub struct Spectrogram {
    transform: Arc<dyn RealToComplex<f32>>,
    taper: Vec<f32>,
    /// For each band, its frequency bins and their weights.
    bands: Vec<Vec<(usize, f32)>>,
}

impl Spectrogram {
    pub fn new(bands: usize) -> Self {
        // Linear up to 1 kHz, which is 15 mels, and logarithmic above.
        let log_step = 6.4f32.ln() / 27.0;
        let top = 15.0 + (RATE as f32 / 2000.0).ln() / log_step;
        let edge = |index: usize| match top * index as f32 / (bands + 1) as f32 {
            mel @ ..15.0 => mel * 200.0 / 3.0,
            mel => 1000.0 * ((mel - 15.0) * log_step).exp(),
        };
        let band = |index| {
            let [low, middle, high] = [index, index + 1, index + 2].map(edge);
            let weight = |bin: usize| {
                let hertz = bin as f32 * RATE as f32 / FRAME as f32;
                ((hertz - low) / (middle - low)).min((high - hertz) / (high - middle)) * 2.0 / (high - low)
            };
            (0..=FRAME / 2).map(|bin| (bin, weight(bin))).filter(|&(_, weight)| weight > 0.0).collect()
        };
        Self {
            transform: RealFftPlanner::new().plan_fft_forward(FRAME),
            taper: (0..FRAME).map(|at| 0.5 - 0.5 * (TAU * at as f32 / FRAME as f32).cos()).collect(),
            bands: (0..bands).map(band).collect(),
        }
    }

    /// A row of bands for each frame of a whole window, which is silent after `samples`.
    pub fn of(&self, samples: &[f32]) -> Vec<f32> {
        let mut levels = vec![SILENCE; FRAMES * self.bands.len()];
        let (mut frame, mut bins) = (self.transform.make_input_vec(), self.transform.make_output_vec());
        let centres = (0..samples.len() + FRAME / 2).step_by(HOP);
        for (centre, levels) in centres.zip(levels.chunks_mut(self.bands.len())) {
            for (at, (value, taper)) in frame.iter_mut().zip(&self.taper).enumerate() {
                // The start is mirrored.
                *value = samples.get((centre + at).abs_diff(FRAME / 2)).unwrap_or(&0.0) * taper;
            }
            self.transform.process(&mut frame, &mut bins).expect("the transform made its own buffers");
            for (level, band) in levels.iter_mut().zip(&self.bands) {
                let power: f32 = band.iter().map(|&(bin, weight)| bins[bin].norm_sqr() * weight).sum();
                *level = power.log10().max(SILENCE);
            }
        }
        let floor = levels.iter().copied().fold(SILENCE, f32::max) - DYNAMIC_RANGE;
        levels.iter().map(|level| (level.max(floor) + 4.0) / 4.0).collect()
    }
}
