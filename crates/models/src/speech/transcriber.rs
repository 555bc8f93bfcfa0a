//! Cuts a stream into windows at its pauses, and gathers what is said in them.

use std::path::Path;

use clipwright_core::time::{Nanos, Span};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{
    IsCancelled,
    cues::{self, SpokenCue},
    error::{ModelError, Result, stop_if},
    languages,
    listener::Listener,
    voice::{FRAME_SAMPLES, Frame, Gate, best_cut, frames},
    whisper::{WINDOW_SAMPLES, Whisper},
};

/// Short of Whisper's 30 seconds, since it takes speech at the very end to be cut off, and drops it.
const WINDOW: usize = WINDOW_SAMPLES / FRAME_SAMPLES - frames(1000);

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A name or a code; detected if absent.
    pub language: Option<String>,
    /// Gives way to everything else on the computer.
    pub background: bool,
}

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
pub struct Transcriber<'a> {
    threads: ThreadPool,
    gate: Gate,
    tape: Vec<Frame>,
    listener: Listener<'a>,
    cancelled: IsCancelled<'a>,
    result: Transcription,
}

impl<'a> Transcriber<'a> {
    pub fn new(model: &Path, options: &Options, cancelled: IsCancelled<'a>) -> Result<Self> {
        let language = options.language.as_deref().map(languages::code_of).transpose()?;
        let threads = ThreadPoolBuilder::new().thread_name(|index| format!("speech-{index}"));
        let threads =
            if options.background { threads.start_handler(|_| give_way()) } else { threads }.build()?;
        let whisper = threads.install(|| Whisper::load(model, cancelled))?;
        if let Some(code) = language.filter(|code| !whisper.knows(code)) {
            return Err(ModelError::UnknownLanguage(languages::name_of(code).into()));
        }
        let (listener, result) = (Listener::new(whisper, language, cancelled), Transcription::default());
        Ok(Self { threads, gate: Gate::new(), tape: Vec::new(), listener, cancelled, result })
    }

    /// Takes the next samples, from -1 to 1 at [`super::RATE`]. Blocks whenever they fill a window.
    pub fn push(&mut self, samples: &[f32]) -> Result<()> {
        stop_if(self.cancelled)?;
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
            let words = self.threads.install(|| self.listener.hear(window))?;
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

fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: a system call without pointers. On Linux it affects the calling thread alone.
    unsafe {
        libc::nice(10);
    }
}
