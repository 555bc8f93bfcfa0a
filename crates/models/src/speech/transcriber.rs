//! Cuts a stream into windows at its pauses, and gathers what is said in them.

use std::path::Path;

use clipwright_core::time::{Nanos, Span};

use super::{
    cues::{self, SpokenCue},
    error::{ModelError, Result},
    languages,
    listener::Listener,
    voice::{FRAME_SAMPLES, Frame, Gate, best_cut, frames},
    whisper::{WINDOW_SAMPLES, Whisper},
};

/// Short of Whisper's 30 seconds, since it takes speech at the very end to be cut off, and drops it.
const WINDOW: usize = WINDOW_SAMPLES / FRAME_SAMPLES - frames(1000);

#[derive(Debug, Default)]
pub struct Transcription {
    /// In order, and never overlapping.
    pub cues: Vec<SpokenCue>,
    /// The code of the language heard most; absent if nothing was said.
    pub language: Option<&'static str>,
    /// Where the model lost its way, so that a person should listen.
    pub doubtful: Vec<Span>,
}

/// Holds at most a window of sound, however long the stream is.
pub struct Transcriber {
    gate: Gate,
    tape: Vec<Frame>,
    listener: Listener,
    result: Transcription,
}

impl Transcriber {
    /// `language` is a name or a code, and is detected if absent.
    pub fn new(model: &Path, language: Option<&str>) -> Result<Self> {
        let language = language.map(languages::code_of).transpose()?;
        let whisper = Whisper::load(model)?;
        if let Some(code) = language.filter(|code| !whisper.knows(code)) {
            return Err(ModelError::UnknownLanguage(languages::name_of(code).into()));
        }
        let (listener, result) = (Listener::new(whisper, language), Transcription::default());
        Ok(Self { gate: Gate::new(), tape: Vec::new(), listener, result })
    }

    /// Takes the next samples, from -1 to 1 at [`super::RATE`]. Blocks whenever they fill a window.
    pub fn push(&mut self, samples: &[f32]) -> Result<()> {
        self.gate.push(samples, &mut self.tape);
        self.work_off(WINDOW)
    }

    /// How much of the stream has been dealt with.
    pub fn done(&self) -> Nanos {
        cues::nanos(self.tape.first().map_or(self.gate.frames_seen(), |frame| frame.number))
    }

    pub fn finish(mut self) -> Result<Transcription> {
        self.gate.finish(&mut self.tape);
        self.work_off(0)?;
        Ok(Transcription { language: self.listener.main_language(), ..self.result })
    }

    fn work_off(&mut self, leaving: usize) -> Result<()> {
        while self.tape.len() > leaving {
            let length = self.tape.len();
            let cut = if length > WINDOW { best_cut(&self.tape, WINDOW * 2 / 3..WINDOW) } else { length };
            let window = &self.tape[..cut];
            let words = self.listener.hear(window)?;
            cues::add_cues(&words, window, &mut self.result.cues);
            for run in words.chunk_by(|a, b| a.doubtful == b.doubtful).filter(|run| run[0].doubtful) {
                let [start_ns, end_ns] = [run[0].frames.start, run[run.len() - 1].frames.end - 1]
                    .map(|place| cues::nanos(window[place].number));
                self.result.doubtful.push(Span { start_ns, end_ns });
            }
            self.tape.drain(..cut);
        }
        Ok(())
    }
}
