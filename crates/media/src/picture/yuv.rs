//! From RGB to the 8-bit 4:2:0 that every H.264 decoder plays, and that JPEG stores best.

use gstreamer_video::{
    VideoColorMatrix, VideoColorPrimaries, VideoColorRange, VideoColorimetry, VideoFormat, VideoInfo,
    VideoTransferFunction,
};

use crate::{
    error::Result,
    picture::{Rgba, Size, vectorised},
};

const FRACTION: u32 = 16;
/// One macroblock.
const SMALLEST_SIDE: u32 = 16;

/// Even each way, as 4:2:0 needs. Stretching by a pixel keeps all of the picture, and keeps covers in place.
pub fn encodable(size: Size) -> Size {
    let side = |side: u32| side.next_multiple_of(2).max(SMALLEST_SIDE);
    Size { width: side(size.width), height: side(size.height) }
}

pub struct Yuv {
    size: Size,
    matrix: VideoColorMatrix,
    range: VideoColorRange,
    /// The fixed-point weights of red, green and blue in Y, in U and in V.
    weights: [[i32; 3]; 3],
}

impl Yuv {
    /// A source's own matrix is kept, so a tool that ignores colour tags sees the cut as it sees the source.
    pub fn new(size: Size, source: Option<VideoColorimetry>) -> Self {
        Self::with(size, source.map(|source| source.matrix()), VideoColorRange::Range16_235)
    }

    pub fn for_jpeg(size: Size) -> Self {
        Self::with(size, None, VideoColorRange::Range0_255)
    }

    fn with(size: Size, matrix: Option<VideoColorMatrix>, range: VideoColorRange) -> Self {
        let (luma, chroma) =
            if range == VideoColorRange::Range0_255 { (255.0, 127.0) } else { (219.0, 112.0) };
        let (matrix, red, blue) = match matrix {
            Some(VideoColorMatrix::Bt709 | VideoColorMatrix::Bt2020 | VideoColorMatrix::Smpte240m) => {
                (VideoColorMatrix::Bt709, 0.2126, 0.0722)
            }
            _ => (VideoColorMatrix::Bt601, 0.299, 0.114),
        };
        let green = 1.0 - red - blue;
        let row = |shares: [f64; 3], levels: f64| {
            shares.map(|share| (share * levels / 255.0 * f64::from(1 << FRACTION)).round() as i32)
        };
        let weights = [
            row([red, green, blue], luma),
            row([-red, -green, 1.0 - blue], chroma / (1.0 - blue)),
            row([1.0 - red, -green, -blue], chroma / (1.0 - red)),
        ];
        Self { size, matrix, range, weights }
    }

    pub fn colorimetry(&self) -> VideoColorimetry {
        VideoColorimetry::new(
            self.range,
            self.matrix,
            VideoTransferFunction::Bt709,
            VideoColorPrimaries::Bt709,
        )
    }

    pub fn info(&self, rate: gstreamer::Fraction) -> Result<VideoInfo> {
        let colorimetry = self.colorimetry();
        let builder = VideoInfo::builder(VideoFormat::I420, self.size.width, self.size.height);
        Ok(builder.colorimetry(&colorimetry).fps(rate).build()?)
    }

    /// In GStreamer's I420 layout, whose rows are padded to four bytes.
    pub fn convert(&self, picture: &Rgba) -> Vec<u8> {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let (stride, half_stride) = (width.next_multiple_of(4), (width / 2).next_multiple_of(4));
        let mut bytes = vec![0; (stride + half_stride) * height];
        let (luma, chroma) = bytes.split_at_mut(stride * height);
        let (blue, red) = chroma.split_at_mut(half_stride * height / 2);
        let [to_y, to_u, to_v] = self.weights;
        let black = if self.range == VideoColorRange::Range0_255 { 0 } else { 16 };
        let pixels = picture.bytes.as_chunks::<4>().0;
        vectorised(
            #[inline(always)]
            || {
                for line in 0..height / 2 {
                    let pair = [0, 1].map(|lower| &pixels[(2 * line + lower) * width..][..width]);
                    for (row, y) in pair.iter().zip(2 * line..) {
                        for (level, &pixel) in luma[y * stride..].iter_mut().zip(row.iter()) {
                            *level = black + weigh(to_y, channels(pixel), FRACTION) as u8;
                        }
                    }
                    let blocks = pair[0].as_chunks::<2>().0.iter().zip(pair[1].as_chunks::<2>().0);
                    let levels = blue[line * half_stride..].iter_mut().zip(&mut red[line * half_stride..]);
                    for ((u, v), (&[a, b], &[c, d])) in levels.zip(blocks) {
                        let (a, b, c, d) = (channels(a), channels(b), channels(c), channels(d));
                        let sums = [0, 1, 2].map(|at| a[at] + b[at] + c[at] + d[at]);
                        *u = (128 + weigh(to_u, sums, FRACTION + 2)) as u8;
                        *v = (128 + weigh(to_v, sums, FRACTION + 2)) as u8;
                    }
                }
            },
        );
        bytes
    }
}

#[inline(always)]
fn channels(pixel: [u8; 4]) -> [i32; 3] {
    // As one number, which vectorises where four bytes do not.
    let pixel = u32::from_le_bytes(pixel);
    [(pixel & 255) as i32, (pixel >> 8 & 255) as i32, (pixel >> 16 & 255) as i32]
}

#[inline(always)]
fn weigh(weights: [i32; 3], [red, green, blue]: [i32; 3], shift: u32) -> i32 {
    (weights[0] * red + weights[1] * green + weights[2] * blue + (1 << (shift - 1))) >> shift
}
