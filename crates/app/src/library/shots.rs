//! The shots of a file or of a source, and people's corrections to them.

use std::path::Path;

use clipwright_core::{
    cuts::{self, CutEdit, Transition},
    id::SourceId,
    shots::{Move, Shot, ShotList},
    time::Nanos,
};
use clipwright_media::{Media, MediaError, Player, Problem, find_shots, known_shots};
use serde::Serialize;

use super::{
    playback::{nearest_ms, warnings},
    vetted,
};
use crate::{AppError, Progress, Project, Result, diagnostic::Diagnostic, project::Snapshot};

const PROGRESS_STEPS: usize = 1000;

#[derive(Clone, Debug, Serialize)]
pub struct FileShots {
    /// A frame between each two shots: the first after a hard cut, or one inside a gradual transition.
    pub cuts: Vec<u32>,
    pub shots: Vec<FileShot>,
    /// The dissolves, wipes and fades.
    pub transitions: Vec<Frames>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FileShot {
    #[serde(flatten)]
    pub frames: Frames,
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Frames {
    pub first_frame: u32,
    pub frames: u32,
    pub start_ms: i64,
    pub duration_ms: i64,
}

pub fn of_file(path: &Path, stream: Option<u32>) -> Result<FileShots> {
    let media = Media::open(path, stream)?;
    let video = media.video().ok_or_else(|| Problem::NoVideo.at(path))?;
    let findings = find_shots(video, &|_| true)?;
    let (times, count) = (video.index().boundaries_from(0), media.frame_count());
    let frames = |start: Nanos, end: Nanos| {
        let [first_frame, next] = [start, end].map(|time| times.partition_point(|&at| at < time) as u32);
        let (start_ms, duration_ms) = (nearest_ms(start), nearest_ms(end - start));
        Frames { first_frame, frames: next - first_frame, start_ms, duration_ms }
    };
    let ShotList { shots, transitions, .. } = findings.shots(&times, video.stream(), &[]);
    let shot = |Shot { span, moves }| FileShot { frames: frames(span.start_ns, span.end_ns), moves };
    let gradual = transitions.into_iter().filter(|transition| transition.is_gradual());
    let inner = findings.transitions().into_iter().filter(|at| at.frames.start > 0 && at.frames.end < count);
    Ok(FileShots {
        cuts: inner.map(|transition| transition.cut).collect(),
        shots: shots.into_iter().map(shot).collect(),
        transitions: gradual.map(|transition| frames(transition.start_ns, transition.end_ns)).collect(),
        warnings: warnings(path, &media),
    })
}

impl Snapshot {
    /// All of a video's shots, with people's corrections. The first time, this reads the whole file.
    pub fn shots(&self, source: SourceId, stream: Option<u32>, progress: &impl Progress) -> Result<ShotList> {
        let cache = self.media_cache();
        let path = vetted(self.media_path(source)?, &cache)?;
        let media = Media::open(&path, stream)?;
        let video = media.video().ok_or_else(|| Problem::NoVideo.at(&path))?;
        let watch = |share| progress.step((share * PROGRESS_STEPS as f64) as usize, PROGRESS_STEPS).is_ok();
        let findings = known_shots(video, &cache, &watch).map_err(|error| match error {
            MediaError { problem: Problem::Cancelled, .. } => AppError::Cancelled,
            other => other.into(),
        })?;
        Ok(findings.shots(&video.index().boundaries_from(0), video.stream(), &self.source(source)?.cut_edits))
    }

    /// The shots that the player has found so far, with people's corrections.
    pub fn shots_so_far(&self, source: SourceId, player: &Player) -> Result<ShotList> {
        Ok(player.shots(&self.source(source)?.cut_edits))
    }
}

impl Project {
    /// Removes the cut or transition `from`, adds `to`, or with both, moves it. Labels follow their shots.
    pub fn change_cut(
        &self,
        source: SourceId,
        stream: u32,
        from: Option<Transition>,
        to: Option<Transition>,
    ) -> Result<()> {
        let verb = match (from, to) {
            (Some(_), Some(_)) => "Move",
            (Some(_), None) => "Remove",
            (None, _) => "Add",
        };
        let noun = if from.into_iter().chain(to).any(Transition::is_gradual) { "transition" } else { "cut" };
        let labelled = self.snapshot()?.shots_with_labels(source)?;
        self.edit(&format!("{verb} a {noun}"), |snapshot, edit| {
            let mut source = snapshot.source(source)?.clone();
            for (transition, is_cut) in [(from, false), (to, true)] {
                if let Some(transition) = transition {
                    cuts::record(&mut source.cut_edits, CutEdit::new(stream, transition, is_cut));
                }
            }
            edit.put(&source)?;
            labelled.map_or(Ok(()), |before| crate::labels::follow_cuts(snapshot, edit, &source, &before))
        })
    }
}
