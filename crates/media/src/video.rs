//! One video stream of one file, with its index.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use clipwright_core::time::Nanos;
use gstreamer as gst;
use parking_lot::Mutex;
use serde::Serialize;

use crate::{
    decode::{
        container::{Container, Stream, default_sound, field, media_type},
        decoder::{Decoder, Threads},
        edit_list::EditList,
        index::FrameIndex,
        indexer,
        packets::PacketReader,
        reader::Frame,
    },
    error::{MediaError, Problem, Result},
    holes::Holes,
    mp4,
    picture::{Orientation, Picture, RawPicture, Size},
    system::{self, Priority},
    truncation::is_truncated,
};

/// A stream with no picture in this many packets has none.
const PACKETS_TO_FIRST_PICTURE: usize = 1200;
/// A container's length counts its sound too, which usually outlasts the picture a little.
const SOUNDS_LEAD: Nanos = 200_000_000;

/// A video stream that a file offers. The size is as stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct StreamInfo {
    pub number: u32,
    pub width: u32,
    pub height: u32,
    pub codec: String,
}

pub struct Video {
    path: PathBuf,
    stream: u32,
    streams: Vec<StreamInfo>,
    pub(crate) sound_stream: Option<u32>,
    pub(crate) caps: gst::Caps,
    pub(crate) edits: EditList,
    size: Size,
    orientation: Orientation,
    pub(crate) claimed_duration: Option<Nanos>,
    pub(crate) holes: Arc<Holes>,
    /// The packets that have been seen to crash the decoder.
    pub(crate) fatal_packets: Mutex<BTreeSet<usize>>,
    index: Arc<FrameIndex>,
}

impl Video {
    /// Opens a stream, by default the largest. Returns at once; the index is built in the background.
    pub fn open(path: &Path, stream: Option<u32>) -> Result<Arc<Self>, MediaError> {
        Container::streams(path)
            .and_then(|all| Self::among(path, &all, stream))
            .map_err(|problem| problem.at(path))
    }

    pub(crate) fn among(path: &Path, all: &[Stream], asked: Option<u32>) -> Result<Arc<Self>> {
        let streams = video_streams(path, all)?;

        let stream = asked.unwrap_or(largest(&streams).ok_or(Problem::NoVideo)?);
        let Some(rank) = streams.iter().position(|info| info.number == stream) else {
            let numbers: Vec<_> = streams.iter().map(|info| info.number.to_string()).collect();
            return Err(Problem::NoSuchStream { asked: stream, available: numbers.join(", ") });
        };
        Size { width: streams[rank].width, height: streams[rank].height }.check_limit()?;
        // Files with several pictures usually pair each with its own sound, in the same order.
        let sounds: Vec<u32> =
            all.iter().filter(|stream| stream.is_sound()).map(|stream| stream.number).collect();
        let sound_stream =
            sounds.get(rank).copied().filter(|_| streams.len() > 1).or_else(|| default_sound(all));

        let track = all.iter().find(|found| found.number == stream).and_then(|found| found.track);
        let edits = track.map(|track| EditList::read(path, track)).transpose()?.unwrap_or_default();
        let mut packets = PacketReader::open(path, stream, &edits)?;
        let (caps, first) = match first_picture(&mut packets, Threads::One) {
            Err(Problem::Crashed(_)) => {
                first_picture(&mut PacketReader::open(path, stream, &edits)?, Threads::Isolated)?
            }
            first => first?,
        };
        let matrix = track.map(|track| mp4::display_matrix(path, track)).transpose()?.flatten();
        let orientation = matrix.map_or_else(
            || Orientation::from_tag(packets.orientation().as_deref()),
            Orientation::from_matrix,
        );
        let size = orientation.turn(first.size_with_square_pixels()?);
        size.check_limit()?;

        let index = Arc::new(FrameIndex::default());
        let (shared, for_index, its_edits) =
            (index.clone(), PacketReader::open(path, stream, &edits)?, edits.clone());
        system::spawn("index", Priority::Soon, move || {
            indexer::build(for_index, &shared, its_edits, || Arc::strong_count(&shared) > 1);
        });
        if !index.has_frame(0) {
            return Err(index.failure().unwrap_or_else(|| Problem::damaged("it has no whole frame")));
        }
        if packets.is_animation() {
            // It claims no length, so only the whole index tells that.
            index.frame_count();
        }
        Ok(Arc::new(Self {
            path: path.to_owned(),
            stream,
            streams,
            sound_stream,
            caps,
            size,
            orientation,
            claimed_duration: edits.duration.or_else(|| packets.duration()),
            holes: Arc::new(Holes::of(path)),
            fatal_packets: Mutex::default(),
            edits,
            index,
        }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn stream(&self) -> u32 {
        self.stream
    }

    pub fn streams(&self) -> &[StreamInfo] {
        &self.streams
    }

    /// As displayed, after rotation and pixel aspect.
    pub fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn orientation(&self) -> Orientation {
        self.orientation
    }

    pub fn index(&self) -> &FrameIndex {
        &self.index
    }

    /// Exact once the index is complete; until then, what the container claims.
    pub fn duration(&self) -> Nanos {
        match self.index.progress() {
            (_, true) => self.index.duration(),
            (_, false) => self.index.duration().max(self.claimed_duration.unwrap_or(0)),
        }
    }

    /// Whether the file breaks off before its end.
    pub fn is_cut_short(&self) -> bool {
        let is_short =
            || self.claimed_duration.is_none_or(|claimed| claimed > self.index.duration() + SOUNDS_LEAD);
        is_truncated(&self.path)
            || self.index.failure().is_some()
            || self.index.progress().1 && is_short() && self.holes.any()
    }

    pub(crate) fn picture(&self, frame: &Frame, within: Option<Size>) -> Result<Picture> {
        self.picture_at(frame, within.map_or(self.size, |within| self.size.fit(within)))
    }

    pub(crate) fn picture_at(&self, frame: &Frame, size: Size) -> Result<Picture> {
        frame.raw.prepare(size, self.orientation)
    }
}

/// Of equals, the first.
pub fn largest(streams: &[StreamInfo]) -> Option<u32> {
    streams
        .iter()
        .rev()
        .max_by_key(|stream| u64::from(stream.width) * u64::from(stream.height))
        .map(|stream| stream.number)
}

fn video_streams(path: &Path, all: &[Stream]) -> Result<Vec<StreamInfo>> {
    let describe = |stream: &Stream| {
        // Transport streams tell the size only in their packets.
        let caps = match field::<i32>(&stream.caps, "width") {
            Some(_) => stream.caps.clone(),
            None => PacketReader::open(path, stream.number, &EditList::default())?
                .read()?
                .map_or(stream.caps.clone(), |first| first.caps),
        };
        let side = |name| field::<i32>(&caps, name).unwrap_or(0).unsigned_abs();
        // An animation's packets are pictures already.
        let stored = if media_type(&caps) == "video/x-raw" { &stream.caps } else { &caps };
        let codec = gstreamer_pbutils::pb_utils_get_codec_description(stored).into();
        Ok(StreamInfo { number: stream.number, width: side("width"), height: side("height"), codec })
    };
    let (found, failed): (Vec<Result<_>>, Vec<_>) =
        all.iter().filter(|stream| stream.is_video()).map(describe).partition(Result::is_ok);
    if found.is_empty() { failed } else { found }.into_iter().collect()
}

/// Only the decoder knows the true size and pixel aspect: containers and streams often disagree.
fn first_picture(packets: &mut PacketReader, threads: Threads) -> Result<(gst::Caps, RawPicture)> {
    let mut packet = packets.read()?.ok_or_else(|| Problem::damaged("its video stream is empty"))?;
    let caps = packet.caps.clone();
    let mut decoder = Decoder::new(&caps, threads)?;
    for label in 0..PACKETS_TO_FIRST_PICTURE {
        decoder.push(packet, label);
        if let Some((_, picture)) = decoder.take() {
            return Ok((caps, picture));
        }
        let (None, Ok(Some(next))) = (decoder.crash(), packets.read()) else { break };
        packet = next;
    }
    decoder.finish();
    match (decoder.take(), decoder.crash()) {
        (Some((_, picture)), _) => Ok((caps, picture)),
        (None, Some(crash)) => Err(Problem::Crashed(crash.how)),
        (None, None) => Err(Problem::damaged("no picture in it can be decoded")),
    }
}
