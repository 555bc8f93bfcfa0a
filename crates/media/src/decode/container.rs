//! Opens a file and splits it into streams.
//!
//! Demuxers come from a fixed table rather than from autoplugging, so a playlist posing as a video can never
//! make GStreamer fetch anything.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering},
        mpsc,
    },
    time::{Duration, Instant},
};

use clipwright_core::paths::of_any_length;
use gstreamer::{self as gst, prelude::*};
use gstreamer_app::AppSink;
use parking_lot::Mutex;

use super::element;
use crate::{
    error::{Problem, Result},
    fingerprint::open_regular,
};

/// How long a demuxer may stay silent before it counts as hung.
const PATIENCE: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(20);

/// Streams are numbered in the order of the file, as ffmpeg numbers them.
#[derive(Clone, Debug)]
pub struct Stream {
    pub number: u32,
    /// The track's id in an MP4 or MOV file.
    pub track: Option<u32>,
    pub caps: gst::Caps,
    /// Whether the file says that a player should take it, or should not.
    pub flags: gst::StreamFlags,
}

impl Stream {
    /// Not a drawing, which can refer to other files.
    pub fn is_video(&self) -> bool {
        let name = media_type(&self.caps);
        name.starts_with("video/") || (name.starts_with("image/") && !name.starts_with("image/svg"))
    }

    pub fn is_sound(&self) -> bool {
        let name = media_type(&self.caps);
        name.starts_with("audio/") || matches!(name, "application/x-id3" | "application/x-apetag")
    }
}

/// The sound that a player would take: the one flagged as the default, or else the first that is not switched off.
pub fn default_sound(streams: &[Stream]) -> Option<u32> {
    let rank = |stream: &&Stream| {
        (stream.flags.contains(gst::StreamFlags::UNSELECT), !stream.flags.contains(gst::StreamFlags::SELECT))
    };
    streams.iter().filter(|stream| stream.is_sound()).min_by_key(rank).map(|stream| stream.number)
}

pub fn media_type(caps: &gst::CapsRef) -> &str {
    caps.structure(0).map_or("", |structure| structure.name().as_str())
}

pub fn field<'a, T: gst::glib::value::FromValue<'a>>(caps: &'a gst::CapsRef, name: &str) -> Option<T> {
    caps.structure(0)?.get(name).ok()
}

fn demuxer_for(caps: &gst::CapsRef) -> Option<&'static str> {
    Some(match media_type(caps) {
        "video/quicktime" | "audio/x-m4a" | "application/x-3gp" | "video/mj2" => "qtdemux",
        "video/x-matroska" | "video/webm" | "audio/x-matroska" | "audio/webm" => "matroskademux",
        "video/mpegts" => "tsdemux",
        "video/mpeg" if field(caps, "systemstream") == Some(true) => "mpegpsdemux",
        "video/x-msvideo" => "avidemux",
        "video/x-flv" => "flvdemux",
        "video/x-ms-asf" => "asfdemux",
        "application/mxf" => "mxfdemux",
        "application/ogg" | "audio/ogg" | "video/ogg" => "oggdemux",
        _ => return None,
    })
}

enum Found {
    Stream(Stream, gst::Pad),
    NoMore,
}

/// A pipeline that reads one file. It stops when dropped.
pub struct Container {
    pub pipeline: gst::Pipeline,
    source: gst::Element,
    failure: Arc<Mutex<Option<Problem>>>,
    ended: Arc<AtomicBool>,
    is_stuck: AtomicBool,
    /// Held while the pipeline changes state. A demuxer that is plugged in meanwhile deadlocks with the change.
    changing: Arc<Mutex<()>>,
}

impl Container {
    pub fn streams(path: &Path) -> Result<Vec<Stream>> {
        let (sender, found) = mpsc::channel();
        let container = Self::build(path, move |_, news| {
            if let Found::Stream(_, pad) = &news {
                // Unlinked pads would end the demuxer before it has shown them all.
                pad.add_probe(gst::PadProbeType::BUFFER, |_, _| gst::PadProbeReturn::Drop);
            }
            sender.send(news).ok();
            Ok(())
        })?;
        container.start(gst::State::Paused)?;
        let (mut streams, started) = (Vec::new(), Instant::now());
        loop {
            match found.recv_timeout(POLL) {
                Ok(Found::Stream(stream, _)) => streams.push(stream),
                Ok(Found::NoMore) => return Ok(streams),
                // Program streams announce no end to their list.
                Err(_) if !streams.is_empty() && started.elapsed() > 25 * POLL => return Ok(streams),
                Err(_) => container.check(started)?,
            }
        }
    }

    /// Once started, the stream flows through the elements that `chain` gives for it and then into `tail`.
    pub fn with_stream(
        path: &Path,
        number: u32,
        tail: &gst::Element,
        chain: impl Fn(&Stream) -> Result<Option<gst::Element>> + Send + Sync + 'static,
    ) -> Result<Self> {
        let weak_tail = tail.downgrade();
        let container = Self::build(path, move |pipeline, news| {
            let (Found::Stream(stream, pad), Some(tail)) = (news, weak_tail.upgrade()) else { return Ok(()) };
            if stream.number != number {
                return Ok(());
            }
            let Some(middle) = chain(&stream)? else { return link(&pad, &tail) };
            pipeline.add(&middle)?;
            match middle.static_pad("src") {
                Some(source) => link(&source, &tail)?,
                None => drop(middle.connect_pad_added(move |_, source| drop(link(source, &tail)))),
            }
            link(&pad, &middle)?;
            Ok(middle.sync_state_with_parent()?)
        })?;
        container.pipeline.add(tail)?;
        Ok(container)
    }

    fn build(
        path: &Path,
        on_found: impl Fn(&gst::Pipeline, Found) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Self> {
        if open_regular(path)?.metadata()?.len() == 0 {
            return Err(Problem::Empty);
        }
        let (source, typefind) = (element("filesrc")?, element("typefind")?);
        source.set_property("location", of_any_length(path));
        let pipeline = gst::Pipeline::new();
        pipeline.add_many([&source, &typefind])?;
        source.link(&typefind)?;

        let failure = Arc::new(Mutex::new(None));
        let fail = {
            let failure = failure.clone();
            move |problem| {
                failure.lock().get_or_insert(problem);
            }
        };
        let ended = Arc::new(AtomicBool::new(false));
        if let Some(bus) = pipeline.bus() {
            let (fail, ended) = (fail.clone(), ended.clone());
            bus.set_sync_handler(move |_, message| {
                ended.fetch_or(message.type_() == gst::MessageType::Eos, Ordering::Relaxed);
                if let Some(problem) = problem_in(message) {
                    fail(problem);
                }
                gst::BusSyncReply::Drop
            });
        }
        let report = {
            let (pipeline, fail) = (pipeline.downgrade(), fail.clone());
            Arc::new(move |news| {
                if let Some(Err(problem)) = pipeline.upgrade().map(|pipeline| on_found(&pipeline, news)) {
                    fail(problem);
                }
            })
        };
        let changing = Arc::new(Mutex::new(()));
        let until_started = changing.clone();
        typefind.connect("have-type", true, move |values| {
            drop(until_started.lock());
            let (typefind, caps) = (values[0].get().ok()?, values[2].get().ok()?);
            plug_demuxer(&typefind, caps, report.clone()).unwrap_or_else(&fail);
            None
        });
        Ok(Self { pipeline, source, failure, ended, is_stuck: AtomicBool::new(false), changing })
    }

    /// The demuxer is shown these bytes at this place instead of the file's own.
    pub fn disguise(&self, at: u64, bytes: Vec<u8>) {
        let Some(pad) = self.source.static_pad("src") else { return };
        pad.add_probe(gst::PadProbeType::PULL | gst::PadProbeType::BUFFER, move |_, read| {
            let start = at.checked_sub(read.offset).and_then(|start| usize::try_from(start).ok());
            if let (Some(start), Some(buffer)) = (start, read.buffer_mut())
                && start + bytes.len() <= buffer.size()
            {
                buffer.make_mut().copy_from_slice(start, &bytes).ok();
            }
            gst::PadProbeReturn::Ok
        });
    }

    pub fn start(&self, state: gst::State) -> Result<()> {
        // A sink that fills up while it is still changing state waits holding the lock that the change needs.
        let sinks = self.pipeline.iterate_recurse().into_iter().flatten();
        let limits: Vec<_> = sinks
            .filter_map(|sink| sink.downcast::<AppSink>().ok())
            .map(|sink| (sink.max_buffers(), sink))
            .collect();
        limits.iter().for_each(|(_, sink)| sink.set_max_buffers(0));
        let started = {
            let _changing = self.changing.lock();
            self.pipeline.set_state(state)
        };
        let since = Instant::now();
        // With a decoder in the pipeline, another thread finishes the change.
        while !limits.is_empty()
            && self.pipeline.state(gst::ClockTime::try_from(POLL).ok()).0
                == Ok(gst::StateChangeSuccess::Async)
            && self.check(since).is_ok()
        {}
        limits.iter().for_each(|(limit, sink)| sink.set_max_buffers(*limit));
        match started {
            Ok(_) => Ok(()),
            Err(error) => Err(self.failure().unwrap_or_else(|| Problem::damaged(error))),
        }
    }

    /// The next sample, or none at the end of the stream.
    pub fn pull(&self, sink: &AppSink) -> Result<Option<gst::Sample>> {
        let started = Instant::now();
        loop {
            if let Some(sample) = sink.try_pull_sample(gst::ClockTime::try_from(POLL).ok()) {
                return Ok(Some(sample));
            }
            self.check(started)?;
            if sink.is_eos() {
                return Ok(None);
            }
        }
    }

    pub fn failure(&self) -> Option<Problem> {
        self.failure.lock().clone()
    }

    pub fn has_ended(&self) -> bool {
        self.ended.load(Ordering::Relaxed) || self.failure.lock().is_some()
    }

    /// Before a seek, which starts the stream afresh.
    pub fn forget_ending(&self) {
        self.ended.store(false, Ordering::Relaxed);
        *self.failure.lock() = None;
    }

    pub fn check(&self, waiting_since: Instant) -> Result<()> {
        match self.failure() {
            Some(problem) => Err(problem),
            None if waiting_since.elapsed() > PATIENCE => {
                self.is_stuck.store(true, Ordering::Relaxed);
                Err(Problem::TimedOut(PATIENCE.as_secs()))
            }
            None => Ok(()),
        }
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        // Stopping waits for the decoder, and one that hangs would take this thread with it.
        if *self.is_stuck.get_mut() {
            let pipeline = self.pipeline.clone();
            std::thread::spawn(move || pipeline.set_state(gst::State::Null).ok());
        } else {
            self.pipeline.set_state(gst::State::Null).ok();
        }
    }
}

/// A sink that hands over samples as fast as they are taken.
pub fn sample_sink(queue: u32) -> Result<AppSink> {
    let sink: AppSink = element("appsink")?.downcast().map_err(|_| Problem::gstreamer("odd appsink"))?;
    sink.set_max_buffers(queue);
    for property in ["sync", "async", "enable-last-sample", "wait-on-eos"] {
        sink.set_property(property, false);
    }
    Ok(sink)
}

fn plug_demuxer(
    typefind: &gst::Element,
    caps: gst::Caps,
    report: Arc<impl Fn(Found) + Send + Sync + 'static>,
) -> Result<()> {
    let (Some(pad), Some(pipeline)) =
        (typefind.static_pad("src"), typefind.parent().and_downcast::<gst::Bin>())
    else {
        return Ok(());
    };
    let Some(name) = demuxer_for(&caps) else {
        report(Found::Stream(Stream { number: 0, track: None, caps, flags: gst::StreamFlags::empty() }, pad));
        report(Found::NoMore);
        return Ok(());
    };
    let demuxer = element(name)?;
    let (count, report_end) = (AtomicU32::new(0), report.clone());
    demuxer.connect_pad_added(move |_, pad| {
        let caps = pad.current_caps().unwrap_or_else(|| pad.query_caps(None));
        let id = pad.stream_id().filter(|_| name == "qtdemux");
        let track = id.and_then(|id| id.rsplit('/').next()?.parse().ok());
        let start = pad.sticky_event::<gst::event::StreamStart>(0);
        let flags = start.map_or(gst::StreamFlags::empty(), |start| start.stream_flags());
        report(Found::Stream(
            Stream { number: count.fetch_add(1, Ordering::Relaxed), track, caps, flags },
            pad.clone(),
        ));
    });
    demuxer.connect_no_more_pads(move |_| report_end(Found::NoMore));
    pipeline.add(&demuxer)?;
    link(&pad, &demuxer)?;
    Ok(demuxer.sync_state_with_parent()?)
}

fn link(pad: &gst::Pad, to: &gst::Element) -> Result<()> {
    let sink = to.static_pad("sink").ok_or_else(|| Problem::gstreamer("an element has no input"))?;
    pad.link_full(&sink, gst::PadLinkCheck::empty()).map(drop).map_err(Problem::gstreamer)
}

fn problem_in(message: &gst::Message) -> Option<Problem> {
    if let Ok(missing) = gstreamer_pbutils::MissingPluginMessage::parse(message) {
        let by_decoder = message.src().is_some_and(|source| source.name().starts_with("decodebin"));
        return by_decoder.then(|| Problem::MissingDecoder(missing.description().into()));
    }
    let gst::MessageView::Error(error) = message.view() else { return None };
    let error = error.error();
    Some(if error.matches(gst::StreamError::TypeNotFound) {
        Problem::NotMedia
    } else if error.is::<gst::ResourceError>() {
        Problem::Unreadable(error.message().trim_end_matches('.').to_owned())
    } else {
        Problem::damaged(error.message())
    })
}
