//! From the encoder's rows and the tokens so far to scores for the next token.

use rayon::prelude::*;

use super::{
    files::{Config, Tensors},
    layers::{Attention, FeedForward, HEAD, Head, Norm, add, attend_to_text},
};
use crate::network::matrix::Matrix;
use crate::speech::error::Result;

pub struct Decoder {
    /// Both turns a token into a row and scores a row against every token.
    embedding: Matrix,
    positions: Vec<f32>,
    layers: Vec<Layer>,
    norm: Norm,
    alignment_heads: Vec<(usize, usize)>,
}

struct Layer {
    text: Attention,
    sound: Attention,
    feed_forward: FeedForward,
}

/// The decoding of one window. Keys and values are kept, so each token is computed once.
pub struct Decoding<'a> {
    decoder: &'a Decoder,
    memories: Vec<Memory>,
    position: usize,
}

struct Memory {
    sound: Vec<Head>,
    keys: Vec<f32>,
    values: Vec<f32>,
}

pub struct Step {
    row: Vec<f32>,
    /// For each alignment head, how much it attended to each place in the window.
    pub attention: Vec<Vec<f32>>,
}

impl Decoder {
    pub fn load(
        tensors: &Tensors,
        config: &Config,
        mut alignment_heads: Vec<(usize, usize)>,
    ) -> Result<Self> {
        let width = config.width;
        let layer = |index| {
            let name = format!("decoder.layers.{index}");
            Ok(Layer {
                text: Attention::load(tensors, &format!("{name}.self_attn"), width)?,
                sound: Attention::load(tensors, &format!("{name}.encoder_attn"), width)?,
                feed_forward: FeedForward::load(tensors, &name, width, config.decoder_ffn_dim)?,
            })
        };
        let embedding = tensors.matrix("decoder.embed_tokens", &[config.vocab_size, width])?;
        let layers: Vec<_> = (0..config.decoder_layers).map(layer).collect::<Result<_>>()?;
        alignment_heads.retain(|&(layer, head)| layer < layers.len() && head < width / HEAD);
        if alignment_heads.is_empty() {
            // Where a model names none, the later layers' heads do well enough.
            let heads = |layer| (0..width / HEAD).map(move |head| (layer, head));
            alignment_heads.extend((layers.len() / 2..layers.len()).flat_map(heads));
        }
        Ok(Self {
            embedding,
            positions: tensors
                .values("decoder.embed_positions.weight", &[config.max_target_positions, width])?,
            layers,
            norm: Norm::load(tensors, "decoder.layer_norm", width)?,
            alignment_heads,
        })
    }

    pub fn begin(&self, sound: &[f32]) -> Decoding<'_> {
        let memory =
            |layer: &Layer| Memory { sound: layer.sound.heads(sound), keys: Vec::new(), values: Vec::new() };
        Decoding { decoder: self, memories: self.layers.iter().map(memory).collect(), position: 0 }
    }
}

impl Decoding<'_> {
    pub fn is_full(&self) -> bool {
        self.position * self.decoder.embedding.inputs >= self.decoder.positions.len()
    }

    /// Forgets the tokens, and keeps the sound.
    pub fn rewind(&mut self) {
        self.position = 0;
        for memory in &mut self.memories {
            memory.keys.clear();
            memory.values.clear();
        }
    }

    pub fn feed(&mut self, token: usize) -> Step {
        let Decoder { embedding, positions, layers, alignment_heads, .. } = self.decoder;
        let mut row: Vec<f32> = embedding.row(token).collect();
        add(&mut row, &positions[self.position * embedding.inputs..]);
        self.position += 1;
        let mut attention = Vec::new();
        for (index, (layer, memory)) in layers.iter().zip(&mut self.memories).enumerate() {
            let normed = layer.text.norm.apply(&row);
            memory.keys.extend(layer.text.key.apply(&normed));
            memory.values.extend(layer.text.value.apply(&normed));
            let found = attend_to_text(&layer.text.query.apply(&normed), &memory.keys, &memory.values);
            add(&mut row, &layer.text.output.apply(&found));

            let query = layer.sound.query.apply(&layer.sound.norm.apply(&row));
            let heads = memory.sound.par_iter().zip(query.par_chunks(HEAD));
            let (found, shares): (Vec<_>, Vec<_>) = heads.map(|(head, query)| head.attend(query)).unzip();
            add(&mut row, &layer.sound.output.apply(&found.concat()));
            let aligned = (0..).zip(shares).filter(|&(head, _)| alignment_heads.contains(&(index, head)));
            attention.extend(aligned.map(|(_, shares)| shares));

            layer.feed_forward.add_to(&mut row);
        }
        Step { row, attention }
    }

    /// Unnormalised log-probabilities of the token after `step`.
    pub fn scores(&self, step: &Step) -> Vec<f32> {
        self.decoder.embedding.apply(&self.decoder.norm.apply(&step.row))
    }
}
