//! One frame as a small JPEG, to show outside the player.

use std::path::Path;

use clipwright_core::time::Nanos;

use crate::{
    error::MediaError,
    media::Media,
    picture::{JpegEncoder, Size},
};

const SIZE: Size = Size { width: 640, height: 640 };

/// The frame that is on screen at `at_ns`.
pub fn snapshot(path: &Path, at_ns: Nanos) -> Result<Vec<u8>, MediaError> {
    let media = Media::open(path, None)?;
    let frames = media.frame_count() as usize;
    let starts = media.video().map(|video| video.index().boundaries_from(0)).unwrap_or_default();
    let number = starts.partition_point(|&start| start <= at_ns).min(frames).saturating_sub(1);
    JpegEncoder::new(90)
        .encode(media.frame(path, number as u32, Some(SIZE))?)
        .map_err(|problem| problem.at(path))
}
