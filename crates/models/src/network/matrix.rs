//! The one multiplication that nearly all of the time goes to: 8-bit weights by 16-bit inputs.
//!
//! Writing a token reads every weight once, so a quarter of the bytes is nearly a quarter of the time. Inputs
//! keep 16 bits because Whisper's have outliers that 8 bits would flatten, and AVX2 is no faster with 8.

use std::array;

use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::SumAbs;

/// Outputs that are computed together.
const PANEL: usize = 16;
/// Input rows that are computed together: with `PANEL`, as many sums as AVX2 has registers for.
const GROUP: usize = 6;
/// Input rows that stay in the cache while the weights pass by.
pub const BLOCK: usize = 8 * GROUP;
/// A single row is shared between threads in parts of about this many weights; less costs more than it saves.
const WEIGHTS_WORTH_A_THREAD: usize = 1 << 18;

/// The weights of two neighbouring inputs, for each output of a panel.
type Weights = [[i8; 2]; PANEL];

pub struct Matrix {
    pub inputs: usize,
    pub outputs: usize,
    /// Panel after panel, and within one, pair after pair of inputs.
    weights: Vec<Weights>,
    scales: Vec<[f32; PANEL]>,
    bias: Vec<[f32; PANEL]>,
}

impl Matrix {
    /// `rows` holds the `inputs` weights of each output in turn.
    pub fn new(rows: &[f32], inputs: usize) -> Self {
        let (outputs, pairs) = (rows.len() / inputs, inputs.div_ceil(2));
        let panels = outputs.div_ceil(PANEL);
        let mut weights = vec![[[0; 2]; PANEL]; panels * pairs];
        let mut scales = vec![[0.0; PANEL]; panels];
        let parts = weights.par_chunks_mut(pairs).zip(&mut scales).zip(rows.par_chunks(PANEL * inputs));
        parts.with_min_len(16).for_each(|((panel, scales), rows)| {
            let mut whole = vec![[0; 2]; pairs];
            for (output, row) in rows.chunks(inputs).enumerate() {
                scales[output] = largest(row) / 127.0;
                round_into(row, scales[output], whole.as_flattened_mut());
                for (weights, pair) in panel.iter_mut().zip(&whole) {
                    weights[output] = pair.map(|weight| weight as i8);
                }
            }
        });
        Self { inputs, outputs, weights, scales, bias: vec![[0.0; PANEL]; panels] }
    }

    pub fn with_bias(mut self, bias: &[f32]) -> Self {
        self.bias.as_flattened_mut()[..bias.len()].copy_from_slice(bias);
        self
    }

    /// The weights of one output.
    pub fn row(&self, output: usize) -> impl Iterator<Item = f32> {
        let (panel, place) = (output / PANEL, output % PANEL);
        let weights = self.panel(panel).iter().flat_map(move |weights| weights[place]);
        weights.take(self.inputs).map(move |weight| f32::from(weight) * self.scales[panel][place])
    }

    /// One row of outputs for each row of `input`.
    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let rows = input.len() / self.inputs;
        let mut output = vec![0.0; rows * self.outputs];
        if rows == 1 && self.inputs * self.outputs >= 2 * WEIGHTS_WORTH_A_THREAD {
            let panels = WEIGHTS_WORTH_A_THREAD.div_ceil(PANEL * self.inputs);
            let parts = output.par_chunks_mut(panels * PANEL).enumerate();
            parts.for_each(|(part, output)| self.multiply(input, part * panels, output));
        } else {
            let blocks =
                input.par_chunks(BLOCK * self.inputs).zip(output.par_chunks_mut(BLOCK * self.outputs));
            blocks.for_each(|(input, output)| self.multiply(input, 0, output));
        }
        output
    }

    fn panel(&self, index: usize) -> &[Weights] {
        let pairs = self.inputs.div_ceil(2);
        &self.weights[index * pairs..][..pairs]
    }

    /// Fills `output`, whose columns begin at `first_panel`.
    fn multiply(&self, input: &[f32], first_panel: usize, output: &mut [f32]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just said that it has AVX2.
            return unsafe { avx2::multiply(self, input, first_panel, output) };
        }
        self.multiply_with(input, first_panel, output, sums::<GROUP>, sums::<1>);
    }

    /// Inlined so that all of it is compiled for the caller's instruction set.
    #[inline(always)]
    fn multiply_with(
        &self,
        input: &[f32],
        first_panel: usize,
        output: &mut [f32],
        group_sums: impl Fn(&[Weights], [&[[i16; 2]]; GROUP]) -> [[i32; PANEL]; GROUP],
        row_sums: impl Fn(&[Weights], [&[[i16; 2]]; 1]) -> [[i32; PANEL]; 1],
    ) {
        let (rows, pairs) = (input.len() / self.inputs, self.inputs.div_ceil(2));
        let mut whole = vec![[0; 2]; rows * pairs];
        let mut steps = vec![0.0; rows];
        for ((row, whole), step) in input.chunks(self.inputs).zip(whole.chunks_mut(pairs)).zip(&mut steps) {
            // The second bound keeps a sum within 32 bits whatever the weights, with room for rounding.
            *step = (largest(row) / 32_767.0).max(SumAbs::new(row).dispatch() / 16e6);
            round_into(row, *step, whole.as_flattened_mut());
        }
        let (width, grouped) = (output.len() / rows, rows - rows % GROUP);
        let whole_row = |row: usize| &whole[row * pairs..][..pairs];
        for (panel, column) in (first_panel..).zip((0..width).step_by(PANEL)) {
            let (weights, scales, bias) = (self.panel(panel), self.scales[panel], self.bias[panel]);
            for first in (0..grouped).step_by(GROUP) {
                let sums = group_sums(weights, array::from_fn(|row| whole_row(first + row)));
                for (row, sums) in (first..).zip(&sums) {
                    store(sums, steps[row], &scales, &bias, &mut output[row * width..][column..width]);
                }
            }
            for row in grouped..rows {
                let [sums] = row_sums(weights, [whole_row(row)]);
                store(&sums, steps[row], &scales, &bias, &mut output[row * width..][column..width]);
            }
        }
    }
}

#[inline(always)]
fn store(sums: &[i32; PANEL], step: f32, scales: &[f32; PANEL], bias: &[f32; PANEL], output: &mut [f32]) {
    let mut values = *bias;
    for ((value, &sum), scale) in values.iter_mut().zip(sums).zip(scales) {
        *value += sum as f32 * step * scale;
    }
    match output.first_chunk_mut() {
        Some(output) => *output = values,
        None => output.copy_from_slice(&values[..output.len()]),
    }
}

/// Compares bits, which order as the magnitudes do and, unlike floats, vectorise.
#[inline(always)]
fn largest(values: &[f32]) -> f32 {
    f32::from_bits(values.iter().fold(0, |largest, value| largest.max(value.abs().to_bits())))
}

#[inline(always)]
fn round_into(values: &[f32], step: f32, whole: &mut [i16]) {
    /// Adding this leaves the nearest integer in the low bits. A cast would check its range, and not vectorise.
    const ROUNDER: f32 = (3 << 22) as f32;
    let factor = if step.is_normal() { step.recip() } else { 0.0 };
    for (whole, value) in whole.iter_mut().zip(values) {
        *whole = (value * factor + ROUNDER).to_bits() as i16;
    }
}

fn sums<const ROWS: usize>(panel: &[Weights], rows: [&[[i16; 2]]; ROWS]) -> [[i32; PANEL]; ROWS] {
    rows.map(|row| {
        let mut sums = [0; PANEL];
        for (weights, &[first, second]) in panel.iter().zip(row) {
            for (sum, &[a, b]) in sums.iter_mut().zip(weights) {
                *sum += i32::from(a) * i32::from(first) + i32::from(b) * i32::from(second);
            }
        }
        sums
    })
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::{arch::x86_64::*, mem::transmute};

    use super::{Matrix, PANEL, Weights};

    #[target_feature(enable = "avx2")]
    pub fn multiply(matrix: &Matrix, input: &[f32], first_panel: usize, output: &mut [f32]) {
        matrix.multiply_with(input, first_panel, output, |a, b| sums(a, b), |a, b| sums(a, b));
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn sums<const ROWS: usize>(panel: &[Weights], mut rows: [&[[i16; 2]]; ROWS]) -> [[i32; PANEL]; ROWS] {
        // Checks the lengths once, outside the loop.
        for row in &mut rows {
            *row = &row[..panel.len()];
        }
        let mut sums = [[_mm256_setzero_si256(); 2]; ROWS];
        for (at, &weights) in panel.iter().enumerate() {
            // SAFETY: here and below, both types are plain integers of the same total size.
            let [low, high] = unsafe { transmute::<Weights, [__m128i; 2]>(weights) };
            let (low, high) = (_mm256_cvtepi8_epi16(low), _mm256_cvtepi8_epi16(high));
            for (sums, row) in sums.iter_mut().zip(rows) {
                let pair = _mm256_set1_epi32(unsafe { transmute::<[i16; 2], i32>(row[at]) });
                sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(low, pair));
                sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(high, pair));
            }
        }
        sums.map(|sums| unsafe { transmute::<[__m256i; 2], [i32; PANEL]>(sums) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waves(count: usize, pace: f32) -> Vec<f32> {
        (0..count).map(|at| (at as f32 * pace).sin()).collect()
    }

    #[test]
    fn agrees_with_plain_arithmetic_at_awkward_sizes_on_either_instruction_set() {
        for (rows, inputs, outputs) in [(1, 1, 1), (7, 33, 17), (55, 64, 100), (1, 384, 2001)] {
            let (weights, bias) = (waves(inputs * outputs, 0.7), waves(outputs, 0.3));
            let (matrix, input) = (Matrix::new(&weights, inputs).with_bias(&bias), waves(rows * inputs, 1.9));
            let output = matrix.apply(&input);
            for (at, got) in output.iter().enumerate() {
                let (row, column) = (&input[at / outputs * inputs..][..inputs], at % outputs);
                let exact: f32 = row.iter().zip(&weights[column * inputs..]).map(|(a, b)| a * b).sum();
                assert!((got - exact - bias[column]).abs() < 0.01 * (inputs as f32).sqrt(), "{got} {exact}");
            }
            let mut portable = vec![0.0; output.len()];
            matrix.multiply_with(&input, 0, &mut portable, sums::<GROUP>, sums::<1>);
            assert_eq!(portable, output);
        }
    }

    #[test]
    fn the_largest_possible_sum_does_not_overflow() {
        let ones = vec![1.0; 5120];
        assert!((Matrix::new(&ones, ones.len()).apply(&ones)[0] - 5120.0).abs() < 1.0);
    }
}
