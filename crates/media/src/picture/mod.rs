//! From a decoder's output to what the eye should see: size, fields, colour and orientation.

mod colour;
mod geometry;
mod raw;
mod rgba;
mod scale;
mod tone_map;
pub mod yuv;

pub use geometry::{Orientation, Size};
pub use raw::RawPicture;
pub use rgba::{JpegEncoder, Rgba, from_compact_jpeg};

use colour::Colour;
use scale::Plane;

/// A frame at the size that it will be shown, still as YUV, which takes three eighths of the room of RGBA.
pub struct Picture {
    planes: Planes,
    colour: Colour,
    orientation: Orientation,
    /// Colour is interpolated in a reduced picture. At full size each sample is repeated, as ffmpeg does it.
    reduced: bool,
}

enum Planes {
    Standard([Plane<u8>; 3]),
    /// Ten bits, since tone mapping would band with eight.
    HighRange([Plane<u16>; 3]),
}

impl Picture {
    pub fn bytes(&self) -> usize {
        match &self.planes {
            Planes::Standard(planes) => planes.iter().map(|plane| plane.samples.len()).sum(),
            Planes::HighRange(planes) => planes.iter().map(|plane| 2 * plane.samples.len()).sum(),
        }
    }

    pub fn to_rgba(&self) -> Rgba {
        let stored = match &self.planes {
            Planes::Standard(planes) => colour::standard_to_rgba(planes, self.colour, self.reduced),
            Planes::HighRange(planes) => tone_map::to_rgba(planes, self.colour, self.reduced),
        };
        self.orientation.apply(stored)
    }
}

/// Runs pixel loops with the wider instructions of the processor at hand. The closure, and what it calls,
/// must be inlined for that to reach them.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has AVX2, as just checked.
        return unsafe { with_avx2(work) };
    }
    work()
}
