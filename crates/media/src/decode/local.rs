//! A decoder that runs in this process.

use gstreamer::{self as gst, prelude::*};

use super::{container::media_type, decoder::Threads, lone_element::LoneElement};
use crate::error::{Problem, Result};

/// A picture, with the label of the packet that it came from.
pub struct Decoded {
    pub label: usize,
    pub buffer: gst::Buffer,
    pub caps: gst::Caps,
}

pub struct LocalDecoder {
    element: LoneElement,
    label_kind: gst::Caps,
    /// libav's decoders report the colour that the stream declares. Others guess.
    pub reports_colour: bool,
}

impl LocalDecoder {
    pub fn new(caps: &gst::Caps, threads: Threads) -> Result<Self> {
        let element = choose(caps, threads)?;
        Ok(Self {
            reports_colour: element.name().starts_with("avdec_"),
            element: LoneElement::new(element, caps)?,
            label_kind: gst::Caps::new_empty_simple("timestamp/x-packet"),
        })
    }

    /// The label rides as metadata: GStreamer's decoders clip and "repair" timestamps.
    pub fn push(&mut self, mut buffer: gst::Buffer, caps: &gst::Caps, label: usize) {
        let writable = buffer.make_mut();
        writable.set_pts(None);
        writable.set_dts(None);
        writable.unset_flags(gst::BufferFlags::DISCONT | gst::BufferFlags::DECODE_ONLY);
        let label = gst::ClockTime::from_nseconds(label as u64);
        gst::ReferenceTimestampMeta::add(writable, &self.label_kind, label, None);
        // A refused packet is a damaged one, which the reader notices by the missing picture.
        self.element.push(buffer, caps);
    }

    pub fn take(&mut self) -> Option<Decoded> {
        loop {
            let (buffer, caps) = self.element.take()?;
            let label = buffer
                .iter_meta::<gst::ReferenceTimestampMeta>()
                .find(|meta| media_type(meta.reference()) == media_type(&self.label_kind))
                .map(|meta| meta.timestamp().nseconds() as usize);
            if let Some(label) = label {
                return Some(Decoded { label, buffer, caps });
            }
        }
    }

    pub fn finish(&mut self) {
        self.element.finish();
    }

    pub fn reset(&mut self) {
        self.element.reset();
    }
}

/// The decoders whose every picture has been compared with ffmpeg's come first. They are libav's, except for
/// VP9, where GStreamer's wrapper loses the frames that repeat an earlier one.
fn choose(caps: &gst::Caps, threads: Threads) -> Result<gst::Element> {
    let mut factories: Vec<_> =
        gst::ElementFactory::factories_with_type(gst::ElementFactoryType::DECODER, gst::Rank::MARGINAL)
            .into_iter()
            .filter(|factory| !factory.name().ends_with("bin") && factory.can_sink_any_caps(caps))
            .collect();
    let checked = |name: &str| name == "vp9dec" || name.starts_with("avdec_") && name != "avdec_vp9";
    factories.sort_by_key(|factory| (!checked(&factory.name()), -i32::from(factory.rank())));
    let element = factories.iter().find_map(|factory| factory.create().build().ok()).ok_or_else(|| {
        Problem::MissingDecoder(gstreamer_pbutils::pb_utils_get_codec_description(caps).into())
    })?;
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(16) as u32);
    if element.has_property_with_type("max-threads", i32::static_type()) {
        // On one thread, GStreamer's wrapper loses the keyframe of an open GOP that H.264 is started at.
        let fewest = if media_type(caps) == "video/x-h264" && threads != Threads::Isolated { 2 } else { 1 };
        // With only one for each core, the cores wait for each other's frames for a tenth of a seek.
        let most = (cores as i32 + 2).min(16);
        element.set_property("max-threads", if threads == Threads::All && cores > 1 { most } else { fewest });
    }
    if element.has_property_with_type("threads", u32::static_type()) && threads == Threads::All {
        element.set_property("threads", cores);
    }
    // By default it leaves these steps of AV1 out, and every frame then drifts further from the true one.
    if element.name().starts_with("dav1ddec") && element.has_property("inloop-filters") {
        element.set_property_from_str("inloop-filters", "deblock+cdef+restoration");
        element.set_property("apply-grain", true);
    }
    if element.has_property_with_type("max-errors", i32::static_type()) {
        element.set_property("max-errors", -1);
    }
    Ok(element)
}
