//! What the transformers that we run ourselves are made of.

pub mod files;
pub mod layers;
pub mod matrix;
