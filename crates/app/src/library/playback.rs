//! Looking into media files.

use std::path::Path;

use clipwright_core::{
    source::MediaKind,
    time::{NANOS_PER_MS, Nanos},
};
use clipwright_media::{Media, Player, StreamInfo};
use serde::Serialize;

use crate::{
    Result,
    diagnostic::{Code, Diagnostic},
    fs::{self, Guard},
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

pub(super) fn warnings(path: &Path, media: &Media) -> Vec<Diagnostic> {
    let advice = "the file is cut short, and was read as far as it goes. Copy or download it again.";
    media
        .is_cut_short(path)
        .then(|| Code::CutShort.about_file(path, advice).headed(path.display()))
        .into_iter()
        .collect()
}

pub(super) fn nearest_ms(time: Nanos) -> i64 {
    (time + NANOS_PER_MS / 2) / NANOS_PER_MS
}
