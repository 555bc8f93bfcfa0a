//! The pipeline that takes pictures and samples and writes a file.

use std::{
    fs::File,
    path::Path,
    time::{Duration, Instant},
};

use clipwright_core::{
    paths::of_any_length,
    time::{Nanos, Span},
};
use gstreamer::{self as gst, prelude::*};
use gstreamer_app::AppSrc;

use super::{
    h264::H264,
    priming,
    timing::Timing,
    track::{Block, Format},
    unwritable,
};
use crate::{
    decode::element,
    error::{Problem, Result},
    picture::yuv::Yuv,
};

/// How many pictures or blocks may wait for their encoder. This is what keeps memory flat.
const WAITING: u64 = 4;
const POLL: gst::ClockTime = gst::ClockTime::from_mseconds(2);
/// How long an encoder may take nothing before it counts as hung.
const PATIENCE: Duration = Duration::from_secs(300);
const AAC_BITS_PER_CHANNEL: u32 = 112_000;

pub struct Encoder {
    pipeline: gst::Pipeline,
    bus: gst::Bus,
    pictures: Option<AppSrc>,
    sound: Option<AppSrc>,
}

impl Encoder {
    pub fn mp4(to: &Path, codec: &H264, yuv: &Yuv, timing: &Timing, sound: Option<Format>) -> Result<Self> {
        let muxer = element("mp4mux")?;
        muxer.set_property("movie-timescale", priming::MOVIE_TIMESCALE);
        let mut encoder = Self::ending_in(&muxer, to)?;

        let info = yuv.info(timing.rate())?;
        let profile = element("capsfilter")?;
        profile.set_property("caps", gst::Caps::builder("video/x-h264").field("profile", "high").build());
        let chain = [codec.set_for(&info), profile, element("h264parse")?, endless_queue()?];
        hold_last_frame(&chain[chain.len() - 1], timing.last());
        encoder.pictures = Some(encoder.feed(&info.to_caps()?, &chain, &muxer)?);
        for pad in muxer.sink_pads() {
            pad.set_property("trak-timescale", timing.timescale());
        }

        if let Some(format) = sound {
            let aac = element("avenc_aac").map_err(|_| Problem::MissingPlugin {
                element: "AAC encoder".into(),
                package: "gstreamer1.0-libav".into(),
            })?;
            aac.set_property(
                "bitrate",
                (AAC_BITS_PER_CHANNEL.min(5 * format.rate) * format.channels as u32) as i32,
            );
            aac.set_property_from_str("aac-coder", "fast");
            priming::count_packets(&aac, format);
            encoder.sound = Some(encoder.feed(&sound_caps(format), &[aac, endless_queue()?], &muxer)?);
        }
        encoder.started()
    }

    pub fn wav(to: &Path, format: Format) -> Result<Self> {
        let (convert, depth, muxer) = (element("audioconvert")?, element("capsfilter")?, element("wavenc")?);
        // Dither would put noise into the silences.
        convert.set_property_from_str("dithering", "none");
        depth.set_property("caps", gst::Caps::builder("audio/x-raw").field("format", "S16LE").build());
        let mut encoder = Self::ending_in(&muxer, to)?;
        encoder.sound = Some(encoder.feed(&sound_caps(format), &[convert, depth], &muxer)?);
        encoder.started()
    }

    pub fn add_picture(&self, bytes: Vec<u8>, shown: Span) -> Result<()> {
        self.add(self.pictures.as_ref(), bytes, shown)
    }

    pub fn add_sound(&self, block: Block) -> Result<()> {
        self.add(self.sound.as_ref(), bytemuck::cast_slice(&block.values).to_vec(), block.span)
    }

    pub fn finish(self) -> Result<()> {
        for source in self.pictures.iter().chain(&self.sound) {
            source.end_of_stream().map_err(Problem::gstreamer)?;
        }
        let since = Instant::now();
        while !self.wait_a_little(since)? {}
        Ok(())
    }

    fn ending_in(muxer: &gst::Element, to: &Path) -> Result<Self> {
        // The system's reason says more than GStreamer's.
        File::create(to).map_err(unwritable)?;
        let sink = element("filesink")?;
        sink.set_property("location", of_any_length(to));
        let pipeline = gst::Pipeline::new();
        pipeline.add_many([muxer, &sink])?;
        muxer.link(&sink)?;
        let bus = pipeline.bus().ok_or_else(|| Problem::gstreamer("a pipeline has no bus"))?;
        Ok(Self { pipeline, bus, pictures: None, sound: None })
    }

    fn feed(&self, caps: &gst::Caps, chain: &[gst::Element], muxer: &gst::Element) -> Result<AppSrc> {
        let source = AppSrc::builder().caps(caps).format(gst::Format::Time).max_bytes(0).build();
        self.pipeline.add(&source)?;
        self.pipeline.add_many(chain)?;
        gst::Element::link_many([source.upcast_ref()].into_iter().chain(chain).chain([muxer]))?;
        Ok(source)
    }

    fn started(self) -> Result<Self> {
        self.pipeline.set_state(gst::State::Playing).map_err(Problem::gstreamer)?;
        Ok(self)
    }

    fn add(&self, source: Option<&AppSrc>, bytes: Vec<u8>, span: Span) -> Result<()> {
        let source = source.ok_or_else(|| Problem::gstreamer("the file has no such stream"))?;
        let since = Instant::now();
        while source.current_level_buffers() >= WAITING {
            self.wait_a_little(since)?;
        }
        let mut buffer = gst::Buffer::from_mut_slice(bytes);
        stamp(buffer.make_mut(), span);
        source.push_buffer(buffer).map(drop).map_err(Problem::gstreamer)
    }

    /// Whether the file is complete.
    fn wait_a_little(&self, since: Instant) -> Result<bool> {
        let message = self.bus.timed_pop_filtered(POLL, &[gst::MessageType::Eos, gst::MessageType::Error]);
        match message.as_ref().map(|message| message.view()) {
            Some(gst::MessageView::Error(failure)) => {
                let error = failure.error();
                let why = error.message().trim_end_matches('.');
                Err(if error.is::<gst::ResourceError>() { unwritable(why) } else { Problem::gstreamer(why) })
            }
            Some(_) => Ok(true),
            None if since.elapsed() > PATIENCE => Err(Problem::gstreamer("the encoder has stopped")),
            None => Ok(false),
        }
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        self.pipeline.set_state(gst::State::Null).ok();
    }
}

pub fn stamp(buffer: &mut gst::BufferRef, span: Span) {
    buffer.set_pts(time(span.start_ns));
    buffer.set_dts(time(span.start_ns));
    buffer.set_duration(time(span.end_ns - span.start_ns));
}

/// Only the last frame's own duration says when it ends, and encoders put the mean frame's in its place.
fn hold_last_frame(element: &gst::Element, shown: Span) {
    let Some(pad) = element.static_pad("src") else { return };
    pad.add_probe(gst::PadProbeType::BUFFER, move |pad, probe| {
        // x264 moves all times by a thousand hours, and says so in its segment.
        let segment = pad.sticky_event::<gst::event::Segment>(0);
        let segment = segment.as_ref().and_then(|event| event.segment().downcast_ref::<gst::ClockTime>());
        if let Some(buffer) = probe.buffer_mut()
            && segment.and_then(|segment| segment.to_running_time(buffer.pts())) >= Some(time(shown.start_ns))
        {
            buffer.make_mut().set_duration(time(shown.end_ns - shown.start_ns));
        }
        gst::PadProbeReturn::Ok
    });
}

fn time(nanos: Nanos) -> gst::ClockTime {
    gst::ClockTime::from_nseconds(nanos.max(0) as u64)
}

/// The muxer holds one stream back until the other catches up, which must never stop an encoder. Little ever
/// waits here, since the two are fed in step.
fn endless_queue() -> Result<gst::Element> {
    let queue = element("queue")?;
    for limit in ["max-size-buffers", "max-size-bytes", "max-size-time"] {
        queue.set_property_from_str(limit, "0");
    }
    Ok(queue)
}

fn sound_caps(format: Format) -> gst::Caps {
    let positions = gst::Bitmask::new((1 << format.channels) - 1);
    gst::Caps::builder("audio/x-raw")
        .field("format", if cfg!(target_endian = "little") { "F32LE" } else { "F32BE" })
        .field("layout", "interleaved")
        .field("rate", format.rate as i32)
        .field("channels", format.channels as i32)
        .field_if("channel-mask", positions, format.channels > 1)
        .build()
}
