//! YUV to RGB, by the matrix and range that the file declares.
//!
//! Not the `yuv` crate. It is faster, but adds over a minute to a cold build and interpolates colour otherwise,
//! and tone mapping needs these loops anyway.

use gstreamer_video::{VideoColorMatrix, VideoColorRange, VideoColorimetry, VideoTransferFunction};

use super::{
    Rgba,
    scale::{Plane, Sample},
    vectorised,
};

const FRACTION: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Standard,
    Pq,
    Hlg,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    /// The shares of red and of blue in luma.
    shares: (f64, f64),
    full_range: bool,
    pub transfer: Transfer,
}

impl Colour {
    /// What isn't declared is taken as ffmpeg takes it, since that is what models are shown: BT.601, limited.
    pub fn declared(colorimetry: Option<VideoColorimetry>) -> Self {
        let shares = match colorimetry.map(|declared| declared.matrix()) {
            Some(VideoColorMatrix::Bt709) => (0.2126, 0.0722),
            Some(VideoColorMatrix::Bt2020) => (0.2627, 0.0593),
            Some(VideoColorMatrix::Smpte240m) => (0.212, 0.087),
            Some(VideoColorMatrix::Fcc) => (0.30, 0.11),
            _ => (0.299, 0.114),
        };
        let transfer = match colorimetry.map(|declared| declared.transfer()) {
            Some(VideoTransferFunction::Smpte2084) => Transfer::Pq,
            Some(VideoTransferFunction::AribStdB67) => Transfer::Hlg,
            _ => Transfer::Standard,
        };
        let full_range = colorimetry.is_some_and(|declared| declared.range() == VideoColorRange::Range0_255);
        Self { shares, full_range, transfer }
    }
}

/// Fixed-point YUV to RGB of the same depth.
#[derive(Clone, Copy)]
pub struct Matrix {
    black: i32,
    grey: i32,
    white: i32,
    luma: i32,
    red_v: i32,
    green_u: i32,
    green_v: i32,
    blue_u: i32,
}

impl Matrix {
    pub fn new(colour: Colour, depth: u32) -> Self {
        let (red, blue) = colour.shares;
        let (unit, white) = (1 << (depth - 8), (1 << depth) - 1);
        let stretch =
            |levels: i32| if colour.full_range { 1.0 } else { f64::from(white) / f64::from(levels * unit) };
        let fixed = |value: f64| (value * f64::from(1 << FRACTION)).round() as i32;
        let chroma = |value: f64| fixed(2.0 * value * stretch(224));
        Self {
            black: if colour.full_range { 0 } else { 16 * unit },
            grey: 128 * unit,
            white,
            luma: fixed(stretch(219)),
            red_v: chroma(1.0 - red),
            green_u: chroma(blue * (1.0 - blue) / (1.0 - red - blue)),
            green_v: chroma(red * (1.0 - red) / (1.0 - red - blue)),
            blue_u: chroma(1.0 - blue),
        }
    }

    #[inline(always)]
    pub fn rgb(&self, y: u32, u: u32, v: u32) -> [u32; 3] {
        let y = (y as i32 - self.black) * self.luma + (1 << (FRACTION - 1));
        let (u, v) = (u as i32 - self.grey, v as i32 - self.grey);
        let level = |sum: i32| (sum >> FRACTION).max(0).min(self.white) as u32;
        [
            level(y + self.red_v * v),
            level(y - self.green_u * u - self.green_v * v),
            level(y + self.blue_u * u),
        ]
    }
}

pub fn standard_to_rgba(planes: &[Plane<u8>; 3], colour: Colour, smooth: bool) -> Rgba {
    let matrix = Matrix::new(colour, 8);
    each_pixel(
        planes,
        smooth,
        #[inline(always)]
        |y, u, v| matrix.rgb(y, u, v),
    )
}

#[inline(always)]
pub fn each_pixel<S: Sample>(
    [luma, blue, red]: &[Plane<S>; 3],
    smooth: bool,
    to_rgb: impl Fn(u32, u32, u32) -> [u32; 3],
) -> Rgba {
    let mut picture = Rgba::blank(luma.size);
    let (mut blues, mut reds) = (ChromaRows::new(blue, luma, smooth), ChromaRows::new(red, luma, smooth));
    vectorised(
        #[inline(always)]
        || {
            for (line, row) in picture.rows_mut().enumerate() {
                let samples = luma.row(line).iter().zip(blues.row(line)).zip(reds.row(line));
                for (pixel, ((&y, &u), &v)) in row.iter_mut().zip(samples) {
                    let [r, g, b] = to_rgb(y.into(), u.into(), v.into());
                    *pixel = (r | g << 8 | b << 16 | 0xff00_0000).to_le_bytes();
                }
            }
        },
    );
    picture
}

/// A colour plane, which has half or all of the luma's samples each way, row by row at the luma's size.
struct ChromaRows<'a, S> {
    plane: &'a Plane<S>,
    halved: (bool, bool),
    smooth: bool,
    /// One row, with its last sample repeated.
    narrow: Vec<u16>,
    wide: Vec<[u16; 2]>,
}

impl<'a, S: Sample> ChromaRows<'a, S> {
    fn new(plane: &'a Plane<S>, luma: &Plane<S>, smooth: bool) -> Self {
        let halved = (plane.size.width < luma.size.width, plane.size.height < luma.size.height);
        let width = plane.size.width as usize;
        Self { plane, halved, smooth, narrow: vec![0; width + 1], wide: vec![[0; 2]; width] }
    }

    #[inline(always)]
    fn row(&mut self, line: usize) -> &[u16] {
        let near = if self.halved.1 { line / 2 } else { line };
        let far = match self.halved.1 && self.smooth {
            true if line.is_multiple_of(2) => near.saturating_sub(1),
            true => (near + 1).min(self.plane.size.height as usize - 1),
            false => near,
        };
        for ((to, &near), &far) in self.narrow.iter_mut().zip(self.plane.row(near)).zip(self.plane.row(far)) {
            *to = ((3 * near.into() + far.into() + 2) / 4) as u16;
        }
        if !self.halved.0 {
            return &self.narrow;
        }
        self.narrow[self.wide.len()] = self.narrow[self.wide.len() - 1];
        let next = &self.narrow[usize::from(self.smooth)..];
        for ((pair, &own), &next) in self.wide.iter_mut().zip(&self.narrow).zip(next) {
            *pair = [own, (own + next) / 2];
        }
        self.wide.as_flattened()
    }
}
