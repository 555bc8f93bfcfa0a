//! Decodes labelled packets into pictures that carry the same labels.

use gstreamer as gst;
use gstreamer_video::{VideoColorPrimaries, VideoColorimetry, VideoTransferFunction};
use serde::{Deserialize, Serialize};

#[cfg(target_os = "linux")]
use super::hosted::HostedDecoder;
use super::{
    bitstream::vp9_colour,
    container::{field, media_type},
    local::{Decoded, LocalDecoder},
    packets::Packet,
};
use crate::{error::Result, picture::RawPicture};

/// How a decoder uses the processor.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Threads {
    All,
    /// The least work in total, for when several decoders run side by side.
    One,
    /// One, in a process that no other decoder shares. A crash is then the fault of the packet at hand.
    Isolated,
}

/// The decoder's process has ended, or has hung and been ended.
#[derive(Clone)]
pub struct Crash {
    pub how: String,
    /// Known only of an isolated decoder.
    pub packet: Option<usize>,
}

enum Engine {
    Uncompressed(Option<Decoded>),
    Local(LocalDecoder),
    #[cfg(target_os = "linux")]
    Hosted(Box<HostedDecoder>),
}

pub struct Decoder {
    engine: Engine,
    pub threads: Threads,
    /// Where the decoder would only guess the colour, it is read here.
    reports_colour: bool,
    declared: Option<VideoColorimetry>,
}

impl Decoder {
    pub fn new(caps: &gst::Caps, threads: Threads) -> Result<Self> {
        let (reports_colour, engine) = match media_type(caps) {
            "video/x-raw" => (false, Engine::Uncompressed(None)),
            #[cfg(target_os = "linux")]
            _ if crate::worker::can_be_started() => {
                let hosted = HostedDecoder::new(caps, threads)?;
                (hosted.reports_colour, Engine::Hosted(Box::new(hosted)))
            }
            _ => {
                let local = LocalDecoder::new(caps, threads)?;
                (local.reports_colour, Engine::Local(local))
            }
        };
        Ok(Self { engine, threads, reports_colour, declared: None })
    }

    pub fn push(&mut self, packet: Packet, label: usize) {
        if !self.reports_colour && packet.is_flagged_key() {
            self.declared = declared_colour(&packet);
        }
        let Packet { buffer, caps, .. } = packet;
        match &mut self.engine {
            Engine::Uncompressed(held) => *held = Some(Decoded { label, buffer, caps }),
            Engine::Local(local) => local.push(buffer, &caps, label),
            #[cfg(target_os = "linux")]
            Engine::Hosted(hosted) => hosted.push(&buffer, &caps, label),
        }
    }

    pub fn take(&mut self) -> Option<(usize, RawPicture)> {
        let Decoded { label, buffer, caps } = match &mut self.engine {
            Engine::Uncompressed(held) => held.take(),
            Engine::Local(local) => local.take(),
            #[cfg(target_os = "linux")]
            Engine::Hosted(hosted) => hosted.take(),
        }?;
        let declared = if self.reports_colour { colour_in(&caps) } else { self.declared };
        Some((label, RawPicture { buffer, caps, declared }))
    }

    pub fn finish(&mut self) {
        match &mut self.engine {
            Engine::Uncompressed(_) => {}
            Engine::Local(local) => local.finish(),
            #[cfg(target_os = "linux")]
            Engine::Hosted(hosted) => hosted.finish(),
        }
    }

    pub fn reset(&mut self) {
        match &mut self.engine {
            Engine::Uncompressed(_) => {}
            Engine::Local(local) => local.reset(),
            #[cfg(target_os = "linux")]
            Engine::Hosted(hosted) => hosted.reset(),
        }
    }

    /// Once there is one, the decoder is of no more use.
    pub fn crash(&self) -> Option<Crash> {
        match &self.engine {
            #[cfg(target_os = "linux")]
            Engine::Hosted(hosted) => hosted.crash.clone(),
            _ => None,
        }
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
