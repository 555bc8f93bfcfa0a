//! Decodes labelled packets into pictures that carry the same labels.

use gstreamer::{self as gst, prelude::*};

use gstreamer_video::{VideoColorPrimaries, VideoColorimetry, VideoTransferFunction};

use super::{
    bitstream::vp9_colour,
    container::{field, media_type},
    lone_element::LoneElement,
    packets::Packet,
};
use crate::{
    error::{Problem, Result},
    picture::RawPicture,
};

/// How a decoder uses the processor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Threads {
    All,
    /// The least work in total, for when several decoders run side by side.
    One,
}

pub struct Decoder {
    /// None for video that is stored uncompressed.
    element: Option<LoneElement>,
    uncompressed: Option<(gst::Buffer, gst::Caps)>,
    label_kind: gst::Caps,
    /// libav's decoders report the colour that the stream declares. Others guess, so for them it is read here.
    reports_colour: bool,
    declared: Option<VideoColorimetry>,
}

impl Decoder {
    pub fn new(caps: &gst::Caps, threads: Threads) -> Result<Self> {
        let element = (media_type(caps) != "video/x-raw").then(|| choose(caps, threads)).transpose()?;
        let reports_colour = element.as_ref().is_some_and(|element| element.name().starts_with("avdec_"));
        let element = element.map(|element| LoneElement::new(element, caps)).transpose()?;
        Ok(Self {
            element,
            uncompressed: None,
            reports_colour,
            declared: None,
            label_kind: gst::Caps::new_empty_simple("timestamp/x-packet"),
        })
    }

    /// The label rides as metadata: GStreamer's decoders clip and "repair" timestamps.
    pub fn push(&mut self, packet: Packet, label: usize) {
        if !self.reports_colour && packet.is_flagged_key() {
            self.declared = declared_colour(&packet);
        }
        let Packet { mut buffer, caps, .. } = packet;
        let writable = buffer.make_mut();
        writable.set_pts(None);
        writable.set_dts(None);
        writable.unset_flags(gst::BufferFlags::DISCONT | gst::BufferFlags::DECODE_ONLY);
        let label = gst::ClockTime::from_nseconds(label as u64);
        gst::ReferenceTimestampMeta::add(writable, &self.label_kind, label, None);
        match &mut self.element {
            // A refused packet is a damaged one, which the reader notices by the missing picture.
            Some(element) => drop(element.push(buffer, &caps)),
            None => self.uncompressed = Some((buffer, caps)),
        }
    }

    pub fn take(&mut self) -> Option<(usize, RawPicture)> {
        loop {
            let (buffer, caps) = self.element.as_mut().map_or(self.uncompressed.take(), LoneElement::take)?;
            let label = buffer
                .iter_meta::<gst::ReferenceTimestampMeta>()
                .find(|meta| media_type(meta.reference()) == media_type(&self.label_kind))
                .map(|meta| meta.timestamp().nseconds() as usize);
            if let Some(label) = label {
                let declared = if self.reports_colour { colour_in(&caps) } else { self.declared };
                return Some((label, RawPicture { buffer, caps, declared }));
            }
        }
    }

    pub fn finish(&mut self) {
        self.element.iter_mut().for_each(LoneElement::finish);
    }

    pub fn reset(&mut self) {
        self.element.iter_mut().for_each(LoneElement::reset);
    }
}

/// `VideoInfo` fills in guesses where the caps declare nothing, so the caps are read directly.
fn colour_in(caps: &gst::Caps) -> Option<VideoColorimetry> {
    field::<&str>(caps, "colorimetry")?.parse().ok()
}

fn declared_colour(keyframe: &Packet) -> Option<VideoColorimetry> {
    let in_caps = colour_in(&keyframe.caps);
    let bytes = keyframe.buffer.map_readable().ok().filter(|_| media_type(&keyframe.caps) == "video/x-vp9");
    let Some((matrix, range)) = bytes.and_then(|bytes| vp9_colour(&bytes)) else { return in_caps };
    let transfer = in_caps.map_or(VideoTransferFunction::Unknown, |declared| declared.transfer());
    Some(VideoColorimetry::new(range, matrix, transfer, VideoColorPrimaries::Unknown))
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
    if element.has_property_with_type("max-threads", i32::static_type()) && threads == Threads::One {
        element.set_property("max-threads", 1);
    }
    if element.has_property_with_type("threads", u32::static_type()) && threads == Threads::All {
        element.set_property(
            "threads",
            std::thread::available_parallelism().map_or(1, |cores| cores.get().min(16) as u32),
        );
    }
    if element.has_property_with_type("max-errors", i32::static_type()) {
        element.set_property("max-errors", -1);
    }
    Ok(element)
}
