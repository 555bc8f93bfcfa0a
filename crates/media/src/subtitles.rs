//! Subtitle streams inside a video, as timed packets of text.

use std::path::Path;

use clipwright_core::time::{NANOS_PER_SECOND, Nanos, Span};
use gstreamer::{self as gst, prelude::*};
use gstreamer_app::AppSink;

use crate::{
    MediaError, Video,
    decode::{
        container::{Container, field, media_type, sample_sink},
        packets::stream_time,
    },
    error::{Problem, Result},
};

/// For a packet that does not say how long it lasts.
const USUAL_LENGTH: Nanos = 2 * NANOS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubtitleCoding {
    Plain,
    Markup,
    Webm,
    Ass,
}

#[derive(Clone, Debug)]
pub struct SubtitleStream {
    pub number: u32,
    pub coding: SubtitleCoding,
    pub language: Option<String>,
}

/// Those that hold text. Subtitles that are pictures, as on DVDs, are passed over.
pub fn subtitle_streams(path: &Path) -> Result<Vec<SubtitleStream>, MediaError> {
    let streams = Container::streams(path).map_err(|problem| problem.at(path))?;
    let text = streams.into_iter().filter_map(|stream| {
        let opening = || opening(path, stream.number).unwrap_or_default();
        let (coding, Opening { language, .. }) = match media_type(&stream.caps) {
            "text/x-raw" if field(&stream.caps, "format") == Some("utf8") => {
                (SubtitleCoding::Plain, opening())
            }
            "text/x-raw" => (SubtitleCoding::Markup, opening()),
            "application/x-ass" | "application/x-ssa" => (SubtitleCoding::Ass, opening()),
            "application/x-subtitle-unknown" => {
                let opening = opening();
                (webvtt_coding(&stream.caps, &opening.packet)?, opening)
            }
            _ => return None,
        };
        Some(SubtitleStream { number: stream.number, coding, language })
    });
    Ok(text.collect())
}

/// The Matroska demuxer names neither way of storing WebVTT. One has the file's header; WebM's has none.
fn webvtt_coding(caps: &gst::CapsRef, packet: &[u8]) -> Option<SubtitleCoding> {
    if let Some(header) = field::<gst::Buffer>(caps, "codec_data") {
        return header.map_readable().ok()?.starts_with(b"WEBVTT").then_some(SubtitleCoding::Markup);
    }
    let text = str::from_utf8(packet).ok()?;
    (text.matches('\n').count() >= 2 && !text.contains('\0')).then_some(SubtitleCoding::Webm)
}

#[derive(Default)]
struct Opening {
    packet: Vec<u8>,
    language: Option<String>,
}

/// Demuxers send a stream's tags just before its first packet.
fn opening(path: &Path, stream: u32) -> Result<Opening> {
    let (container, sink) = open(path, stream)?;
    let first = container.pull(&sink)?.and_then(|sample| packet(&sample, 0));
    let mut language = None;
    sink.static_pad("sink").inspect(|pad| {
        pad.sticky_events_foreach(|event| {
            if let gst::EventView::Tag(tags) = event.view() {
                language = tags
                    .tag()
                    .get::<gst::tags::LanguageCode>()
                    .map(|code| code.get().to_owned())
                    .or(language.take());
            }
            std::ops::ControlFlow::Continue(gst::EventForeachAction::Keep)
        });
    });
    Ok(Opening { packet: first.map(|(_, packet)| packet).unwrap_or_default(), language })
}

fn open(path: &Path, stream: u32) -> Result<(Container, AppSink)> {
    let sink = sample_sink(16)?;
    let container = Container::with_stream(path, stream, sink.upcast_ref(), |_| Ok(None))?;
    container.start(gst::State::Playing)?;
    Ok((container, sink))
}

/// Times count from the first frame of the picture, as all of ours do.
pub fn subtitle_packets(path: &Path, stream: u32) -> Result<Vec<(Span, Vec<u8>)>, MediaError> {
    let origin = match Video::open(path, None) {
        Err(MediaError { problem: Problem::NoVideo, .. }) => 0,
        video => video?.index().origin(),
    };
    let read = || -> Result<_> {
        let (container, sink) = open(path, stream)?;
        let mut packets = Vec::new();
        while let Some(sample) = container.pull(&sink)? {
            packets.extend(packet(&sample, origin));
        }
        Ok(packets)
    };
    read().map_err(|problem| problem.at(path))
}

fn packet(sample: &gst::Sample, origin: Nanos) -> Option<(Span, Vec<u8>)> {
    let buffer = sample.buffer()?;
    let start = stream_time(sample.segment()?.downcast_ref()?, buffer.pts())?;
    let start_ns = start.saturating_sub(origin).max(0);
    let end_ns =
        start_ns.saturating_add(buffer.duration().map_or(USUAL_LENGTH, |length| length.nseconds() as Nanos));
    Some((Span { start_ns, end_ns }, buffer.map_readable().ok()?.to_vec()))
}
