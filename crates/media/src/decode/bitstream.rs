//! The few things that a packet's headers tell without decoding it.

use gstreamer as gst;
use gstreamer_video::{VideoColorMatrix, VideoColorRange};

use super::container::{field, media_type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// With the size of a unit's length prefix, or none where start codes part the units.
    H264(Option<usize>),
    Hevc(Option<usize>),
    Mpeg2,
    Vp8,
    Vp9,
    Other,
}

impl Codec {
    pub fn of(caps: &gst::CapsRef) -> Self {
        let prefix = |at: usize| {
            field::<&str>(caps, "stream-format").filter(|&format| format != "byte-stream")?;
            let setup = field::<gst::Buffer>(caps, "codec_data")?;
            let byte = *setup.map_readable().ok()?.get(at)?;
            Some(usize::from(byte & 3) + 1)
        };
        match media_type(caps) {
            "video/x-h264" => Self::H264(prefix(4)),
            "video/x-h265" => Self::Hevc(prefix(21)),
            "video/mpeg" if matches!(field(caps, "mpegversion"), Some(1 | 2)) => Self::Mpeg2,
            "video/x-vp8" => Self::Vp8,
            "video/x-vp9" => Self::Vp9,
            _ => Self::Other,
        }
    }

    /// False for VP8's and VP9's alternate reference frames, which are packets that show nothing.
    pub fn is_shown(self, packet: &[u8]) -> bool {
        match (self, packet) {
            (Self::Vp8, [tag, ..]) => tag & 0x10 != 0,
            (Self::Vp9, [header, .., last]) => {
                // The header goes on: shows an earlier frame, is no keyframe, is shown. Profile 3 pads it by a bit.
                let flags = if header & 0x30 == 0x30 { header << 1 } else { *header };
                let bundles_several = last & 0xe0 == 0xc0 && {
                    let index = 2 + usize::from((last & 7) + 1) * usize::from((last >> 3 & 3) + 1);
                    packet.len().checked_sub(index).is_some_and(|start| packet[start] == *last)
                };
                bundles_several || flags & 0b1010 != 0
            }
            _ => true,
        }
    }

    /// Whether decoding can start here. Parsers flag every intra picture as a keyframe, though later
    /// pictures may refer across it.
    pub fn is_entry(self, packet: &[u8], flagged_key: bool) -> bool {
        match self {
            Self::H264(prefix) => {
                let opens = |unit: &[u8]| match unit[0] & 0x1f {
                    5 | 7 => true,
                    6 => unit.get(1) == Some(&6),
                    _ => false,
                };
                // The "keyframes" of intra refresh are P-pictures, which are whole only many frames later.
                let intra = |slice: &[u8]| {
                    slice[0] & 0x1f == 5
                        || slice.get(1).is_some_and(|&bits| bits >> 4 == 0b1011 || bits == 0x88)
                };
                flagged_key
                    && h264_slice(packet, prefix).is_some_and(intra)
                    && (prefix.is_some() || units(packet, None).any(opens))
            }
            Self::Hevc(prefix) => {
                flagged_key && hevc_slice(packet, prefix).is_some_and(|(kind, _)| (16..=23).contains(&kind))
            }
            Self::Mpeg2 => mpeg2_picture_type(packet) == Some(1),
            Self::Vp8 => packet.first().is_some_and(|tag| tag & 1 == 0),
            _ => flagged_key,
        }
    }

    /// The temporal layer of a picture that nothing in its own layer refers to. In the stream's top layer,
    /// such a picture need not be decoded on the way to a later one.
    pub fn unreferenced_in_layer(self, packet: &[u8]) -> Option<u8> {
        match self {
            Self::H264(prefix) => h264_slice(packet, prefix).filter(|unit| unit[0] & 0x60 == 0).map(|_| 0),
            Self::Hevc(prefix) => hevc_slice(packet, prefix)
                .filter(|(kind, _)| *kind < 16 && kind % 2 == 0)
                .map(|slice| slice.1),
            Self::Mpeg2 => self.is_bidirectional(packet).then_some(0),
            _ => None,
        }
    }

    pub fn layer(self, packet: &[u8]) -> u8 {
        match self {
            Self::Hevc(prefix) => hevc_slice(packet, prefix).map_or(0, |slice| slice.1),
            _ => 0,
        }
    }

    /// Whether this is a B-picture, which is a sign that the stream is stored out of order.
    pub fn is_bidirectional(self, packet: &[u8]) -> bool {
        match self {
            // A picture's first slice starts with the bit 1, then its type as an Exp-Golomb code: 1 or 6.
            Self::H264(prefix) => h264_slice(packet, prefix)
                .and_then(|unit| unit.get(1))
                .is_some_and(|bits| bits >> 4 == 0b1010 || bits >> 2 == 0b10_0111),
            Self::Hevc(_) => self.unreferenced_in_layer(packet).is_some(),
            Self::Mpeg2 => mpeg2_picture_type(packet) == Some(3),
            _ => false,
        }
    }
}

/// The matrix and range that a VP9 keyframe declares.
pub fn vp9_colour(packet: &[u8]) -> Option<(VideoColorMatrix, VideoColorRange)> {
    let bits = u64::from_be_bytes(*packet.first_chunk()?);
    let profile = (bits >> 61 & 1) | (bits >> 59 & 2);
    let bits = bits << (4 + u32::from(profile == 3));
    let is_key = bits >> 62 == 0 && bits >> 36 & 0xff_ffff == 0x49_8342;
    let bits = bits << (28 + u32::from(profile >= 2));
    let matrix = match bits >> 61 {
        2 => VideoColorMatrix::Bt709,
        4 => VideoColorMatrix::Smpte240m,
        5 => VideoColorMatrix::Bt2020,
        _ => VideoColorMatrix::Bt601,
    };
    is_key.then_some((
        matrix,
        if bits >> 60 & 1 == 1 { VideoColorRange::Range0_255 } else { VideoColorRange::Range16_235 },
    ))
}

/// 1 for I, 2 for P, 3 for B.
fn mpeg2_picture_type(packet: &[u8]) -> Option<u8> {
    Some(units(packet, None).find(|unit| unit[0] == 0)?.get(2)? >> 3 & 7)
}

fn h264_slice(packet: &[u8], prefix: Option<usize>) -> Option<&[u8]> {
    units(packet, prefix).find(|unit| (1..=5).contains(&(unit[0] & 0x1f)))
}

/// The first slice's type and temporal layer.
fn hevc_slice(packet: &[u8], prefix: Option<usize>) -> Option<(u8, u8)> {
    let unit = units(packet, prefix).find(|unit| unit[0] >> 1 & 0x3f < 32)?;
    Some((unit[0] >> 1 & 0x3f, (unit.get(1)? & 7).saturating_sub(1)))
}

/// Each unit from its first byte to the end of the packet; never empty.
pub fn units(packet: &[u8], prefix: Option<usize>) -> impl Iterator<Item = &[u8]> {
    let mut rest = packet;
    std::iter::from_fn(move || {
        let unit = match prefix {
            Some(size) => {
                let (length, unit) = rest.split_at_checked(size)?;
                let length = length.iter().fold(0, |length, &byte| length << 8 | usize::from(byte));
                rest = unit.get(length..).unwrap_or_default();
                unit
            }
            None => {
                rest = &rest[rest.windows(3).position(|code| code == [0, 0, 1])? + 3..];
                rest
            }
        };
        (!unit.is_empty()).then_some(unit)
    })
}

#[cfg(test)]
mod tests {
    use clipwright_testing::seeded;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_h264_picture_is_disposable_by_its_slice_not_by_what_precedes_it() {
        let note = [0, 0, 0, 2, 0x06, 0x05];
        let packet = |header: u8| [&note[..], &[0, 0, 0, 2, header, 0x9e]].concat();
        assert_eq!(Codec::H264(Some(4)).unreferenced_in_layer(&packet(0x01)), Some(0));
        assert_eq!(Codec::H264(Some(4)).unreferenced_in_layer(&packet(0x41)), None);
        assert!(Codec::H264(Some(4)).is_bidirectional(&packet(0x01)));
    }

    #[test]
    fn a_plain_intra_picture_is_no_entry() {
        assert!(!Codec::H264(None).is_entry(&[0, 0, 1, 0x41, 0x88], true));
        assert!(Codec::H264(None).is_entry(&[0, 0, 1, 0x06, 0x06, 0, 0, 1, 0x41, 0x88], true));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_bytes_get_answers_that_agree(
            packet in prop::collection::vec(prop_oneof![Just(0u8), Just(1), any::<u8>()], 0..24),
            prefix in prop::option::of(1..=4usize),
        ) {
            for codec in [Codec::H264(prefix), Codec::Hevc(prefix), Codec::Mpeg2] {
                codec.is_bidirectional(&packet);
                prop_assert!(codec.unreferenced_in_layer(&packet).is_none_or(|l| l == codec.layer(&packet)));
                prop_assert!(!(codec.is_entry(&packet, true) && codec == Codec::Mpeg2 && codec.is_bidirectional(&packet)));
            }
        }
    }
}
