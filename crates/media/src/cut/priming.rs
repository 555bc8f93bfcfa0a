//! Keeps AAC in step with the picture.
//!
//! The encoder puts one packet of run-up before the sound and pads the last packet. An MP4 says so in its edit
//! list, but GStreamer's muxer is never told, which would leave the sound 1,024 samples late.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::Path,
    sync::atomic::{AtomicI64, Ordering},
};

use clipwright_core::time::Span;
use gstreamer::{self as gst, prelude::*};

use super::{encoder::stamp, track::Format};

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
    let mut file = File::options().read(true).write(true).open(path)?;
    let whole = 0..file.metadata()?.len();
    let movie = find(&mut file, &whole, b"moov", 0)?;
    let track = find(&mut file, &movie, b"trak", 1)?;
    let edits = find(&mut file, &track, b"edts", 0)?;
    let length = (format.length as u64 * u64::from(MOVIE_TIMESCALE)).div_ceil(format.rate.into());

    // Each box starts with its version and flags. Then come so many times, and so many bytes of other fields.
    for (parent, name, times, others, values) in [
        (&movie, b"mvhd", 2, 4, &[length][..]),
        (&track, b"tkhd", 2, 8, &[length]),
        (&edits, b"elst", 0, 4, &[length, PACKET as u64]),
    ] {
        let start = find(&mut file, parent, name, 0)?.start;
        let width = if read::<1>(&mut file, start)? == [1] { 8 } else { 4 };
        file.seek(SeekFrom::Start(start + 4 + times * width as u64 + others))?;
        for value in values {
            file.write_all(&value.to_be_bytes()[8 - width..])?;
        }
    }
    Ok(())
}

/// The content of a box in `parent`, after passing over `skip` of the same name.
fn find(file: &mut File, parent: &Range<u64>, name: &[u8; 4], mut skip: usize) -> io::Result<Range<u64>> {
    let mut at = parent.start;
    while at < parent.end {
        let (header, size) = match u32::from_be_bytes(read(file, at)?) {
            1 => (16, u64::from_be_bytes(read(file, at + 8)?)),
            size => (8, size.into()),
        };
        if read(file, at + 4)? == *name {
            let Some(left) = skip.checked_sub(1) else { return Ok(at + header..at + size) };
            skip = left;
        }
        at += size.max(header);
    }
    Err(io::Error::other(format!("the muxer wrote no {}", name.escape_ascii())))
}

fn read<const N: usize>(file: &mut File, at: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(at))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
