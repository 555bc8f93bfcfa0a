//! Transcribing, as tasks for the helper process.

use std::path::PathBuf;

use clipwright_core::time::{Nanos, Span};
use serde::{Deserialize, Serialize};

use super::transcriber::Transcriber;
use crate::{Task, error::Result, helper::Loaded};

/// Takes the next samples, and says how much of the stream has been dealt with.
#[derive(Serialize, Deserialize)]
pub struct Transcribe {
    pub model: PathBuf,
    /// A name or a code; detected if absent.
    pub language: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct FinishTranscript {
    pub model: PathBuf,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Transcript {
    /// In order, and never overlapping.
    pub cues: Vec<(Span, String)>,
    /// The code of the language heard most; absent if nothing was said.
    pub language: Option<String>,
    /// Where the model lost its way, so that a person should listen.
    pub doubtful: Vec<Span>,
}

impl Task for Transcribe {
    type Answer = Nanos;

    fn run(self, samples: &mut Vec<f32>, loaded: &mut Loaded) -> Result<Nanos> {
        let transcriber =
            loaded.get(&self.model, |model| Transcriber::new(model, self.language.as_deref()))?;
        transcriber.push(&std::mem::take(samples))?;
        Ok(transcriber.done())
    }
}

impl Task for FinishTranscript {
    type Answer = Transcript;

    fn run(self, _: &mut Vec<f32>, loaded: &mut Loaded) -> Result<Transcript> {
        let Some(transcriber) = loaded.take::<Transcriber>(&self.model) else {
            return Ok(Transcript::default());
        };
        let made = transcriber.finish()?;
        Ok(Transcript {
            cues: made.cues.into_iter().map(|cue| (cue.span, cue.text)).collect(),
            language: made.language.map(Into::into),
            doubtful: made.doubtful,
        })
    }
}
