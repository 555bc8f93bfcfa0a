//! Cutting frames out of one file, with no project.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use clipwright_core::{narration::Silences, spans::Spans};
use clipwright_media::{
    Media, Problem,
    cut::{Cut, Mix, Treatment},
};
use serde::Serialize;

use super::{narrator::with_running_voices, stopped_or, watcher};
use crate::{
    AppError, Progress, Result,
    diagnostic::{Code, Diagnostic},
    fs::{self, Guard},
    transcript,
};

pub struct CutRequest {
    pub file: PathBuf,
    /// Absent for the largest video stream.
    pub stream: Option<u32>,
    pub frames: RangeInclusive<u32>,
    /// A transcript of the whole file, every cue of which is silenced.
    pub silence: Option<PathBuf>,
    /// Moves its cues onto the file's clock.
    pub shift_ms: Option<i64>,
    pub out: PathBuf,
}

#[derive(Clone, Debug, Serialize)]
pub struct CutReport {
    pub frames: usize,
    pub width: u32,
    pub height: u32,
    /// Where the cut starts in its source.
    pub start_ms: i64,
    pub duration_ms: i64,
    pub has_sound: bool,
    pub silenced_ms: i64,
    pub warnings: Vec<Diagnostic>,
}

/// The file appears whole or not at all.
pub fn cut_file(request: &CutRequest, guard: Guard, progress: &impl Progress) -> Result<CutReport> {
    let CutRequest { file, silence, out, .. } = request;
    let guard = guard.with_inputs(silence.iter().chain([file]));
    guard.check(out)?;
    let transcript =
        request.silence.as_deref().map(|path| timed_transcript(path, request.shift_ms)).transpose()?;
    let media = Media::open(file, request.stream)?;
    let cut =
        Cut::of_frames(media.video().ok_or_else(|| Problem::NoVideo.at(file))?, request.frames.clone())?;
    let (span, watch) = (cut.span(), watcher(progress, 0, 1));
    let length = (!media.is_cut_short(file)).then(|| media.duration());
    let read = transcript.map(|transcript| transcript.fitted(length)).transpose()?;
    let (transcript, mut warnings) = read.unwrap_or_default();
    let mut silences = Spans::from_iter(transcript.cues.iter().map(|cue| cue.span).chain(transcript.gaps));
    if let Some(sound) = media.sound() {
        silences = with_running_voices(&silences, span, &sound, &watch)?;
    }
    let silenced = silences.length_within(span);

    let treatment = Treatment {
        sound: Some(Mix { silences: Silences(silences), treated: None }),
        ..Treatment::default()
    };
    let written = fs::write_with(out, &guard, |scratch| {
        let written = cut.write_clip(&treatment, scratch, &watch);
        written.map_err(|error| stopped_or(error, scratch, out))
    })?;

    warnings
        .extend(super::recipe::alteration_of(&written).map(|how| Code::EvidenceAltered.about_file(out, how)));
    Ok(CutReport {
        frames: cut.frames().count(),
        width: written.size.width,
        height: written.size.height,
        start_ms: span.start_ms(),
        duration_ms: (span.end_ns - span.start_ns + 500_000) / 1_000_000,
        has_sound: written.has_sound,
        silenced_ms: if written.has_sound { silenced / 1_000_000 } else { 0 },
        warnings,
    })
}

fn timed_transcript(path: &Path, shift_ms: Option<i64>) -> Result<transcript::Loaded> {
    let loaded = transcript::load(path, &transcript::Reading { shift_ms, ..Default::default() })?;
    if loaded.has_times() { Ok(loaded) } else { Err(AppError::NoTimes(path.to_owned())) }
}
