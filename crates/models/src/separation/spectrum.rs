//! Sound as spectra of 32 ms that overlap by half, and back again with no loss.

use std::{f32::consts::PI, sync::Arc};

use realfft::{ComplexToReal, RealFftPlanner, RealToComplex, num_complex::Complex32};

pub struct Transform {
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
    /// The root of a Hann window, applied both ways.
    taper: Vec<f32>,
}

impl Transform {
    pub fn new(rate: u32) -> Self {
        let (length, mut planner) = (2 * (f64::from(rate) * 0.016).round() as usize, RealFftPlanner::new());
        Self {
            forward: planner.plan_fft_forward(length),
            inverse: planner.plan_fft_inverse(length),
            taper: (0..length).map(|at| (PI * at as f32 / length as f32).sin()).collect(),
        }
    }

    pub fn hop(&self) -> usize {
        self.taper.len() / 2
    }

    /// Every sample is in two of them.
    pub fn frames(&self, samples: &[f32]) -> impl Iterator<Item = Vec<Complex32>> + Send {
        (0..samples.len() + self.hop()).step_by(self.hop()).map(move |middle| {
            let sample = |at: usize| (middle + at).checked_sub(self.hop()).and_then(|at| samples.get(at));
            let mut frame: Vec<_> =
                (0..).zip(&self.taper).map(|(at, taper)| sample(at).unwrap_or(&0.0) * taper).collect();
            let mut bins = self.forward.make_output_vec();
            self.forward.process(&mut frame, &mut bins).expect("the buffers have the transform's length");
            bins
        })
    }

    pub fn samples(&self, frames: impl Iterator<Item = Vec<Complex32>>, length: usize) -> Vec<f32> {
        let (mut samples, mut frame) = (vec![0.0; length + 3 * self.hop()], self.inverse.make_output_vec());
        for (start, mut bins) in (0..).step_by(self.hop()).zip(frames) {
            (bins[0].im, bins[self.hop()].im) = (0.0, 0.0);
            self.inverse.process(&mut bins, &mut frame).expect("the buffers have the transform's length");
            for ((sample, value), taper) in samples[start..].iter_mut().zip(&frame).zip(&self.taper) {
                *sample += value * taper / self.taper.len() as f32;
            }
        }
        samples[self.hop()..][..length].to_vec()
    }
}

#[cfg(test)]
mod tests {
    use super::Transform;

    #[test]
    fn sound_of_any_rate_and_length_comes_back_as_it_was() {
        for (rate, length) in [(8000, 1), (16_000, 256), (44_100, 5000), (48_000, 769), (96_000, 4000)] {
            let sound: Vec<_> = (0..length).map(|at| (at * at % 97) as f32 / 97.0 - 0.5).collect();
            let transform = Transform::new(rate);
            let back = transform.samples(transform.frames(&sound), length);
            assert!(sound.iter().zip(&back).all(|(one, other)| (one - other).abs() < 1e-4), "{rate}");
        }
    }
}
