//! The features that CAM++ was trained on: Kaldi's log-mel filter bank, less each band's mean.

use std::{
    f32::consts::TAU,
    sync::{Arc, LazyLock},
};

use realfft::{RealFftPlanner, RealToComplex};

use crate::{gain_to_usual, level, speech::RATE};

pub const BANDS: usize = 80;
const FRAME: usize = 400;
const HOP: usize = 160;
const TRANSFORM: usize = 512;
const EMPHASIS: f32 = 0.97;

struct Bank {
    transform: Arc<dyn RealToComplex<f32>>,
    taper: Vec<f32>,
    /// For each band, its frequency bins and their weights.
    bands: Vec<Vec<(usize, f32)>>,
}

static BANK: LazyLock<Bank> = LazyLock::new(|| {
    let mel = |hertz: f32| (hertz / 700.0).ln_1p();
    let (lowest, step) = (mel(20.0), (mel(RATE as f32 / 2.0) - mel(20.0)) / (BANDS + 1) as f32);
    let band = |band: usize| {
        let middle = lowest + step * (band + 1) as f32;
        let weight =
            |bin: usize| 1.0 - (mel((bin * RATE as usize) as f32 / TRANSFORM as f32) - middle).abs() / step;
        (0..TRANSFORM / 2).map(|bin| (bin, weight(bin))).filter(|&(_, weight)| weight > 0.0).collect()
    };
    Bank {
        transform: RealFftPlanner::new().plan_fft_forward(TRANSFORM),
        taper: (0..FRAME)
            .map(|at| (0.5 - 0.5 * (TAU * at as f32 / (FRAME - 1) as f32).cos()).max(0.0).powf(0.85))
            .collect(),
        bands: (0..BANDS).map(band).collect(),
    }
});

/// A row of frames for each band.
pub fn of(samples: &[f32]) -> Vec<Vec<f32>> {
    let Bank { transform, taper, bands } = &*BANK;
    let (gain, mut rows) = (gain_to_usual(level(samples)), vec![Vec::new(); BANDS]);
    let (mut input, mut bins) = (transform.make_input_vec(), transform.make_output_vec());
    for frame in samples.windows(FRAME).step_by(HOP) {
        let mean = frame.iter().sum::<f32>() / FRAME as f32;
        input.fill(0.0);
        for (at, value) in input[..FRAME].iter_mut().enumerate() {
            *value = (frame[at] - mean - EMPHASIS * (frame[at.saturating_sub(1)] - mean)) * gain * taper[at];
        }
        transform.process(&mut input, &mut bins).expect("the transform made its own buffers");
        for (row, band) in rows.iter_mut().zip(bands) {
            let power: f32 = band.iter().map(|&(bin, weight)| bins[bin].norm_sqr() * weight).sum();
            row.push(power.max(f32::EPSILON).ln());
        }
    }
    for row in &mut rows {
        let mean = row.iter().sum::<f32>() / row.len() as f32;
        row.iter_mut().for_each(|value| *value -= mean);
    }
    rows
}
