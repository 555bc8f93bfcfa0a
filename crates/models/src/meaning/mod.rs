//! Whether one text follows from another, by a DeBERTa-v3 that was trained to say so.

mod deberta;
mod tokenizer;

use std::path::PathBuf;

use clipwright_core::meaning::{Inference, Judgement};
use serde::{Deserialize, Serialize};

use self::deberta::Deberta;
use crate::{Task, error::Result, helper::Loaded};

/// Judges each inference. Many at once are faster, since the weights are then read once for several.
#[derive(Serialize, Deserialize)]
pub struct Entail {
    pub model: PathBuf,
    pub inferences: Vec<Inference>,
}

impl Task for Entail {
    type Answer = Vec<Judgement>;

    fn run(self, _: &mut Vec<f32>, loaded: &mut Loaded) -> Result<Vec<Judgement>> {
        loaded.get(&self.model, Deberta::load)?.judge(&self.inferences)
    }
}
