//! Takes a voice out of sound, and leaves the rest at its own rate and in its own channels.
//!
//! GTCRN says what is speech up to 8 kHz, in frames of 32 ms. A transform of that length at any rate has the
//! model's bins as its first ones, so nothing is resampled.

mod spectrum;
mod treble;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use realfft::num_complex::Complex32;
use rten_tensor::Tensor;
use serde::{Deserialize, Serialize};

use self::{spectrum::Transform, treble::Treble};
use crate::{
    Task,
    catalogue::SEPARATOR,
    error::Result,
    gain_to_usual,
    helper::Loaded,
    level,
    onnx::{Onnx, Threads, values},
};

/// From 0 to 8 kHz.
const BINS: usize = 257;

/// Turns down what is near the voice and not much louder.
#[derive(Clone, Copy)]
struct Mask {
    frames: usize,
    bins: usize,
    strength: f32,
}

/// Subtraction alone leaves a whisper of the voice, which this takes away for a third of a decibel.
const LIGHT: Mask = Mask { frames: 1, bins: 1, strength: 0.1 };
/// The model is late for a first word, and this reaches far enough to cover it.
const STRONG: Mask = Mask { frames: 4, bins: 2, strength: 1.0 };

/// Takes channel after channel. Leaves the same with the voice subtracted, and then the same again under a
/// strong mask.
#[derive(Serialize, Deserialize)]
pub struct Separate {
    pub separator: PathBuf,
    pub rate: u32,
    pub channels: usize,
}

struct Separator(Onnx);

impl Task for Separate {
    type Answer = ();

    fn run(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> Result<()> {
        let separator = &*loaded.get(&self.separator, Separator::load)?;
        let channels: Vec<_> = samples.chunks((samples.len() / self.channels).max(1)).collect();
        let transform = Transform::new(self.rate);
        let loudest = channels.iter().map(|channel| level(channel)).fold(0.0, f32::max);
        let gain = gain_to_usual(loudest) * (BINS - 1) as f32 / transform.hop() as f32;
        let without_voice = |channel: &&[f32]| {
            let voice = separator.voice_in(transform.frames(channel), gain)?;
            Ok(take_out(&voice, channel, &transform))
        };
        let (subtracted, masked): (Vec<_>, Vec<_>) =
            channels.par_iter().map(without_voice).collect::<Result<Vec<_>>>()?.into_iter().unzip();
        *samples = subtracted.into_iter().chain(masked).flatten().collect();
        Ok(())
    }
}

impl Separator {
    fn load(folder: &Path) -> Result<Self> {
        Onnx::load(folder, &SEPARATOR).map(Self)
    }

    /// The first [`BINS`] of each frame.
    fn voice_in(
        &self,
        frames: impl Iterator<Item = Vec<Complex32>> + Send,
        gain: f32,
    ) -> Result<Vec<Vec<Complex32>>> {
        let threads = Threads::one();
        let mut state = [&[2, 1, 16, 16, 33][..], &[2, 3, 1, 1, 16], &[2, 1, 33, 16]].map(Tensor::zeros);
        threads.enter(|| {
            let mut voice = Vec::new();
            for mut frame in frames {
                frame.resize(BINS, Complex32::ZERO);
                let parts: Vec<_> = frame.iter().flat_map(|bin| [bin.re * gain, bin.im * gain]).collect();
                let [a, b, c] = state;
                let [speech, a, b, c] =
                    self.0.run([Tensor::from_data(&[1, BINS, 1, 2], parts), a, b, c], &threads)?;
                state = [a, b, c];
                voice.push(
                    values(&speech)
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&[re, im]| Complex32::new(re, im) / gain)
                        .collect(),
                );
            }
            Ok(voice)
        })
    }
}

fn take_out(voice: &[Vec<Complex32>], sound: &[f32], transform: &Transform) -> (Vec<f32>, Vec<f32>) {
    let treble = Treble::learn(transform.frames(sound), voice);
    let masked = |mask: Mask| {
        let frame = |(at, mut frame): (usize, Vec<Complex32>)| {
            let near = around(voice, at, mask.frames);
            let loudest = |bin: usize| near.iter().map(|frame| frame[bin].norm_sqr()).fold(0.0, f32::max);
            let loudest: Vec<_> = (0..BINS).map(loudest).collect();
            for (place, (bin, own)) in frame.iter_mut().zip(&voice[at]).enumerate() {
                let near = around(&loudest, place, mask.bins).iter().copied().fold(0.0, f32::max);
                *bin -= own;
                *bin *= bin.norm_sqr() / (bin.norm_sqr() + mask.strength * near).max(f32::MIN_POSITIVE);
            }
            treble.soften(&mut frame, &voice[at]);
            frame
        };
        transform.samples(transform.frames(sound).enumerate().map(frame), sound.len())
    };
    (masked(LIGHT), masked(STRONG))
}

fn around<T>(all: &[T], at: usize, reach: usize) -> &[T] {
    &all[at.saturating_sub(reach)..all.len().min(at + reach + 1)]
}
