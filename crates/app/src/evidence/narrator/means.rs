//! What this computer has for taking one source's narrator out. With nothing, the narrator is silenced.

use std::path::PathBuf;

use clipwright_core::source::Source;
use clipwright_media::{Cache, Media, Problem, Sound, fingerprint};
use clipwright_models::catalogue::{
    Model, SEPARATOR, SPEECH_DETECTOR, WHISPER_BASE, WHISPER_SMALL, WHISPER_TINY, WHISPER_TURBO,
};
use serde::Serialize;

use crate::{Result, Snapshot, library, user::Whereabouts};

/// The best for listening back first: larger ones are slow, and the smallest misses words.
const CHECKERS: [&Model; 4] = [&WHISPER_BASE, &WHISPER_SMALL, &WHISPER_TINY, &WHISPER_TURBO];

#[derive(Clone, Debug, Default)]
pub struct Means {
    pub(super) clean: Option<Clean>,
    pub(super) checker: Option<&'static Model>,
    /// Never without a checker, since separation alone leaves words.
    pub(super) can_separate: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Clean {
    /// Absent for the source's own.
    pub file: Option<PathBuf>,
    pub stream: Option<u32>,
}

impl Means {
    pub fn of(snapshot: &Snapshot, source: &Source) -> Self {
        let shelf = snapshot.profile().shelf();
        let checker = shelf
            .has(&SPEECH_DETECTOR)
            .then(|| CHECKERS.into_iter().find(|model| shelf.has(model)))
            .flatten();
        let clean = source.clean_track.as_ref().and_then(|track| {
            let file = match source.clean_file().map(|file| snapshot.permission().gate().whereabouts(&file)) {
                Some(Whereabouts::Here(file)) => Some(file),
                Some(_) => return None,
                None => None,
            };
            Some(Clean { file, stream: track.stream })
        });
        Self { clean, checker, can_separate: checker.is_some() && shelf.has(&SEPARATOR) }
    }

    /// Whether the work's own sound can stay under the narrator.
    pub fn keeps_sound(&self) -> bool {
        self.clean.is_some() || self.can_separate
    }

    /// Differs where the evidence would.
    pub(in crate::evidence) fn identity(&self) -> impl Serialize {
        let clean = self
            .clean
            .as_ref()
            .map(|clean| (clean.file.as_deref().map(|file| fingerprint(file).ok()), clean.stream));
        (clean, self.checker.map(|model| model.name), self.can_separate)
    }
}

impl Clean {
    /// `mixed` is the source's usual sound.
    pub fn open(&self, mixed: &Sound, cache: &Cache) -> Result<Sound> {
        let sound = match &self.file {
            Some(file) => {
                let media = Media::open(&library::vetted(file.clone(), cache)?, None)?;
                media.sound().ok_or_else(|| Problem::NoSound.at(file))?
            }
            None => mixed.clone(),
        };
        Ok(self.stream.map(|stream| sound.other_stream(stream)).unwrap_or(sound))
    }
}
