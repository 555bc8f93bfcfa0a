//! From a spectrogram to one row for each 20 ms of the window.

use rayon::prelude::*;

use super::{
    PLACES,
    files::{Config, Tensors},
    layers::{Attention, FeedForward, HEAD, Norm, add, columns_of, gelu},
};
use crate::network::matrix::{BLOCK, Matrix};
use crate::speech::error::Result;

/// Rows that a convolution looks at.
const TAPS: usize = 3;

pub struct Encoder {
    convolutions: [Matrix; 2],
    positions: Vec<f32>,
    layers: Vec<(Attention, FeedForward)>,
    norm: Norm,
}

impl Encoder {
    pub fn load(tensors: &Tensors, config: &Config) -> Result<Self> {
        let width = config.width;
        let layer = |index| {
            let name = format!("encoder.layers.{index}");
            let attention = Attention::load(tensors, &format!("{name}.self_attn"), width)?;
            Ok((attention, FeedForward::load(tensors, &name, width, config.encoder_ffn_dim)?))
        };
        Ok(Self {
            convolutions: [
                tensors.matrix_with_bias("encoder.conv1", &[width, config.num_mel_bins, TAPS])?,
                tensors.matrix_with_bias("encoder.conv2", &[width, width, TAPS])?,
            ],
            positions: tensors.values("encoder.embed_positions.weight", &[PLACES, width])?,
            layers: (0..config.encoder_layers).map(layer).collect::<Result<_>>()?,
            norm: Norm::load(tensors, "encoder.layer_norm", width)?,
        })
    }

    pub fn apply(&self, spectrogram: &[f32]) -> Result<Vec<f32>> {
        let [first, second] = &self.convolutions;
        let width = second.outputs;
        let mut rows = convolve(second, &convolve(first, spectrogram, 1), 2);
        add(&mut rows, &self.positions);
        for (attention, feed_forward) in &self.layers {
            let normed = attention.norm.apply(&rows);
            let heads = attention.heads(&normed);
            rows.par_chunks_mut(BLOCK * width).zip(normed.par_chunks(BLOCK * width)).for_each(
                |(rows, normed)| {
                    let queries = attention.query.apply(normed);
                    let mut found = vec![0.0; rows.len()];
                    for (index, head) in heads.iter().enumerate() {
                        let (part, _) = head.attend(&columns_of(&queries, width, index));
                        for (found, part) in found.chunks_mut(width).zip(part.chunks(HEAD)) {
                            found[index * HEAD..][..HEAD].copy_from_slice(part);
                        }
                    }
                    add(rows, &attention.output.apply(&found));
                    feed_forward.add_to(rows);
                },
            );
        }
        Ok(self.norm.apply(&rows))
    }
}

fn convolve(kernel: &Matrix, rows: &[f32], stride: usize) -> Vec<f32> {
    let channels = kernel.inputs / TAPS;
    let mut output = vec![0.0; rows.len() / channels / stride * kernel.outputs];
    output.par_chunks_mut(BLOCK * kernel.outputs).enumerate().for_each(|(block, output)| {
        let mut patches = vec![0.0; output.len() / kernel.outputs * kernel.inputs];
        for (at, patch) in (block * BLOCK..).zip(patches.chunks_mut(kernel.inputs)) {
            for tap in 0..TAPS {
                // Beyond either end there are zeros.
                let row = (at * stride + tap).checked_sub(1).and_then(|row| rows.chunks(channels).nth(row));
                for (taps, &value) in patch.chunks_exact_mut(TAPS).zip(row.unwrap_or_default()) {
                    taps[tap] = value;
                }
            }
        }
        output.copy_from_slice(&gelu(kernel.apply(&patches)));
    });
    output
}
