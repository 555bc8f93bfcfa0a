//! Chooses an H.264 encoder and sets it to a constant, high quality, with no frame ever skipped.

use gstreamer::{self as gst, prelude::*};
use gstreamer_video::VideoInfo;

use crate::{
    decode::element,
    error::{Problem, Result},
    picture::Size,
};

/// Where losses are hard to see in a paused frame.
const QUANTISER: u32 = 18;
const SECONDS_BETWEEN_KEYFRAMES: f64 = 2.0;

pub enum H264 {
    /// Smaller files for the same quality, but from a package that not everyone has.
    X264(gst::Element),
    Open(gst::Element),
}

impl H264 {
    pub fn best() -> Result<Self> {
        let found = element("x264enc").map(Self::X264).or_else(|_| element("openh264enc").map(Self::Open));
        found.map_err(|_| Problem::MissingPlugin {
            element: "H.264 encoder".into(),
            package: "gstreamer1.0-plugins-bad or gstreamer1.0-plugins-ugly".into(),
        })
    }

    /// `size`, or less if the encoder can't take it.
    pub fn largest_for(&self, size: Size) -> Size {
        let (long, short) = match self {
            Self::X264(_) => (8192, 4352),
            Self::Open(_) => (4096, 2304),
        };
        let blocks = |width: u32, height: u32| width.div_ceil(16) * height.div_ceil(16);
        if size.width.max(size.height) <= long && blocks(size.width, size.height) <= blocks(long, short) {
            return size;
        }
        let (width, height) = if size.width >= size.height { (long, short) } else { (short, long) };
        size.fit(Size { width, height })
    }

    pub fn set_for(&self, info: &VideoInfo) -> gst::Element {
        let rate = f64::from(info.fps().numer()) / f64::from(info.fps().denom());
        let group = (rate * SECONDS_BETWEEN_KEYFRAMES).ceil() as u32;
        match self {
            Self::X264(encoder) => {
                encoder.set_property_from_str("speed-preset", "veryfast");
                encoder.set_property_from_str("pass", "qual");
                encoder.set_property("quantizer", QUANTISER);
                // Otherwise its default bitrate of 2 Mbit/s caps the quality.
                encoder.set_property("vbv-buf-capacity", 0_u32);
                encoder.set_property("key-int-max", group);
                // Frames stay in order, so no tool needs an edit list to find the first.
                encoder.set_property("option-string", "bframes=0");
                encoder.clone()
            }
            Self::Open(encoder) => {
                // It has no mode for constant quality, but its rate control can be left no choice.
                encoder.set_property("qp-min", QUANTISER);
                encoder.set_property("qp-max", QUANTISER);
                let bitrate = f64::from(info.width() * info.height()) * rate / 4.0;
                encoder.set_property("bitrate", bitrate.clamp(1e6, 1e8) as u32);
                encoder.set_property("gop-size", group);
                // Background detection would freeze faint movement.
                for guess in ["enable-frame-skip", "background-detection", "adaptive-quantization"] {
                    encoder.set_property(guess, false);
                }
                end_without_draining(encoder);
                encoder.clone()
            }
        }
    }
}

/// OpenH264 holds no frames back, and prints an error when it is asked for them, so the end goes around it.
fn end_without_draining(encoder: &gst::Element) {
    let Some((input, output)) = encoder.static_pad("sink").zip(encoder.static_pad("src")) else { return };
    input.add_probe(gst::PadProbeType::EVENT_DOWNSTREAM, move |_, probe| match probe.event() {
        Some(event) if event.type_() == gst::EventType::Eos => {
            output.push_event(event.clone());
            gst::PadProbeReturn::Handled
        }
        _ => gst::PadProbeReturn::Ok,
    });
}
