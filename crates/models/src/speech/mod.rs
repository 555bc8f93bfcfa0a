//! Speech to text with Whisper, on the CPU.
//!
//! `voice` leaves out what is far from any speech, and `transcriber` cuts the rest into windows at pauses.
//! `whisper` writes a window down, `words` times the result, `listener` judges it, and `cues` groups it.

mod cues;
pub mod languages;
mod level;
mod listener;
mod overhear;
mod run_on;
mod tasks;
mod transcriber;
mod voice;
pub(crate) mod whisper;
mod words;

pub use overhear::{Overhear, Overheard, Recognise};
pub use run_on::{RUN_ON_CONTEXT, VoiceMeter};
pub use tasks::{FinishTranscript, Transcribe, Transcript};

use crate::error;

/// Samples a second, of one channel.
pub const RATE: u32 = 16_000;
