//! Notes when the packets are that go into a sound decoder. A pause in the recording has none; damage has some,
//! and no sound comes of them.

use std::sync::Arc;

use clipwright_core::time::Nanos;
use gstreamer::{self as gst, prelude::*};
use parking_lot::Mutex;

#[derive(Clone, Default)]
pub struct Feed(Arc<Mutex<Packets>>);

/// Since the last seek.
#[derive(Clone, Copy, Default)]
pub struct Packets {
    /// The last one's timestamp.
    pub latest: Option<Nanos>,
    /// From one to the next.
    pub longest_step: Nanos,
}

impl Feed {
    pub fn packets(&self) -> Packets {
        *self.0.lock()
    }

    pub fn watch(&self, decoder: &gst::Element) {
        let (Some(pad), shared) = (decoder.static_pad("sink"), self.0.clone()) else { return };
        let kinds = gst::PadProbeType::DATA_DOWNSTREAM | gst::PadProbeType::EVENT_FLUSH;
        pad.add_probe(kinds, move |_, data| {
            let mut packets = shared.lock();
            match data.event().map(|event| event.type_()) {
                Some(gst::EventType::FlushStop) => *packets = Packets::default(),
                // An edit list, which can pause for any time.
                Some(gst::EventType::Segment) if packets.latest.is_some() => {
                    packets.longest_step = Nanos::MAX
                }
                _ => {}
            }
            if let Some(time) =
                data.buffer().and_then(|buffer| buffer.pts()).map(|time| time.nseconds() as Nanos)
            {
                let step = packets.latest.replace(time).map_or(0, |before| time.saturating_sub(before));
                packets.longest_step = packets.longest_step.max(step);
            }
            gst::PadProbeReturn::Ok
        });
    }
}
