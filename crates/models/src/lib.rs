//! The models that run on this computer: one catalogue, one downloader, and one helper process that runs them.

pub mod catalogue;
mod download;
pub mod embeddings;
mod error;
mod helper;
mod hub;
pub mod meaning;
mod network;
mod onnx;
pub mod separation;
mod shelf;
pub mod speech;
pub mod voices;

pub use download::Download;
pub use error::ModelError;
pub use helper::{Helper, Task, run_if_asked as run_helper_if_asked};
pub use hub::Hub;
pub use shelf::Shelf;

/// Asked many times a second, from any thread.
pub type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// The root mean square. Models were trained on speech at about 0.05, and some mind.
pub fn level(samples: &[f32]) -> f32 {
    (samples.iter().map(|&sample| f64::from(sample * sample)).sum::<f64>() / samples.len().max(1) as f64)
        .sqrt() as f32
}

/// What brings sound of this level to the usual one, unless it is as good as silent.
fn gain_to_usual(level: f32) -> f32 {
    0.05 / level.max(1e-4)
}
