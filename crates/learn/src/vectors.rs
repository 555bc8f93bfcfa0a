//! What the linear model makes of dense vectors.

/// Lets the model learn from likeness, which is one number, about as fast as from a whole vector.
const LIKENESS_SCALE: f32 = 2.0;
/// The product of two unit vectors is short.
const PRODUCT_SCALE: f32 = 10.0;

/// A question's texts, as vectors of length 1. An empty one stands for a text that has none.
#[derive(Clone, Debug)]
pub struct Vectors<'a> {
    pub stem: &'a [f32],
    pub options: Vec<&'a [f32]>,
}

impl Vectors<'_> {
    pub(crate) fn dimensions(&self) -> usize {
        self.options.iter().map(|option| option.len()).max().unwrap_or_default()
    }

    /// How many inputs an option has.
    pub(crate) fn width(dimensions: usize) -> usize {
        2 * dimensions + 2
    }

    /// For each option in turn: its vector, that times the stem's, and its likeness to the stem and to the others.
    pub(crate) fn inputs(&self, dimensions: usize, inputs: &mut Vec<f32>) {
        let mut total = vec![0.0; dimensions];
        for option in &self.options {
            total.iter_mut().zip(*option).for_each(|(total, value)| *total += value);
        }
        let others = (self.options.len() - 1).max(1) as f32;
        inputs.clear();
        for option in &self.options {
            let start = inputs.len();
            inputs.extend_from_slice(option);
            inputs.resize(start + dimensions, 0.0);
            inputs.extend(option.iter().zip(self.stem).map(|(own, stem)| own * stem * PRODUCT_SCALE));
            inputs.resize(start + 2 * dimensions, 0.0);
            let to_others = (dot(option, &total) - dot(option, option)) / others;
            inputs.extend([dot(option, self.stem), to_others].map(|likeness| likeness * LIKENESS_SCALE));
        }
    }
}

pub fn dot(these: &[f32], those: &[f32]) -> f32 {
    let shared = these.len().min(those.len());
    let ((these, this_rest), (those, that_rest)) =
        (these[..shared].as_chunks::<8>(), those[..shared].as_chunks::<8>());
    // Eight sums, since the compiler may not reorder one to use vector instructions.
    let mut sums = [0.0; 8];
    for (these, those) in these.iter().zip(those) {
        (0..8).for_each(|lane| sums[lane] += these[lane] * those[lane]);
    }
    sums.iter().sum::<f32>() + this_rest.iter().zip(that_rest).map(|(a, b)| a * b).sum::<f32>()
}
