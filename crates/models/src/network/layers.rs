//! The small steps between multiplications. Values are rows of the model's width, one after another.

use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Softmax, Sum, SumSquareSub};

use super::files::Tensors;
use crate::error::Result;

pub fn add(to: &mut [f32], values: &[f32]) {
    to.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

pub fn gelu(mut values: Vec<f32>) -> Vec<f32> {
    Gelu {}.map_mut(&mut values);
    values
}

pub fn softmax(values: &mut [f32]) {
    Softmax::new_mut(values).dispatch();
}

pub struct Norm {
    gain: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    pub fn load(tensors: &Tensors, name: &str, width: usize) -> Result<Self> {
        let part = |part| tensors.values(&format!("{name}.{part}"), &[width]);
        Ok(Self { gain: part("weight")?, bias: part("bias")?, epsilon: 1e-5 })
    }

    pub fn with_epsilon(self, epsilon: f32) -> Self {
        Self { epsilon, ..self }
    }

    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let mut output = Vec::with_capacity(rows.len());
        for row in rows.chunks(self.gain.len()) {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let scale =
                (SumSquareSub::new(row, mean).dispatch() / row.len() as f32 + self.epsilon).sqrt().recip();
            let parts = row.iter().zip(&self.gain).zip(&self.bias);
            output.extend(parts.map(|((value, gain), bias)| (value - mean) * scale * gain + bias));
        }
        output
    }
}

/// In eight running sums, which vectorise where one would not.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum()
}
