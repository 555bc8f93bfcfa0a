//! A frame boiled down to a few thousand numbers, and how unlike two such sketches are.

use crate::picture::vectorised;

const WIDTH: usize = 64;
const HEIGHT: usize = 40;
const BLOCK: usize = 8;
/// How far a block may move between frames: a twelfth of the picture's width.
const REACH: usize = 5;
const PADDED: usize = WIDTH + 2 * REACH;
const CHROMA: (usize, usize) = (16, 10);
/// Contrast below this, of 255, is noise, and is not stretched.
const FLAT: f32 = 4.0;
/// What the mean deviation is stretched to.
const CONTRAST: f32 = 32.0;
const BINS: usize = 8;

pub struct Sketch {
    /// Luma with the frame's brightness and contrast taken out, so that a change of light changes little.
    /// Its edges are repeated outwards.
    shape: Vec<[u8; PADDED]>,
    /// The mean difference between neighbouring cells of the shape.
    texture: f32,
    /// The share of the picture in each range of Y, U and V.
    palette: Vec<f32>,
    /// The mean deviation of luma, of 255.
    contrast: f32,
}

impl Sketch {
    /// The cells of Y, U and V that a sketch is made from.
    pub const GRIDS: [(usize, usize); 3] = [(WIDTH, HEIGHT), CHROMA, CHROMA];

    pub fn of([luma, blue, red]: &[Vec<u8>; 3]) -> Self {
        let cells = luma.len() as f32;
        let brightness = luma.iter().map(|&level| u32::from(level)).sum::<u32>() as f32 / cells;
        let contrast =
            luma.iter().map(|&level| u32::from(level.abs_diff(brightness as u8))).sum::<u32>() as f32 / cells;
        let gain = CONTRAST / contrast.max(FLAT);
        let stretch: [u8; 256] =
            std::array::from_fn(|level| (110.0 + (level as f32 - brightness) * gain) as u8);
        let row = |y: usize| {
            let row = &luma[y.saturating_sub(REACH).min(HEIGHT - 1) * WIDTH..][..WIDTH];
            std::array::from_fn(|x| stretch[usize::from(row[x.saturating_sub(REACH).min(WIDTH - 1)])])
        };
        let shape: Vec<[u8; PADDED]> = (0..HEIGHT + 2 * REACH).map(row).collect();
        let edges = |y: usize| {
            let (row, below) = (&shape[y][REACH..], &shape[y + 1][REACH..]);
            (0..WIDTH)
                .map(|x| u32::from(row[x].abs_diff(row[x + 1])) + u32::from(row[x].abs_diff(below[x])))
                .sum::<u32>()
        };
        let texture = (REACH..REACH + HEIGHT).map(edges).sum::<u32>() as f32 / (2.0 * cells);
        Self { shape, texture, palette: palette(luma, blue, red), contrast }
    }

    pub fn is_blank(&self) -> bool {
        self.contrast < FLAT
    }

    /// About 0 for the same scene and 1 or more for unrelated ones.
    pub fn distance(&self, other: &Self) -> f32 {
        // The last steps of a fade have hardly any shape to change.
        let shape =
            self.shape_change(other) * (self.contrast.max(other.contrast) / (2.5 * FLAT)).min(1.0).powi(2);
        let palette = self.palette_change(other);
        // Colour alone is a change of light, unless colour is all that there is.
        shape + 0.7 * if self.is_blank() && other.is_blank() { palette } else { palette.min(shape) }
    }

    /// What is left of the difference in shape once each block has been matched where it fits best.
    fn shape_change(&self, other: &Self) -> f32 {
        let mut best = [[u16::MAX; WIDTH / BLOCK]; HEIGHT / BLOCK];
        vectorised(
            #[inline(always)]
            || {
                for (band, best) in best.iter_mut().enumerate() {
                    let own = &self.shape[REACH + band * BLOCK..][..BLOCK];
                    for down in 0..=2 * REACH {
                        let others = &other.shape[down + band * BLOCK..][..BLOCK];
                        for across in 0..=2 * REACH {
                            let sums = block_differences(own, others, across);
                            best.iter_mut().zip(sums).for_each(|(best, sum)| *best = sum.min(*best));
                        }
                    }
                }
            },
        );
        let left =
            best.as_flattened().iter().map(|&sum| f32::from(sum)).sum::<f32>() / (WIDTH * HEIGHT) as f32;
        left / (self.texture + other.texture + 4.0)
    }

    /// The share of the picture that has changed colour, wherever it is.
    fn palette_change(&self, other: &Self) -> f32 {
        self.palette.iter().zip(&other.palette).map(|(own, other)| (own - other).abs()).sum::<f32>() / 2.0
    }
}

/// x86 has an instruction for just this, which the compiler doesn't find.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn block_differences(own: &[[u8; PADDED]], others: &[[u8; PADDED]], across: usize) -> [u16; WIDTH / BLOCK] {
    use std::arch::x86_64::{__m128i, _mm_add_epi64, _mm_sad_epu8};

    let two_blocks =
        |row: &[u8], at: usize| bytemuck::pod_read_unaligned::<__m128i>(&row[at..at + 2 * BLOCK]);
    let mut sums: [__m128i; WIDTH / BLOCK / 2] = bytemuck::Zeroable::zeroed();
    for (own, other) in own.iter().zip(others) {
        for (sum, at) in sums.iter_mut().zip((0..WIDTH).step_by(2 * BLOCK)) {
            let (own, other) = (two_blocks(own, REACH + at), two_blocks(other, across + at));
            // SAFETY: every x86-64 processor has SSE2.
            *sum = unsafe { _mm_add_epi64(*sum, _mm_sad_epu8(own, other)) };
        }
    }
    bytemuck::cast::<_, [u64; WIDTH / BLOCK]>(sums).map(|sum| sum as u16)
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn block_differences(own: &[[u8; PADDED]], others: &[[u8; PADDED]], across: usize) -> [u16; WIDTH / BLOCK] {
    let mut columns = [0u16; WIDTH];
    for (own, other) in own.iter().zip(others) {
        let (own, other) = (&own[REACH..][..WIDTH], &other[across..][..WIDTH]);
        for x in 0..WIDTH {
            columns[x] += u16::from(own[x].abs_diff(other[x]));
        }
    }
    std::array::from_fn(|block| columns[block * BLOCK..][..BLOCK].iter().sum())
}

/// Each cell is shared between its nearest bins, so a small change of level is a small change here.
fn palette(luma: &[u8], blue: &[u8], red: &[u8]) -> Vec<f32> {
    let place = |level: u8, low: f32, high: f32| {
        let at = ((f32::from(level) - low) / (high - low)).clamp(0.0, 0.999) * (BINS - 1) as f32;
        [(at as usize, 1.0 - at.fract()), (at as usize + 1, at.fract())]
    };
    let mut bins = vec![0.0; BINS * BINS * BINS];
    for (cell, (&u, &v)) in blue.iter().zip(red).enumerate() {
        let (x, y) = (cell % CHROMA.0 * WIDTH / CHROMA.0, cell / CHROMA.0 * HEIGHT / CHROMA.1);
        for (y, of_y) in place(luma[(y + 2) * WIDTH + x + 2], 16.0, 235.0) {
            for (u, of_u) in place(u, 72.0, 184.0) {
                for (v, of_v) in place(v, 72.0, 184.0) {
                    bins[(y * BINS + u) * BINS + v] += of_y * of_u * of_v / blue.len() as f32;
                }
            }
        }
    }
    bins
}
