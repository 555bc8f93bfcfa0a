//! Decodes labelled packets into pictures that carry the same labels.

use gstreamer::{self as gst, prelude::*};

use super::{container::media_type, driven::Driven, packets::Packet};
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
    element: Option<Driven>,
    uncompressed: Option<(gst::Buffer, gst::Caps)>,
    label_kind: gst::Caps,
}

impl Decoder {
    pub fn new(caps: &gst::Caps, threads: Threads) -> Result<Self> {
        let element = match media_type(caps) {
            "video/x-raw" => None,
            _ => Some(Driven::new(choose(caps, threads)?, caps)?),
        };
        Ok(Self {
            element,
            uncompressed: None,
            label_kind: gst::Caps::new_empty_simple("timestamp/x-packet"),
        })
    }

    /// The label rides as metadata: GStreamer's decoders clip and "repair" timestamps.
    pub fn push(&mut self, packet: Packet, label: usize) {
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
            let (buffer, caps) = self.element.as_mut().map_or(self.uncompressed.take(), Driven::take)?;
            let label = buffer
                .iter_meta::<gst::ReferenceTimestampMeta>()
                .find(|meta| media_type(meta.reference()) == media_type(&self.label_kind))
                .map(|meta| meta.timestamp().nseconds() as usize);
            if let Some(label) = label {
                return Some((label, RawPicture { buffer, caps }));
            }
        }
    }

    pub fn finish(&mut self) {
        self.element.iter_mut().for_each(Driven::finish);
    }

    pub fn reset(&mut self) {
        self.element.iter_mut().for_each(Driven::reset);
    }
}

/// libav's decoders come first: they are the ones whose every picture has been compared with ffmpeg's.
fn choose(caps: &gst::Caps, threads: Threads) -> Result<gst::Element> {
    let mut factories: Vec<_> =
        gst::ElementFactory::factories_with_type(gst::ElementFactoryType::DECODER, gst::Rank::MARGINAL)
            .into_iter()
            .filter(|factory| !factory.name().ends_with("bin") && factory.can_sink_any_caps(caps))
            .collect();
    factories.sort_by_key(|factory| (!factory.name().starts_with("avdec_"), -i32::from(factory.rank())));
    let element = factories.iter().find_map(|factory| factory.create().build().ok()).ok_or_else(|| {
        Problem::MissingDecoder(gstreamer_pbutils::pb_utils_get_codec_description(caps).into())
    })?;
    if element.has_property_with_type("max-threads", i32::static_type()) && threads == Threads::One {
        element.set_property("max-threads", 1);
    }
    if element.has_property_with_type("max-errors", i32::static_type()) {
        element.set_property("max-errors", -1);
    }
    Ok(element)
}
