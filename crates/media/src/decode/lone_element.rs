//! One GStreamer element outside any pipeline, driven by the calling thread.

use std::sync::mpsc;

use gstreamer::{self as gst, prelude::*};

use crate::error::{Problem, Result};

pub struct LoneElement {
    element: gst::Element,
    input: gst::Pad,
    /// Held only so that the link stays.
    _output: gst::Pad,
    made: mpsc::Receiver<(gst::Buffer, gst::Caps)>,
    caps: gst::Caps,
}

impl LoneElement {
    pub fn new(element: gst::Element, caps: &gst::Caps) -> Result<Self> {
        let (sender, made) = mpsc::channel();
        let input = gst::Pad::builder(gst::PadDirection::Src)
            .event_function(|_, _, _| true)
            .query_function(|_, _, _| false)
            .build();
        let output = gst::Pad::builder(gst::PadDirection::Sink)
            .chain_function(move |pad, _, buffer| {
                let caps = pad.current_caps().ok_or(gst::FlowError::NotNegotiated)?;
                sender.send((buffer, caps)).map_err(|_| gst::FlowError::Flushing)?;
                Ok(gst::FlowSuccess::Ok)
            })
            .event_function(|_, _, _| true)
            .query_function(|_, _, query| answer(query))
            .build();
        let pads = element.static_pad("sink").zip(element.static_pad("src"));
        let (sink, source) = pads.ok_or_else(|| Problem::gstreamer("an element has no pads"))?;
        input.link_full(&sink, gst::PadLinkCheck::empty()).map_err(Problem::gstreamer)?;
        source.link_full(&output, gst::PadLinkCheck::empty()).map_err(Problem::gstreamer)?;
        output.set_active(true)?;
        input.set_active(true)?;
        let driven = Self { element, input, _output: output, made, caps: caps.clone() };
        driven.element.set_state(gst::State::Playing).map_err(Problem::gstreamer)?;
        driven.begin();
        Ok(driven)
    }

    /// False if the element refused the buffer.
    pub fn push(&mut self, buffer: gst::Buffer, caps: &gst::Caps) -> bool {
        if caps.as_ptr() != self.caps.as_ptr() {
            if *caps != self.caps {
                self.input.push_event(caps_event(caps));
            }
            self.caps = caps.clone();
        }
        self.input.push(buffer).is_ok()
    }

    pub fn take(&mut self) -> Option<(gst::Buffer, gst::Caps)> {
        self.made.try_recv().ok()
    }

    /// Makes the element give up what it holds back. It takes nothing more until it is reset.
    pub fn finish(&mut self) {
        self.input.push_event(gst::event::Eos::new());
    }

    pub fn reset(&mut self) {
        self.input.push_event(gst::event::FlushStart::new());
        self.input.push_event(gst::event::FlushStop::new(true));
        while self.take().is_some() {}
        self.input.push_event(open_segment());
    }

    fn begin(&self) {
        self.input.push_event(gst::event::StreamStart::new("driven"));
        self.input.push_event(caps_event(&self.caps));
        self.input.push_event(open_segment());
    }
}

impl Drop for LoneElement {
    fn drop(&mut self) {
        self.element.set_state(gst::State::Null).ok();
    }
}

/// Containers call video progressive when they don't know, and decoders take their word over the stream's.
fn caps_event(caps: &gst::Caps) -> gst::Event {
    let mut caps = caps.clone();
    for structure in caps.make_mut().iter_mut() {
        structure.remove_field("interlace-mode");
    }
    gst::event::Caps::new(&caps)
}

fn open_segment() -> gst::Event {
    gst::event::Segment::new(&gst::FormattedSegment::<gst::ClockTime>::new())
}

fn answer(query: &mut gst::QueryRef) -> bool {
    let in_memory =
        || gst::Caps::builder_full().structure(raw("video/x-raw")).structure(raw("image/jpeg")).build();
    match query.view_mut() {
        gst::QueryViewMut::Caps(query) => {
            let caps = match query.filter() {
                Some(filter) => filter.intersect_with_mode(&in_memory(), gst::CapsIntersectMode::First),
                None => in_memory(),
            };
            query.set_result(&caps);
        }
        gst::QueryViewMut::AcceptCaps(query) => query.set_result(true),
        // Given a pool, and leave to pad its rows, a decoder hands over its own buffers instead of copies.
        gst::QueryViewMut::Allocation(query) => {
            query.add_allocation_meta::<gstreamer_video::VideoMeta>(None);
            let info = query.get().0.and_then(|caps| gstreamer_video::VideoInfo::from_caps(caps).ok());
            if let Some(info) = info.filter(|info| info.size() > 0) {
                query.add_allocation_pool(
                    Some(&gstreamer_video::VideoBufferPool::new()),
                    info.size() as u32,
                    0,
                    0,
                );
            }
        }
        _ => return false,
    }
    true
}

fn raw(name: &str) -> gst::Structure {
    gst::Structure::new_empty(name)
}
