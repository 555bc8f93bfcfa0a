//! DeBERTa-v3 (He et al., 2021) with a head that classifies a pair of texts.
//!
//! Tokens carry no position. Attention adds two terms for how far apart they are: the query against the distance's
//! key, and the key against the distance's query.

use std::{ops::Range, path::Path};

use clipwright_core::meaning::{Inference, Judgement};
use rayon::prelude::*;
use serde::Deserialize;

use super::tokenizer::Tokenizer;
use crate::{
    error::Result,
    network::{
        files::{CONFIG, Tensors, read_json},
        layers::{Norm, add, dot, gelu, softmax},
        matrix::{BLOCK, Matrix},
    },
};

const HEAD: usize = 64;
/// Distances have this many buckets either way. Half are exact, and the rest widen up to `FARTHEST`.
const BUCKETS: usize = 256;
const FARTHEST: f32 = 511.0;
const WORDS: &str = "deberta.embeddings.word_embeddings.weight";

#[derive(Deserialize)]
struct Config {
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    vocab_size: usize,
    layer_norm_eps: f32,
    label2id: Labels,
}

#[derive(Deserialize)]
struct Labels {
    entailment: usize,
    contradiction: usize,
}

pub struct Deberta {
    config: Config,
    tokenizer: Tokenizer,
    /// Half of the file is the vocabulary, of which a text needs a few rows. Those are read when they are needed.
    tensors: Tensors,
    word_norm: Norm,
    layers: Vec<Layer>,
    pooler: Matrix,
    classifier: Matrix,
}

struct Layer {
    query: Matrix,
    key: Matrix,
    value: Matrix,
    /// A row for each bucket of distance.
    distance_queries: Vec<f32>,
    distance_keys: Vec<f32>,
    output: Matrix,
    attention_norm: Norm,
    widen: Matrix,
    narrow: Matrix,
    norm: Norm,
}

/// A row that attends, and the rows of its pair of texts.
type Reader = (usize, Range<usize>);

impl Config {
    fn norm(&self, tensors: &Tensors, owner: &str) -> Result<Norm> {
        let norm = Norm::load(tensors, &format!("{owner}.LayerNorm"), self.hidden_size)?;
        Ok(norm.with_epsilon(self.layer_norm_eps))
    }
}

impl Deberta {
    pub fn load(folder: &Path) -> Result<Self> {
        let (config, tensors) = (read_json::<Config>(folder, CONFIG)?, Tensors::open(folder)?);
        let width = config.hidden_size;
        let distances = tensors.values("deberta.encoder.rel_embeddings.weight", &[2 * BUCKETS, width])?;
        let distances = config.norm(&tensors, "deberta.encoder")?.apply(&distances);
        let layer = |at| Layer::load(&tensors, &config, &format!("deberta.encoder.layer.{at}"), &distances);
        Ok(Self {
            tokenizer: Tokenizer::load(folder)?,
            word_norm: config.norm(&tensors, "deberta.embeddings")?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
            pooler: tensors.matrix_with_bias("pooler.dense", &[width, width])?,
            classifier: tensors.matrix_with_bias("classifier", &[3, width])?,
            config,
            tensors,
        })
    }

    /// The pairs' rows stand one after another, with no padding, and only attention tells them apart.
    pub fn judge(&self, inferences: &[Inference]) -> Result<Vec<Judgement>> {
        let Config { hidden_size: width, vocab_size, label2id: ref labels, .. } = self.config;
        let (mut rows, mut every, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
        for Inference { premise, hypothesis } in inferences {
            let tokens = self.tokenizer.pair(premise, hypothesis);
            let pair = every.len()..every.len() + tokens.len();
            firsts.push((pair.start, pair.clone()));
            every.extend(pair.clone().map(|row| (row, pair.clone())));
            for token in tokens {
                rows.extend(self.tensors.rows(WORDS, &[vocab_size, width], token..token + 1)?);
            }
        }
        rows = self.word_norm.apply(&rows);
        for (at, layer) in self.layers.iter().enumerate() {
            // The head reads only each pair's first row.
            rows = layer.apply(&rows, if at + 1 == self.layers.len() { &firsts } else { &every });
        }
        let mut scores = self.classifier.apply(&gelu(self.pooler.apply(&rows)));
        let judgement = |shares: &mut [f32]| {
            softmax(shares);
            Judgement { follows: shares[labels.entailment], contradicts: shares[labels.contradiction] }
        };
        Ok(scores.chunks_mut(self.classifier.outputs).map(judgement).collect())
    }
}

impl Layer {
    fn load(tensors: &Tensors, config: &Config, name: &str, distances: &[f32]) -> Result<Self> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let matrix = |part, shape: [usize; 2]| tensors.matrix_with_bias(&format!("{name}.{part}"), &shape);
        let query = matrix("attention.self.query_proj", [width; 2])?;
        let key = matrix("attention.self.key_proj", [width; 2])?;
        Ok(Self {
            distance_queries: query.apply(distances),
            distance_keys: key.apply(distances),
            query,
            key,
            value: matrix("attention.self.value_proj", [width; 2])?,
            output: matrix("attention.output.dense", [width; 2])?,
            attention_norm: config.norm(tensors, &format!("{name}.attention.output"))?,
            widen: matrix("intermediate.dense", [inner, width])?,
            narrow: matrix("output.dense", [width, inner])?,
            norm: config.norm(tensors, &format!("{name}.output"))?,
        })
    }

    /// The next row of each reader.
    fn apply(&self, rows: &[f32], readers: &[Reader]) -> Vec<f32> {
        let (keys, values, width) = (self.key.apply(rows), self.value.apply(rows), self.key.outputs);
        let block = |readers: &[Reader]| {
            let own: Vec<_> = readers.iter().map(|(row, _)| &rows[row * width..][..width]).collect();
            let mut own = own.concat();
            let (queries, mut found) = (self.query.apply(&own), vec![0.0; own.len()]);
            for ((reader, query), found) in
                readers.iter().zip(queries.chunks(width)).zip(found.chunks_mut(width))
            {
                self.attend(reader, query, &keys, &values, found);
            }
            add(&mut own, &self.output.apply(&found));
            own = self.attention_norm.apply(&own);
            let fed = self.narrow.apply(&gelu(self.widen.apply(&own)));
            add(&mut own, &fed);
            self.norm.apply(&own)
        };
        readers.par_chunks(BLOCK).map(block).collect::<Vec<_>>().concat()
    }

    fn attend(&self, (row, pair): &Reader, query: &[f32], keys: &[f32], values: &[f32], found: &mut [f32]) {
        let (width, scale) = (query.len(), ((3 * HEAD) as f32).sqrt().recip());
        let buckets: Vec<_> = pair.clone().map(|other| bucket(*row as isize - other as isize)).collect();
        let mut shares = vec![0.0; pair.len()];
        for (head, (query, found)) in query.chunks(HEAD).zip(found.chunks_mut(HEAD)).enumerate() {
            let part = |row: usize| row * width + head * HEAD..row * width + (head + 1) * HEAD;
            for ((share, other), &bucket) in shares.iter_mut().zip(pair.clone()).zip(&buckets) {
                let key = &keys[part(other)];
                let by_distance = dot(query, &self.distance_keys[part(bucket)])
                    + dot(key, &self.distance_queries[part(bucket)]);
                *share = (dot(query, key) + by_distance) * scale;
            }
            softmax(&mut shares);
            for (share, other) in shares.iter().zip(pair.clone()) {
                found.iter_mut().zip(&values[part(other)]).for_each(|(sum, value)| *sum += share * value);
            }
        }
    }
}

fn bucket(distance: isize) -> usize {
    let (exact, far) = ((BUCKETS / 2) as f32, distance.abs() as f32);
    let steps = if far <= exact {
        far
    } else {
        exact + ((far / exact).ln() / (FARTHEST / exact).ln() * (exact - 1.0)).ceil()
    };
    BUCKETS.saturating_add_signed(distance.signum() * steps as isize).min(2 * BUCKETS - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_distances_are_exact_and_far_ones_share_buckets_to_the_table_s_ends() {
        let distances = [-5000, -200, -1, 0, 128, 129, 200, 5000];
        assert_eq!(distances.map(bucket), [0, 87, 255, 256, 384, 385, 425, 511]);
    }
}
