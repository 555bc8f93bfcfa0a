//! Writes H.264 in which each field is a picture of its own, which no encoder at hand can do.
//!
//! Every macroblock holds its samples as they are. Each GOP is stored as I P B B P B B…, at 25 frames a second.

pub const SIZE: (u32, u32) = (64, 64);
pub const FRAMES: u32 = 3 * GOP;
const GOP: u32 = 22;
/// The times of packet N in a transport stream, for ffmpeg, which can't work them out from a bare stream.
pub const STAMPS: &str = "setts=dts=N*1800:duration=1800:\
    pts=(N+2+if(lt(mod(N\\,44)\\,2)\\,0\\,if(lt(mod(mod(N\\,44)-2\\,6)\\,2)\\,4\\,-2)))*1800";

#[derive(Default)]
struct Unit(Vec<bool>);

impl Unit {
    fn bits(&mut self, count: u32, value: u32) -> &mut Self {
        self.0.extend((0..count).rev().map(|bit| value >> bit & 1 == 1));
        self
    }

    fn numbers(&mut self, values: &[u32]) -> &mut Self {
        for value in values {
            self.bits(2 * (value + 1).ilog2() + 1, value + 1);
        }
        self
    }

    fn align(&mut self) -> &mut Self {
        self.0.resize(self.0.len().next_multiple_of(8), false);
        self
    }

    fn write(&mut self, header: u8, stream: &mut Vec<u8>) {
        stream.extend([0, 0, 0, 1, header]);
        for bits in self.bits(1, 1).align().0.chunks(8) {
            let byte = bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
            stream.extend((byte < 4 && stream.ends_with(&[0, 0])).then_some(3));
            stream.push(byte);
        }
    }
}

pub fn stream() -> Vec<u8> {
    let mut stream = Vec::new();
    for first in (0..FRAMES).step_by(GOP as usize) {
        parameter_sets(&mut stream);
        let later = (1..=GOP / 3).flat_map(|group| [3 * group, 3 * group - 2, 3 * group - 1]);
        for place in [0].into_iter().chain(later) {
            field(&mut stream, first, place, false);
            field(&mut stream, first, place, true);
        }
    }
    stream
}

fn parameter_sets(stream: &mut Vec<u8>) {
    let mut sequence = Unit::default();
    // High profile, with one scaling list, which ends early.
    sequence.bits(24, 0x64_001e).numbers(&[0, 1, 0, 0]).bits(3, 0b011).numbers(&[7, 24]).bits(7, 0);
    sequence.numbers(&[0, 0, 4, 2]).bits(1, 0).numbers(&[SIZE.0 / 16 - 1, SIZE.1 / 32 - 1]).bits(5, 0b00101);
    // The frame rate, and that one frame is stored out of order.
    sequence.bits(5, 1).bits(32, 1).bits(32, 50).bits(6, 0b100011).numbers(&[0, 0, 9, 9, 1, 2]);
    sequence.write(0x67, stream);
    let mut picture = Unit::default();
    picture.numbers(&[0, 0]).bits(2, 0).numbers(&[0, 0, 0]).bits(3, 0).numbers(&[0, 0, 0]).bits(3, 0);
    picture.write(0x68, stream);
}

/// `place` is the frame's in its GOP, as shown.
fn field(stream: &mut Vec<u8>, first: u32, place: u32, is_bottom: bool) {
    let (is_idr, is_b) = (place == 0 && !is_bottom, !place.is_multiple_of(3));
    let (slice_type, raw_block) = if is_idr {
        (7, 25)
    } else if is_b {
        (6, 48)
    } else {
        (5, 30)
    };
    let mut slice = Unit::default();
    slice
        .numbers(&[0, slice_type, 0])
        .bits(4, place.div_ceil(3) + u32::from(is_b))
        .bits(2, 2 + u32::from(is_bottom));
    if is_idr {
        slice.numbers(&[first]);
    }
    // After the order come flags that are all off, and the quantiser.
    slice
        .bits(8, 2 * place + u32::from(is_bottom))
        .bits(
            if is_idr {
                2
            } else if is_b {
                4
            } else {
                3
            },
            0,
        )
        .numbers(&[0]);
    let frame = first + place;
    for _ in 0..SIZE.0 / 16 * SIZE.1 / 32 {
        if !is_idr {
            slice.numbers(&[0]);
        }
        slice.numbers(&[raw_block]).align();
        for sample in 0..384 {
            slice.bits(8, if sample < 256 { 40 + frame * 37 % 160 } else { 100 + frame });
        }
    }
    slice.write(
        if is_idr {
            0x65
        } else if is_b {
            0x01
        } else {
            0x41
        },
        stream,
    );
}
