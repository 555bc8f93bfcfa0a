//! Speech to text with Whisper, on the CPU.
//!
//! `voice` leaves out what is far from any speech, and `transcriber` cuts the rest into windows at pauses.
//! `whisper` writes a window down, `words` times the result, `listener` judges it, and `cues` groups it.

mod cues;
mod error;
pub mod hub;
pub mod languages;
mod level;
mod listener;
mod run_on;
mod transcriber;
mod voice;
mod whisper;
mod words;

pub use cues::SpokenCue;
pub use error::SpeechError;
pub use run_on::{RUN_ON_CONTEXT, VoiceMeter};
pub use transcriber::{Options, Transcriber, Transcription};

/// Samples a second, of one channel.
pub const RATE: u32 = 16_000;

/// Asked many times a second, from any thread.
pub type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);
