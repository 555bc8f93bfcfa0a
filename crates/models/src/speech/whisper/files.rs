//! The settings in a Whisper's folder.

use serde::Deserialize;

pub use crate::network::files::{CONFIG, TOKENIZER, Tensors, WEIGHTS, read_json};

pub const GENERATION: &str = "generation_config.json";
pub const REQUIRED: [&str; 3] = [CONFIG, TOKENIZER, WEIGHTS];

#[derive(Deserialize)]
pub struct Config {
    #[serde(rename = "d_model")]
    pub width: usize,
    pub num_mel_bins: usize,
    pub vocab_size: usize,
    pub max_target_positions: usize,
    pub encoder_layers: usize,
    pub encoder_ffn_dim: usize,
    pub encoder_attention_heads: usize,
    pub decoder_layers: usize,
    pub decoder_ffn_dim: usize,
    pub decoder_attention_heads: usize,
    pub suppress_tokens: Option<Vec<usize>>,
}

#[derive(Default, Deserialize)]
pub struct Generation {
    /// The layer and head of each attention that follows the speech in time.
    pub alignment_heads: Option<Vec<(usize, usize)>>,
    pub suppress_tokens: Option<Vec<usize>>,
}
