//! Cutting frames out of one file, with no project.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use clipwright_core::narration::Silences;
use clipwright_media::{
    Media, Problem,
    cut::{Cut, Treatment},
};
use clipwright_store::{is_project, scratch_beside};
use serde::Serialize;

use super::{stopped_or, watcher};
use crate::{AppError, Progress, Result, transcripts};

pub struct CutRequest {
    pub file: PathBuf,
    /// Absent for the largest video stream.
    pub stream: Option<u32>,
    pub frames: RangeInclusive<u32>,
    /// A transcript of the whole file, every cue of which is silenced.
    pub silence: Option<PathBuf>,
    pub out: PathBuf,
    /// Write over a file that is there.
    pub replace: bool,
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
    pub warnings: Vec<String>,
}

/// The file appears whole or not at all.
pub fn cut_file(request: &CutRequest, progress: &impl Progress) -> Result<CutReport> {
    let CutRequest { file, out, .. } = request;
    check_target(request)?;
    let (silences, mut warnings) = match &request.silence {
        Some(path) => read_silences(path)?,
        None => Default::default(),
    };
    let media = Media::open(file, request.stream)?;
    let cut =
        Cut::of_frames(media.video().ok_or_else(|| Problem::NoVideo.at(file))?, request.frames.clone())?;
    let (span, silenced) = (cut.span(), silences.length_within(cut.span()));

    let scratch = scratch_beside(out).map_err(AppError::io(out))?;
    let treatment = Treatment { sound: Some(silences), ..Treatment::default() };
    let written = cut
        .write_clip(&treatment, scratch.path(), &watcher(progress, 0, 1))
        .map_err(|error| stopped_or(error, scratch.path(), out))?;
    scratch.as_file().sync_all().map_err(AppError::io(out))?;
    let placed = if request.replace { scratch.persist(out) } else { scratch.persist_noclobber(out) };
    placed.map_err(|failure| AppError::io(out)(failure.error))?;

    warnings.extend(written.warnings);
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

/// Before the slow work rather than after it.
fn check_target(CutRequest { file, silence, out, replace, .. }: &CutRequest) -> Result<()> {
    let Ok(existing) = out.canonicalize() else { return Ok(()) };
    if existing.is_dir() {
        return Err(AppError::io(out)(std::io::ErrorKind::IsADirectory.into()));
    }
    if silence.iter().chain([file]).any(|input| input.canonicalize().is_ok_and(|input| input == existing)) {
        return Err(AppError::WouldReplaceInput(out.clone()));
    }
    if is_project(out) {
        return Err(AppError::WouldReplaceProject(out.clone()));
    }
    if *replace { Ok(()) } else { Err(AppError::Exists(out.clone())) }
}

fn read_silences(path: &Path) -> Result<(Silences, Vec<String>)> {
    let read = transcripts::read(path, &transcripts::Reading::default())?;
    let silences = Silences::new(read.content.cues.iter().map(|cue| cue.span));
    let mut warnings = read.warnings;
    if silences.spans().is_empty() {
        warnings.push(format!("{}: it has no timed cues, so nothing was silenced", path.display()));
    }
    Ok((silences, warnings))
}
