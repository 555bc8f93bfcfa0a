//! Reads sound as samples, each at its true place on the picture's clock.

use clipwright_core::time::Nanos;
use gstreamer::{self as gst, prelude::*};
use gstreamer_app::AppSink;

use super::{Feed, Sound};
use crate::{
    decode::{
        container::{Container, field, sample_sink},
        element,
        packets::stream_time,
    },
    error::Result,
};

/// Containers round timestamps, so samples are counted, and a timestamp is believed only when it differs by
/// more than this: at a real gap, or where the sound's clock has drifted from the picture's.
const JITTER: Nanos = 5_000_000;
/// No packet holds more sound than this.
const LONGEST_PACKET: Nanos = 500_000_000;

pub struct Samples {
    pub start: Nanos,
    pub rate: u32,
    pub channels: usize,
    /// Interleaved, from -1 to 1.
    pub values: Vec<f32>,
}

impl Samples {
    pub fn end(&self) -> Nanos {
        self.start + nanos((self.values.len() / self.channels) as u64, self.rate)
    }
}

pub struct SampleReader {
    container: Container,
    sink: AppSink,
    origin: Nanos,
    /// The last timestamp believed, the rate since, and how many samples have come since.
    anchor: (Nanos, u32, u64),
    feed: Feed,
    /// The timestamp of the last samples, on the feed's clock.
    latest: Option<Nanos>,
}

impl SampleReader {
    pub(crate) fn open(sound: &Sound) -> Result<Self> {
        Self::open_at_rate(sound, None)
    }

    /// With no `rate`, at the stream's own.
    pub(crate) fn open_at_rate(sound: &Sound, rate: Option<u32>) -> Result<Self> {
        let sink = sample_sink(64)?;
        let format = if cfg!(target_endian = "little") { "F32LE" } else { "F32BE" };
        let caps = gst::Caps::builder("audio/x-raw").field("format", format).field("layout", "interleaved");
        sink.set_caps(Some(&caps.field_if_some("rate", rate.map(|rate| rate as i32)).build()));
        let (convert, resample) = (element("audioconvert")?, element("audioresample")?);
        let feed = Feed::default();
        let container = sound.decode_into(&[&convert, &resample, sink.upcast_ref()], feed.clone())?;
        container.start(gst::State::Playing)?;
        Ok(Self { container, sink, origin: sound.origin, anchor: (0, 0, 0), feed, latest: None })
    }

    pub(crate) fn read(&mut self) -> Result<Option<Samples>> {
        let Some(sample) = self.container.pull(&self.sink)? else { return Ok(None) };
        let (Some(buffer), Some(caps)) = (sample.buffer(), sample.caps()) else { return Ok(None) };
        let number = |name| field::<i32>(caps, name).unwrap_or(1).max(1);
        let (rate, channels) = (number("rate") as u32, number("channels") as usize);
        let values: Vec<f32> =
            buffer.map_readable()?.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes)).collect();

        self.latest = buffer.pts().map(|time| time.nseconds() as Nanos);
        let (since, old_rate, count) = self.anchor;
        let counted = since + nanos(count, old_rate.max(1));
        let segment = sample.segment().and_then(|segment| segment.downcast_ref());
        let stamped = segment.and_then(|segment| stream_time(segment, buffer.pts())).unwrap_or(counted);
        if rate != old_rate || (stamped - counted).abs() > JITTER {
            self.anchor = (stamped, rate, 0);
        }
        let start = self.anchor.0 + nanos(self.anchor.2, rate) - self.origin;
        self.anchor.2 += (values.len() / channels) as u64;
        Ok(Some(Samples { start, rate, channels, values }))
    }

    /// Whether there were packets throughout a gap of this length in the samples.
    pub(crate) fn has_lost(&self, gap: Nanos) -> bool {
        self.feed.packets().longest_step < gap - JITTER
    }

    /// Whether the packets went on after the last samples.
    pub(crate) fn has_lost_its_end(&self) -> bool {
        self.feed.packets().latest.is_some_and(|fed| fed - self.latest.unwrap_or(0) > LONGEST_PACKET)
    }

    /// Known after a first read. In other formats the length, and times after a jump, are only estimates.
    pub(crate) fn has_exact_times(&self) -> bool {
        let mut elements = self.container.pipeline.iterate_recurse().into_iter().flatten();
        let exact = ["qtdemux", "matroskademux", "wavparse", "flacparse"];
        elements.any(|element| element.factory().is_some_and(|made| exact.contains(&made.name().as_str())))
    }

    /// Jumps to about `time`, after a first read, if the format allows.
    pub(crate) fn skip_to(&mut self, time: Nanos) -> bool {
        if !self.has_exact_times() {
            return false;
        }
        self.container.forget_ending();
        self.anchor = (0, 0, 0);
        let time = gst::ClockTime::from_nseconds(time.saturating_add(self.origin).max(0) as u64);
        self.sink.seek_simple(gst::SeekFlags::FLUSH | gst::SeekFlags::ACCURATE, time).is_ok()
    }

    pub(crate) fn duration(&self) -> Option<Nanos> {
        let duration = self.sink.query_duration::<gst::ClockTime>()?;
        Some(duration.nseconds() as Nanos).filter(|&duration| duration > 0)
    }
}

fn nanos(samples: u64, rate: u32) -> Nanos {
    (u128::from(samples) * 1_000_000_000 / u128::from(rate)) as Nanos
}
