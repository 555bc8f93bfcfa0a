//! The parts that the encoder and the decoder share. Values are rows of the model's width, one after another.

use rayon::prelude::*;

pub use crate::network::layers::{Norm, add, gelu, softmax};
use crate::{
    error::Result,
    network::{
        files::Tensors,
        layers::dot,
        matrix::{BLOCK, Matrix},
    },
};

/// The width of an attention head, in every size of Whisper.
pub const HEAD: usize = 64;
const SCORE_SCALE: f32 = 1.0 / HEAD.isqrt() as f32;

pub struct FeedForward {
    norm: Norm,
    widen: Matrix,
    narrow: Matrix,
}

impl FeedForward {
    pub fn load(tensors: &Tensors, layer: &str, width: usize, inner: usize) -> Result<Self> {
        Ok(Self {
            norm: Norm::load(tensors, &format!("{layer}.final_layer_norm"), width)?,
            widen: tensors.matrix_with_bias(&format!("{layer}.fc1"), &[inner, width])?,
            narrow: tensors.matrix_with_bias(&format!("{layer}.fc2"), &[width, inner])?,
        })
    }

    pub fn add_to(&self, rows: &mut [f32]) {
        rows.par_chunks_mut(BLOCK * self.widen.inputs).for_each(|rows| {
            add(rows, &self.narrow.apply(&gelu(self.widen.apply(&self.norm.apply(rows)))));
        });
    }
}

pub struct Attention {
    pub norm: Norm,
    pub query: Matrix,
    pub key: Matrix,
    pub value: Matrix,
    pub output: Matrix,
}

impl Attention {
    pub fn load(tensors: &Tensors, name: &str, width: usize) -> Result<Self> {
        let with_bias = |part| tensors.matrix_with_bias(&format!("{name}.{part}"), &[width, width]);
        Ok(Self {
            norm: Norm::load(tensors, &format!("{name}_layer_norm"), width)?,
            query: with_bias("q_proj")?,
            key: tensors.matrix(&format!("{name}.k_proj"), &[width, width])?,
            value: with_bias("v_proj")?,
            output: with_bias("out_proj")?,
        })
    }

    /// What each head can look up in `rows`.
    pub fn heads(&self, rows: &[f32]) -> Vec<Head> {
        let (keys, values, width) = (self.key.apply(rows), self.value.apply(rows), self.key.outputs);
        let head = |head| Head::new(columns_of(&keys, width, head), &columns_of(&values, width, head));
        (0..width / HEAD).into_par_iter().map(head).collect()
    }
}

/// One head's part of each row.
pub fn columns_of(rows: &[f32], width: usize, head: usize) -> Vec<f32> {
    rows.chunks(width).map(|row| &row[head * HEAD..][..HEAD]).collect::<Vec<_>>().concat()
}

/// The keys and values of a window of sound, for one head.
pub struct Head {
    keys: Matrix,
    values: Matrix,
}

impl Head {
    fn new(mut keys: Vec<f32>, values: &[f32]) -> Self {
        let places = keys.len() / HEAD;
        // What all keys share cancels in the softmax, and without it 8 bits go further.
        let mut total = [0.0; HEAD];
        keys.chunks(HEAD).for_each(|key| add(&mut total, key));
        for key in keys.chunks_mut(HEAD) {
            for (part, total) in key.iter_mut().zip(total) {
                *part = (*part - total / places as f32) * SCORE_SCALE;
            }
        }
        let mut turned = Vec::with_capacity(values.len());
        for column in 0..HEAD {
            turned.extend(values.chunks_exact(HEAD).map(|value| value[column]));
        }
        Self { keys: Matrix::new(&keys, HEAD), values: Matrix::new(&turned, places) }
    }

    /// For each query, what it finds, and how much it attends to each place.
    pub fn attend(&self, queries: &[f32]) -> (Vec<f32>, Vec<f32>) {
        let mut shares = self.keys.apply(queries);
        shares.chunks_mut(self.keys.outputs).for_each(softmax);
        (self.values.apply(&shares), shares)
    }
}

/// Attention of one token to the few before it, which change too often to be worth packing.
pub fn attend_to_text(query: &[f32], keys: &[f32], values: &[f32]) -> Vec<f32> {
    let width = query.len();
    let mut found = vec![0.0; width];
    for (head, (query, found)) in query.chunks(HEAD).zip(found.chunks_mut(HEAD)).enumerate() {
        let score = |key: &[f32]| dot(query, &key[head * HEAD..][..HEAD]) * SCORE_SCALE;
        let mut shares: Vec<f32> = keys.chunks(width).map(score).collect();
        softmax(&mut shares);
        for (share, value) in shares.iter().zip(values.chunks(width)) {
            found.iter_mut().zip(&value[head * HEAD..]).for_each(|(sum, value)| *sum += share * value);
        }
    }
    found
}
