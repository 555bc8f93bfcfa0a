//! Silero VAD: where anyone speaks.

use std::{ops::Range, path::Path};

use rten_tensor::Tensor;

use crate::{
    catalogue::SPEECH_DETECTOR,
    error::Result,
    gain_to_usual, level,
    onnx::{Onnx, Threads, values},
};

/// 32 ms. The model sees each frame with the end of the one before.
const FRAME: usize = 512;
const CONTEXT: usize = 64;
const FRAMES_A_RUN: usize = 512;
/// Chances of speech. Every run of it has some frames that are likely.
pub const MAYBE: f32 = 0.2;
const LIKELY: f32 = 0.5;
pub const PLAIN: f32 = 0.6;
/// In frames.
const SHORTEST_PAUSE: usize = 4;
const SHORTEST_SPEECH: usize = 6;

pub struct Detector {
    model: Onnx,
    threads: Threads,
}

impl Detector {
    pub fn load(folder: &Path) -> Result<Self> {
        Ok(Self { model: Onnx::load(folder, &SPEECH_DETECTOR)?, threads: Threads::one() })
    }

    /// As places in `samples` that have at least this chance.
    pub fn speech_in(&self, samples: &[f32], least: f32) -> Result<Vec<Range<usize>>> {
        let chances = self.chances(samples)?;
        let (mut runs, mut start) = (Vec::<Range<usize>>::new(), 0);
        for run in chances.chunk_by(|one, other| (*one >= least) == (*other >= least)) {
            let frames = start..start + run.len();
            start = frames.end;
            match runs.last_mut() {
                _ if run[0] < least => {}
                Some(last) if frames.start - last.end < SHORTEST_PAUSE => last.end = frames.end,
                _ => runs.push(frames),
            }
        }
        runs.retain(|run| run.len() >= SHORTEST_SPEECH && chances[run.clone()].iter().any(|&p| p >= LIKELY));
        // The model answers a frame late.
        let samples_of =
            |run: Range<usize>| run.start.saturating_sub(1) * FRAME..samples.len().min(run.end * FRAME);
        Ok(runs.into_iter().map(samples_of).collect())
    }

    fn chances(&self, samples: &[f32]) -> Result<Vec<f32>> {
        let (gain, frames) = (gain_to_usual(level(samples)), samples.len().div_ceil(FRAME));
        let sample =
            |at: usize| at.checked_sub(CONTEXT).and_then(|at| samples.get(at)).unwrap_or(&0.0) * gain;
        let (mut hidden, mut cell, mut chances) =
            (Tensor::zeros(&[1, 1, 128]), Tensor::zeros(&[1, 1, 128]), Vec::new());
        for first in (0..frames).step_by(FRAMES_A_RUN) {
            let run = first..frames.min(first + FRAMES_A_RUN);
            let rows = run.clone().flat_map(|frame| frame * FRAME..(frame + 1) * FRAME + CONTEXT).map(sample);
            let input = Tensor::from_data(&[run.len(), CONTEXT + FRAME], rows.collect::<Vec<_>>());
            let heard;
            [heard, hidden, cell] = self.model.run([input, hidden, cell], &self.threads)?;
            chances.extend(values(&heard));
        }
        Ok(chances)
    }
}
