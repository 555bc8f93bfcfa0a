//! Looking into media files, and correcting the shots found in them.

use std::path::Path;

use clipwright_core::{
    cuts::{self, CutEdit},
    id::SourceId,
    source::MediaKind,
    time::{NANOS_PER_MS, Nanos},
};
use clipwright_media::{Media, Player, Problem, StreamInfo, find_cuts};
use serde::Serialize;

use crate::{
    Project, Result,
    diagnostic::{Code, Diagnostic},
    fs::{self, Guard},
    project::Snapshot,
};

#[derive(Clone, Debug, Serialize)]
pub struct MediaInfo {
    pub kind: MediaKind,
    pub frames: u32,
    /// As displayed, after rotation and pixel aspect.
    pub width: u32,
    pub height: u32,
    pub duration_ms: i64,
    pub has_sound: bool,
    pub stream: Option<u32>,
    pub video_streams: Vec<StreamInfo>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Shots {
    /// The first frame of each new shot.
    pub cuts: Vec<u32>,
    pub shots: Vec<Shot>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shot {
    pub first_frame: u32,
    pub frames: u32,
    pub start_ms: i64,
    pub duration_ms: i64,
}

pub fn info(path: &Path, stream: Option<u32>) -> Result<MediaInfo> {
    let media = Media::open(path, stream)?;
    let (frames, size, video) = (media.frame_count(), media.size(), media.video());
    Ok(MediaInfo {
        kind: media.kind(),
        frames,
        width: size.width,
        height: size.height,
        duration_ms: nearest_ms(media.duration()),
        has_sound: media.sound().is_some(),
        stream: video.map(|video| video.stream()),
        video_streams: video.map(|video| video.streams().to_vec()).unwrap_or_default(),
        warnings: warnings(path, &media),
    })
}

/// Writes one frame as displayed, at full size, and gives that size.
pub fn save_frame(
    path: &Path,
    stream: Option<u32>,
    frame: u32,
    png: &Path,
    guard: Guard,
) -> Result<(u32, u32)> {
    let guard = guard.with_inputs([path]);
    guard.check(png)?;
    let picture = Media::open(path, stream)?.frame(path, frame, None)?;
    fs::write(png, &picture.to_png().map_err(|problem| problem.at(path))?, &guard)?;
    Ok((picture.size.width, picture.size.height))
}

/// As [`save_frame`], of the media that a player has open.
pub fn save_player_frame(player: &Player, frame: u32, png: &Path, guard: Guard) -> Result<()> {
    fs::write(png, &player.frame_as_png(frame)?, &guard.with_inputs([player.path()]))
}

pub fn shots(path: &Path, stream: Option<u32>) -> Result<Shots> {
    let media = Media::open(path, stream)?;
    let video = media.video().ok_or_else(|| Problem::NoVideo.at(path))?;
    let cuts = find_cuts(video)?;
    let edges: Vec<u32> = [0].into_iter().chain(cuts.iter().copied()).chain([media.frame_count()]).collect();
    let times = video.index().boundaries_from(0);
    let shot = |edges: &[u32]| {
        let (start, end) = (times[edges[0] as usize], times[edges[1] as usize]);
        Shot {
            first_frame: edges[0],
            frames: edges[1] - edges[0],
            start_ms: nearest_ms(start),
            duration_ms: nearest_ms(end - start),
        }
    };
    Ok(Shots { cuts, shots: edges.windows(2).map(shot).collect(), warnings: warnings(path, &media) })
}

fn warnings(path: &Path, media: &Media) -> Vec<Diagnostic> {
    let advice = "the file is cut short, and was read as far as it goes. Copy or download it again.";
    media
        .is_cut_short(path)
        .then(|| Code::CutShort.about_file(path, advice).headed(path.display()))
        .into_iter()
        .collect()
}

fn nearest_ms(time: Nanos) -> i64 {
    (time + NANOS_PER_MS / 2) / NANOS_PER_MS
}

impl Snapshot {
    /// The cuts that the player has found so far, with people's corrections.
    pub fn cuts(&self, source: SourceId, player: &Player) -> Result<Vec<Nanos>> {
        let edits = &self.source(source)?.cut_edits;
        Ok(player
            .opened()
            .stream
            .map(|stream| cuts::corrected(&player.found_cuts(), edits, stream))
            .unwrap_or_default())
    }
}

impl Project {
    /// Removes the cut at `from`, adds one at `to`, or with both, moves it.
    pub fn change_cut(
        &self,
        source: SourceId,
        stream: u32,
        from: Option<Nanos>,
        to: Option<Nanos>,
    ) -> Result<()> {
        let label = match (from, to) {
            (Some(_), Some(_)) => "Move a cut",
            (Some(_), None) => "Remove a cut",
            (None, _) => "Add a cut",
        };
        self.edit(label, |snapshot, edit| {
            let mut source = snapshot.source(source)?.clone();
            for (at_ns, is_cut) in [(from, false), (to, true)] {
                if let Some(at_ns) = at_ns {
                    cuts::record(&mut source.cut_edits, CutEdit { stream, at_ns, is_cut });
                }
            }
            edit.put(&source)?;
            Ok(())
        })
    }
}
