//! What texts mean, as vectors.

mod word_pieces;

use std::{
    fs,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use rten_tensor::Tensor;
use serde::{Deserialize, Serialize};

use self::word_pieces::WordPieces;
use crate::{
    Task,
    catalogue::EMBEDDER,
    error::{ModelError, Result},
    helper::Loaded,
    onnx::{Onnx, Threads, values},
};

pub const DIMENSIONS: usize = 384;
/// Bounds the memory of one run.
const TOKENS_IN_A_RUN: usize = 512;

/// Leaves a vector of length 1 for each text in turn, as the samples.
#[derive(Serialize, Deserialize)]
pub struct Embed {
    pub model: PathBuf,
    pub texts: Vec<String>,
}

impl Task for Embed {
    type Answer = ();

    fn run(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> Result<()> {
        *samples = loaded.get(&self.model, Embedder::load)?.embed(&self.texts)?;
        Ok(())
    }
}

struct Embedder {
    pieces: WordPieces,
    network: Onnx,
}

impl Embedder {
    fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(EMBEDDER.files[0].name);
        let pieces = WordPieces::new(&fs::read_to_string(&path).map_err(ModelError::io(&path))?);
        Ok(Self { pieces, network: Onnx::load(folder, &EMBEDDER)? })
    }

    fn embed(&self, texts: &[String]) -> Result<Vec<f32>> {
        let tokens = Vec::from_iter(texts.iter().map(|text| self.pieces.tokens(text)));
        // Texts of one length run together, so none is padded.
        let mut order = Vec::from_iter(0..texts.len());
        order.sort_by_key(|&at| tokens[at].len());
        let alike = order.chunk_by(|&a, &b| tokens[a].len() == tokens[b].len());
        let runs =
            Vec::from_iter(alike.flat_map(|alike| alike.chunks(TOKENS_IN_A_RUN / tokens[alike[0]].len())));
        let run = |threads: &mut Threads, run: &&[usize]| {
            let shape = [run.len(), tokens[run[0]].len()];
            let ids = Vec::from_iter(run.iter().flat_map(|&at| &tokens[at]).copied());
            let (mask, segments) = (Tensor::full(&shape, 1), Tensor::zeros(&shape));
            let [states] = self.network.run([Tensor::from_data(&shape, ids), mask, segments], threads)?;
            Ok(values(&states).chunks(shape[1] * DIMENSIONS).map(pooled).collect())
        };
        let results: Vec<Vec<_>> = runs.par_iter().map_init(Threads::one, run).collect::<Result<_>>()?;
        let mut vectors = vec![[0.0; DIMENSIONS]; texts.len()];
        order.iter().zip(results.into_iter().flatten()).for_each(|(&at, vector)| vectors[at] = vector);
        Ok(vectors.into_flattened())
    }
}

/// The direction of the sum of a text's tokens.
fn pooled(states: &[f32]) -> [f32; DIMENSIONS] {
    let mut sum = [0.0; DIMENSIONS];
    for state in states.chunks(DIMENSIONS) {
        sum.iter_mut().zip(state).for_each(|(sum, value)| *sum += value);
    }
    let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    sum.map(|value| value / length)
}
