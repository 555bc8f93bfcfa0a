//! H.264 may store the two fields of a frame as two pictures, each in a packet of its own. Here they become one.
//!
//! The names in brackets are those of the standard, ITU-T H.264, section 7.3.

use std::collections::HashMap;

use gstreamer as gst;

use super::{
    bitstream::{Codec, units},
    container::field,
    packets::Packet,
};
use crate::error::Result;

#[derive(Default)]
pub struct FieldJoiner {
    headers: Headers,
    /// Read in the hope of a second field, which it was not.
    held: Option<(Packet, Option<Field>)>,
}

impl FieldJoiner {
    pub fn next_frame(&mut self, mut read: impl FnMut() -> Result<Option<Packet>>) -> Result<Option<Packet>> {
        let mut read = || Result::<_>::Ok(read()?.map(|packet| (self.headers.lone_field(&packet), packet)));
        let next = match self.held.take() {
            Some((packet, field)) => Some((field, packet)),
            None => read()?,
        };
        let Some((field, mut packet)) = next else { return Ok(None) };
        // A failure to read on will come again at the next call.
        let Some((first, Ok(Some((second, follower))))) = field.map(|first| (first, read())) else {
            return Ok(Some(packet));
        };
        if second.is_some_and(|second| second.completes(first)) {
            let duration = duration_of(&packet, &follower);
            packet.buffer.append(follower.buffer);
            packet.buffer.make_mut().set_duration(duration);
        } else {
            self.held = Some((follower, second));
        }
        Ok(Some(packet))
    }

    /// Before a seek.
    pub fn forget_place(&mut self) {
        self.held = None;
    }
}

/// Some containers give each field the length of a frame, which the fields' own times then belie.
fn duration_of(first: &Packet, second: &Packet) -> Option<gst::ClockTime> {
    let (one, other) = (first.buffer.duration()?, second.buffer.duration()?);
    let apart = second.shown_at.zip(first.shown_at).map_or(0, |(second, first)| second - first);
    let is_a_frames = (one.nseconds() as f64 / apart as f64).round() == 2.0;
    Some(if is_a_frames { one } else { one + other })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Field {
    frame_number: u32,
    is_bottom: bool,
    is_reference: bool,
    /// It starts a new sequence (IDR), which only a first field can do.
    starts_afresh: bool,
}

impl Field {
    fn completes(self, first: Self) -> bool {
        self == Self { is_bottom: !first.is_bottom, starts_afresh: false, ..first }
    }
}

/// What it takes to read a slice's header as far as its field flags.
#[derive(Clone, Copy)]
struct Sequence {
    has_colour_planes: bool,
    frame_number_bits: u32,
    allows_fields: bool,
}

#[derive(Default)]
struct Headers {
    stream: Option<(gst::Caps, Codec)>,
    sequences: HashMap<u32, Sequence>,
    /// The sequence that each picture parameter set belongs to.
    sequence_of: HashMap<u32, u32>,
}

impl Headers {
    /// None for a packet that holds a whole frame.
    fn lone_field(&mut self, packet: &Packet) -> Option<Field> {
        if self.stream.as_ref().is_none_or(|(caps, _)| *caps != packet.caps) {
            let codec = Codec::of(&packet.caps);
            self.stream = Some((packet.caps.clone(), codec));
            if let (Codec::H264(_), Some(setup)) = (codec, field::<gst::Buffer>(&packet.caps, "codec_data")) {
                setup.map_readable().ok().and_then(|setup| self.learn_setup(&setup));
            }
        }
        let Codec::H264(prefix) = self.stream.as_ref()?.1 else { return None };
        self.lone_field_in(&packet.buffer.map_readable().ok()?, prefix)
    }

    fn lone_field_in(&mut self, packet: &[u8], prefix: Option<usize>) -> Option<Field> {
        let mut first = None;
        for unit in units(packet, prefix) {
            if !matches!(unit[0] & 0x1f, 1 | 2 | 5) {
                self.learn(unit);
                continue;
            }
            let field = self.field_of(unit)?;
            if first.get_or_insert(field).is_bottom != field.is_bottom {
                return None;
            }
        }
        first
    }

    /// An MP4's or Matroska's `avcC`: the sequence parameter sets, then the picture parameter sets.
    fn learn_setup(&mut self, setup: &[u8]) -> Option<()> {
        let mut rest = setup.get(5..)?;
        for count_bits in [0x1f, 0xff] {
            for _ in 0..rest.split_off_first()? & count_bits {
                let length = u16::from_be_bytes(*rest.split_off(..2)?.first_chunk()?);
                self.learn(rest.split_off(..usize::from(length))?);
            }
        }
        Some(())
    }

    fn learn(&mut self, unit: &[u8]) -> Option<()> {
        let mut bits = Bits::of(unit);
        match unit.first()? & 0x1f {
            7 => self.sequences.extend(sequence(&mut bits).filter(|(id, _)| *id < 32)),
            8 => self.sequence_of.extend(Some((bits.number()?, bits.number()?)).filter(|(id, _)| *id < 256)),
            _ => {}
        }
        Some(())
    }

    fn field_of(&self, slice: &[u8]) -> Option<Field> {
        let mut bits = Bits::of(slice);
        bits.skip_numbers(2)?; // (first_mb_in_slice, slice_type)
        let sequence = self.sequences.get(self.sequence_of.get(&bits.number()?)?)?;
        bits.take(if sequence.has_colour_planes { 2 } else { 0 })?;
        let frame_number = bits.take(sequence.frame_number_bits)?;
        (sequence.allows_fields && bits.flag()?).then_some(())?;
        Some(Field {
            frame_number,
            is_bottom: bits.flag()?,
            is_reference: slice[0] & 0x60 != 0,
            starts_afresh: slice[0] & 0x1f == 5,
        })
    }
}

/// With its id.
fn sequence(bits: &mut Bits) -> Option<(u32, Sequence)> {
    let (profile, id) = (bits.take(24)? >> 16, bits.number()?);
    let mut has_colour_planes = false;
    if matches!(profile, 44 | 83 | 86 | 100 | 110 | 118 | 122 | 128 | 134 | 135 | 138 | 139 | 144 | 244) {
        let is_444 = bits.number()? == 3;
        has_colour_planes = is_444 && bits.flag()?;
        bits.skip_numbers(2)?; // (bit_depth_luma_minus8, bit_depth_chroma_minus8)
        bits.flag()?; // (qpprime_y_zero_transform_bypass_flag)
        if bits.flag()? {
            for list in 0..if is_444 { 12 } else { 8 } {
                skip_scaling_list(bits, if list < 6 { 16 } else { 64 })?;
            }
        }
    }
    let frame_number_bits = bits.number().filter(|&extra| extra <= 12)? + 4;
    // (pic_order_cnt_type)
    match bits.number()? {
        0 => bits.skip_numbers(1)?,
        1 => {
            bits.flag()?;
            bits.skip_numbers(2)?;
            let cycle = bits.number()?;
            bits.skip_numbers(cycle)?;
        }
        _ => {}
    }
    bits.skip_numbers(1)?; // (max_num_ref_frames)
    bits.flag()?; // (gaps_in_frame_num_value_allowed_flag)
    bits.skip_numbers(2)?; // The width and the height.
    Some((id, Sequence { has_colour_planes, frame_number_bits, allows_fields: !bits.flag()? }))
}

/// A list may be absent. It holds signed differences, and ends early at a sum of zero.
fn skip_scaling_list(bits: &mut Bits, length: usize) -> Option<()> {
    let mut scale = if bits.flag()? { 8u8 } else { 0 };
    for _ in 0..length {
        if scale == 0 {
            break;
        }
        let code = bits.number()?;
        let change = code.div_ceil(2) as u8;
        scale = if code % 2 == 1 { scale.wrapping_add(change) } else { scale.wrapping_sub(change) };
    }
    Some(())
}

/// Reads a unit after its first byte, without the bytes that only keep start codes out of it.
struct Bits<'a> {
    rest: &'a [u8],
    zeros: usize,
    byte: u8,
    left: u32,
}

impl<'a> Bits<'a> {
    fn of(unit: &'a [u8]) -> Self {
        Self { rest: unit.get(1..).unwrap_or_default(), zeros: 0, byte: 0, left: 0 }
    }

    fn flag(&mut self) -> Option<bool> {
        while self.left == 0 {
            self.byte = *self.rest.split_off_first()?;
            self.left = if self.zeros >= 2 && self.byte == 3 { 0 } else { 8 };
            self.zeros = if self.byte == 0 { self.zeros + 1 } else { 0 };
        }
        self.left -= 1;
        Some(self.byte >> self.left & 1 == 1)
    }

    fn take(&mut self, count: u32) -> Option<u32> {
        (0..count).try_fold(0, |number, _| Some(number << 1 | u32::from(self.flag()?)))
    }

    /// An Exp-Golomb code.
    fn number(&mut self) -> Option<u32> {
        for zeros in 0..32 {
            if self.flag()? {
                return Some((1 << zeros) - 1 + self.take(zeros)?);
            }
        }
        None
    }

    fn skip_numbers(&mut self, count: u32) -> Option<()> {
        (0..count).try_for_each(|_| self.number().map(drop))
    }
}
