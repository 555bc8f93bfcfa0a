//! Keeps AAC in step with the picture.
//!
//! The encoder puts one packet of run-up before the sound and pads the last packet. An MP4 says so in its edit
//! list, but GStreamer's muxer is never told, which would leave the sound 1,024 samples late.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    path::Path,
    sync::atomic::{AtomicI64, Ordering},
};

use clipwright_core::time::Span;
use gstreamer::{self as gst, prelude::*};

use super::{encoder::stamp, track::Format};
use crate::mp4::Boxes;

pub const MOVIE_TIMESCALE: u32 = 30_000;
/// The samples in a packet, and so in the run-up.
const PACKET: i64 = 1024;

/// Times the encoder's packets by counting them, with the last as short as the sound in it.
pub fn count_packets(encoder: &gst::Element, format: Format) {
    let Some(pad) = encoder.static_pad("src") else { return };
    let counted = AtomicI64::new(0);
    pad.add_probe(gst::PadProbeType::BUFFER, move |_, probe| {
        let start = counted.fetch_add(PACKET, Ordering::Relaxed);
        let end = (start + PACKET).min(format.length + PACKET);
        let Some(buffer) = probe.buffer_mut().filter(|_| start < end) else {
            return gst::PadProbeReturn::Drop;
        };
        stamp(buffer.make_mut(), Span { start_ns: format.time_of(start), end_ns: format.time_of(end) });
        gst::PadProbeReturn::Ok
    });
}

/// Makes the edit list of a finished file's sound, its second track, start after the run-up.
pub fn hide(path: &Path, format: Format) -> io::Result<()> {
    let mut boxes = Boxes(File::options().read(true).write(true).open(path)?);
    let movie = boxes.movie()?;
    let picture = boxes.find(&movie, b"trak")?;
    let track = boxes.find(&(picture.end..movie.end), b"trak")?;
    let edits = boxes.find(&track, b"edts")?;
    let length = (format.length as u64 * u64::from(MOVIE_TIMESCALE)).div_ceil(format.rate.into());

    // Each box starts with its version and flags. Then come so many times, and so many bytes of other fields.
    for (parent, name, times, others, values) in [
        (&movie, b"mvhd", 2, 4, &[length][..]),
        (&track, b"tkhd", 2, 8, &[length]),
        (&edits, b"elst", 0, 4, &[length, PACKET as u64]),
    ] {
        let content = boxes.find(parent, name)?;
        let width = boxes.time_width(&content)?;
        boxes.0.seek(SeekFrom::Start(content.start + 4 + times * width as u64 + others))?;
        for value in values {
            boxes.0.write_all(&value.to_be_bytes()[8 - width..])?;
        }
    }
    Ok(())
}
