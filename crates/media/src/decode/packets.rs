//! Reads one video stream's packets, in decoding order, without decoding them.

use std::path::Path;

use clipwright_core::time::Nanos;
use gstreamer::{self as gst, prelude::*};
use gstreamer_app::AppSink;

use super::{
    animation::Animation,
    container::{Container, Stream, field, media_type, sample_sink},
    edit_list::EditList,
    element,
    fields::FieldJoiner,
};
use crate::error::Result;

/// Times are as stored, before any edit list: what a seek takes.
pub struct Packet {
    pub buffer: gst::Buffer,
    pub caps: gst::Caps,
    pub shown_at: Option<Nanos>,
    pub decoded_at: Option<Nanos>,
}

impl Packet {
    pub fn time(&self) -> Option<Nanos> {
        self.shown_at.or(self.decoded_at)
    }

    pub fn is_flagged_key(&self) -> bool {
        !self.buffer.flags().contains(gst::BufferFlags::DELTA_UNIT)
    }

    /// Recognises the packet after a seek. Only its end counts, since parsers add headers to the front.
    pub fn signature(&self) -> u32 {
        let Ok(bytes) = self.buffer.map_readable() else { return 0 };
        let tail = bytes.iter().rev().skip_while(|&&byte| byte == 0).take(256);
        tail.fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}

/// Gives a packet for each frame.
pub enum PacketReader {
    Demuxed(Demuxer, Box<FieldJoiner>),
    Animation(Animation),
}

impl PacketReader {
    pub fn open(path: &Path, stream: u32, edits: &EditList) -> Result<Self> {
        Ok(match Animation::open(path)? {
            Some(animation) => Self::Animation(animation),
            None => Self::Demuxed(Demuxer::open(path, stream, edits)?, Box::default()),
        })
    }

    pub fn read(&mut self) -> Result<Option<Packet>> {
        match self {
            Self::Demuxed(demuxer, joiner) => joiner.next_frame(|| demuxer.read()),
            Self::Animation(animation) => animation.read(),
        }
    }

    /// Asks for the keyframe at or before `time`. Demuxers miss, so the caller checks what comes next.
    pub fn seek(&mut self, time: Nanos) -> bool {
        let Self::Demuxed(demuxer, joiner) = self else { return false };
        joiner.forget_place();
        demuxer.seek(time)
    }

    pub fn is_animation(&self) -> bool {
        matches!(self, Self::Animation(_))
    }

    /// What the container claims; known once a packet has been read.
    pub fn duration(&self) -> Option<Nanos> {
        if let Self::Demuxed(demuxer, _) = self { demuxer.duration() } else { None }
    }

    /// GStreamer's name for how the picture is to be turned; known once a packet has been read.
    pub fn orientation(&self) -> Option<String> {
        if let Self::Demuxed(demuxer, _) = self { demuxer.orientation() } else { None }
    }
}

pub struct Demuxer {
    container: Container,
    sink: AppSink,
}

impl Demuxer {
    fn open(path: &Path, stream: u32, edits: &EditList) -> Result<Self> {
        let sink = sample_sink(16)?;
        // Packets outside the segment show nothing, but those inside are decoded from them.
        sink.set_drop_out_of_segment(false);
        let container = Container::with_stream(path, stream, sink.upcast_ref(), parser_for)?;
        for (at, bytes) in edits.disguises.clone() {
            container.disguise(at, bytes);
        }
        container.start(gst::State::Playing)?;
        Ok(Self { container, sink })
    }

    fn read(&mut self) -> Result<Option<Packet>> {
        while let Some(sample) = self.container.pull(&self.sink)? {
            let (Some(buffer), Some(caps)) = (sample.buffer_owned(), sample.caps_owned()) else { continue };
            let segment = sample.segment().and_then(|segment| segment.downcast_ref::<gst::ClockTime>());
            let Some(segment) = segment.filter(|_| buffer.size() > 0) else { continue };
            let time = |stamp| stream_time(segment, stamp);
            return Ok(Some(Packet {
                shown_at: time(buffer.pts()),
                decoded_at: time(buffer.dts()),

                buffer,
                caps,
            }));
        }
        Ok(None)
    }

    fn seek(&mut self, time: Nanos) -> bool {
        self.container.forget_ending();
        let time = gst::ClockTime::from_nseconds(time.max(0) as u64);
        self.sink.seek_simple(gst::SeekFlags::FLUSH | gst::SeekFlags::ACCURATE, time).is_ok()
    }

    fn duration(&self) -> Option<Nanos> {
        self.sink.query_duration::<gst::ClockTime>().map(|duration| duration.nseconds() as Nanos)
    }

    fn orientation(&self) -> Option<String> {
        let mut found = None;
        self.sink.static_pad("sink")?.sticky_events_foreach(|event| {
            if let gst::EventView::Tag(tags) = event.view()
                && let Some(tag) = tags.tag().get::<gst::tags::ImageOrientation>()
            {
                found = Some(tag.get().to_owned());
            }
            std::ops::ControlFlow::Continue(gst::EventForeachAction::Keep)
        });
        found
    }
}

/// Negative before the segment, where GStreamer's own conversion gives up.
pub fn stream_time(
    segment: &gst::FormattedSegment<gst::ClockTime>,
    stamp: Option<gst::ClockTime>,
) -> Option<Nanos> {
    let nanos = |time: Option<gst::ClockTime>| Some(time?.nseconds() as Nanos);
    Some(nanos(stamp)?.wrapping_sub(nanos(segment.start())?).wrapping_add(nanos(segment.time())?))
}

/// The AVI demuxer is older than these codecs, and passes them on under their four-letter codes.
fn newer_codec_in_avi(stream: &Stream) -> Result<Option<gst::Element>> {
    let code = field::<u32>(&stream.caps, "fourcc")
        .or_else(|| field(&stream.caps, "fourcc").map(i32::cast_unsigned));
    let (caps, parser) = match &code.unwrap_or(0).to_le_bytes().map(|letter| letter.to_ascii_lowercase()) {
        b"hevc" | b"h265" | b"hev1" | b"hvc1" | b"x265" => {
            ("video/x-h265, stream-format=byte-stream", "h265parse")
        }
        b"av01" => ("video/x-av1, stream-format=obu-stream, alignment=tu", "av1parse"),
        b"vp90" => ("video/x-vp9", "identity"),
        b"apco" | b"apcs" | b"apcn" | b"apch" => ("video/x-prores, variant=standard", "identity"),
        _ => return Ok(None),
    };
    let (namer, parser, both) = (element("capssetter")?, element(parser)?, gst::Bin::new());
    namer.set_properties(&[("caps", &caps.parse::<gst::Caps>()?), ("replace", &true), ("join", &false)]);
    both.add_many([&namer, &parser])?;
    namer.link(&parser)?;
    for pad in namer.static_pad("sink").into_iter().chain(parser.static_pad("src")) {
        both.add_pad(&gst::GhostPad::builder_with_target(&pad)?.name(pad.name()).build())?;
    }
    Ok(Some(both.upcast()))
}

/// A parser is used only where the container doesn't frame the stream, since parsers rewrite timestamps.
fn parser_for(stream: &Stream) -> Result<Option<gst::Element>> {
    let caps = &stream.caps;
    let framed = field::<gst::Buffer>(caps, "codec_data").is_some()
        && field::<&str>(caps, "stream-format").is_some_and(|format| format != "byte-stream")
        && field(caps, "alignment") == Some("au");
    let sized = field::<i32>(caps, "width").is_some();
    let name = match (media_type(caps), field::<i32>(caps, "mpegversion")) {
        ("video/x-h264", _) if !framed => "h264parse",
        ("video/x-h265", _) if !framed => "h265parse",
        ("video/mpeg", Some(1 | 2)) => "mpegvideoparse",
        ("video/mpeg", Some(4)) if !sized => "mpeg4videoparse",
        // The AV1 decoder doesn't report colour, and not every container does.
        ("video/x-av1", _) => "av1parse",
        ("video/x-ivf", _) => "ivfparse",
        ("video/x-avi-unknown", _) => return newer_codec_in_avi(stream),
        _ => return Ok(None),
    };
    element(name).map(Some)
}
