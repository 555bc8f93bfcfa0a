//! Evidence is all of its span, or it is refused.

use std::{ops::RangeInclusive, path::Path};

use clipwright_core::time::{NANOS_PER_MS, Nanos, Span};

use super::Cut;
use crate::{
    decode::index::MAX_REORDER,
    error::{MediaError, Problem, Result},
    holes,
    media::Media,
    still,
    truncation::is_truncated,
    unfinished,
    video::Video,
};

/// A benchmark rounds its times, and a container's length counts sound that outlasts the picture.
pub const ROUNDING: Nanos = 500 * NANOS_PER_MS;

/// What can be told of a whole file without decoding all of it.
pub fn check_whole(path: &Path) -> Result<(), MediaError> {
    if unfinished::of_still(path).is_some() {
        still::read(path).map_err(|problem| problem.at(path))?;
    }
    match is_truncated(path) || holes::search(path).map_err(|error| Problem::from(error).at(path))? {
        true => Err(Problem::damaged("a piece of it is missing").at(path)),
        false => Ok(()),
    }
}

/// The part of `span` that the media has, which is all of it but for rounding.
pub fn span_in(path: &Path, media: &Media, span: Span) -> Result<Span, MediaError> {
    let length = match media {
        Media::Video(video) => Cut::of_span(video, span)?.span().end_ns,
        _ => {
            check_end(span, media.duration(), || media.is_cut_short(path))
                .map_err(|problem| problem.at(path))?;
            media.duration()
        }
    };
    Ok(Span { start_ns: span.start_ns.max(0), end_ns: span.end_ns.min(length) })
}

/// A span that ends at `Nanos::MAX` asks for the rest of the file.
pub fn check_end(span: Span, length: Nanos, is_cut_short: impl FnOnce() -> bool) -> Result<()> {
    match span.end_ns.saturating_sub(length) {
        ..=0 => Ok(()),
        _ if is_cut_short() => Err(Problem::BreaksOff(length)),
        _ if span.start_ns >= length => Err(Problem::PastTheEnd),
        over if over > ROUNDING && span.end_ns != Nanos::MAX => {
            Err(Problem::EndsEarly { length, asked: span.end_ns })
        }
        _ => Ok(()),
    }
}

/// Fails if some frames among these, or among those that they are decoded from, never reached the index.
pub fn check_frames(video: &Video, frames: &RangeInclusive<u32>) -> Result<()> {
    let index = video.index();
    // Frames are stored out of order, so some are missing among the last before a break.
    if !index.has_frame(frames.end().saturating_add(MAX_REORDER)) && video.is_cut_short() {
        return Err(Problem::BreaksOff(index.duration()));
    }
    let from = index.entry_for(*frames.start()).frame;
    let times = index.boundaries_from(from);
    let needed = (frames.end().saturating_sub(from) + 1) as usize;
    let lengths = || times.windows(2).map(|pair| pair[1] - pair[0]);
    let usual = lengths().take(needed + MAX_REORDER as usize).min().unwrap_or(0);
    match lengths().take(needed).position(|length| length > usual + usual / 2) {
        Some(at) if video.holes.any() => Err(Problem::Undecodable { what: "picture".into(), at: times[at] }),
        _ => Ok(()),
    }
}
