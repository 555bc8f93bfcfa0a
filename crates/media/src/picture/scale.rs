//! Scales one plane and changes its bit depth in the same pass. It runs on every frame that the player keeps.
//!
//! Not `fast_image_resize`, which is slower at the sizes that are played and needs a second pass for ten bits.

use super::{Size, vectorised};

/// Weights sum to this power of two, and samples between the two passes have this many bits.
const BITS: u32 = 14;

pub trait Sample: Copy + Default + Into<u32> {
    fn narrow(value: u32) -> Self;
}

impl Sample for u8 {
    #[inline(always)]
    fn narrow(value: u32) -> Self {
        value as u8
    }
}

impl Sample for u16 {
    #[inline(always)]
    fn narrow(value: u32) -> Self {
        value as u16
    }
}

pub struct Plane<S> {
    pub size: Size,
    pub samples: Vec<S>,
}

impl<S> Plane<S> {
    #[inline(always)]
    pub fn row(&self, y: usize) -> &[S] {
        &self.samples[y * self.size.width as usize..][..self.size.width as usize]
    }
}

/// A plane in a decoder's buffer.
#[derive(Clone, Copy)]
pub struct View<'a, S> {
    pub samples: &'a [S],
    pub stride: usize,
    pub size: Size,
    pub depth: u32,
}

impl<'a, S: Sample> View<'a, S> {
    #[inline(always)]
    pub fn row(&self, y: usize) -> &'a [S] {
        &self.samples[y * self.stride..][..self.size.width as usize]
    }

    /// Each line of the second field becomes the median of itself and its neighbours in the first. Still
    /// detail survives that; the teeth of a comb, which lie outside both neighbours, don't.
    pub fn without_combing(&self, top_first: bool) -> Plane<S> {
        let height = self.size.height as usize;
        let mut samples = Vec::with_capacity(self.size.area());
        for y in 0..height {
            if (y % 2 == 0) == top_first || height < 2 {
                samples.extend_from_slice(self.row(y));
                continue;
            }
            let above = self.row(if y == 0 { 1 } else { y - 1 });
            let below = self.row(if y + 1 == height { y - 1 } else { y + 1 });
            samples.extend(self.row(y).iter().zip(above).zip(below).map(|((&own, &above), &below)| {
                let (own, above, below): (u32, u32, u32) = (own.into(), above.into(), below.into());
                S::narrow(own.max(above.min(below)).min(above.max(below)))
            }));
        }
        Plane { size: self.size, samples }
    }

    pub fn scaled<D: Sample>(&self, size: Size, depth: u32) -> Plane<D> {
        let mut samples = vec![D::default(); size.area()];
        let (down, across) =
            (Taps::new(self.size.height, size.height), Taps::new(self.size.width, size.width));
        let width = self.size.width as usize;
        let (mut sums, mut line) = (vec![0u32; width], vec![0i16; width + across.count]);
        let mut narrowed = vec![0i32; size.width as usize];
        vectorised(
            #[inline(always)]
            || {
                for (y, row) in samples.chunks_exact_mut(size.width as usize).enumerate() {
                    sums.fill(0);
                    for (tap, &weight) in down.weights_of(y).iter().enumerate().filter(|(_, w)| **w != 0) {
                        for (sum, &sample) in sums.iter_mut().zip(self.row(down.starts[y] + tap)) {
                            *sum += sample.into() * u32::from(weight as u16);
                        }
                    }
                    for (sample, &sum) in line.iter_mut().zip(&sums) {
                        *sample = (sum >> self.depth).min(1 << BITS) as i16;
                    }
                    match across.count {
                        _ if size.width == self.size.width => {
                            narrowed
                                .iter_mut()
                                .zip(&line)
                                .for_each(|(to, &from)| *to = i32::from(from) << BITS);
                        }
                        4 => across.apply::<4>(&line, &mut narrowed),
                        _ => across.apply::<8>(&line, &mut narrowed),
                    }
                    let shift = 2 * BITS - depth;
                    for (sample, &sum) in row.iter_mut().zip(&narrowed) {
                        *sample =
                            D::narrow(((sum as u32 + (1 << (shift - 1))) >> shift).min((1 << depth) - 1));
                    }
                }
            },
        );
        Plane { size, samples }
    }
}

/// A triangle filter, widened when reducing so that every source sample counts.
struct Taps {
    /// Four, or a multiple of eight.
    count: usize,
    starts: Vec<usize>,
    weights: Vec<i16>,
}

impl Taps {
    fn new(from: u32, to: u32) -> Self {
        let step = f64::from(from) / f64::from(to);
        let reach = step.max(1.0);
        let needed = (2.0 * reach).ceil() as usize;
        let count = if needed <= 4 { 4 } else { needed.next_multiple_of(8) };
        let (mut starts, mut weights) = (Vec::new(), Vec::with_capacity(count * to as usize));
        for out in 0..to {
            let centre = (f64::from(out) + 0.5) * step - 0.5;
            let start = ((centre - reach).floor() + 1.0).max(0.0) as usize;
            let height = |at: usize| match at < from as usize {
                true => (1.0 - (at as f64 - centre).abs() / reach).max(0.0),
                false => 0.0,
            };
            let total: f64 = (start..start + count).map(height).sum();
            // Rounding the running sum keeps the total exact, so flat areas stay flat.
            let (mut exact, mut given) = (0.0, 0);
            for at in start..start + count {
                exact += height(at) / total * f64::from(1 << BITS);
                weights.push((exact + 0.5) as i16 - given);
                given = (exact + 0.5) as i16;
            }
            starts.push(start);
        }
        Self { count, starts, weights }
    }

    #[inline(always)]
    fn weights_of(&self, out: usize) -> &[i16] {
        &self.weights[out * self.count..][..self.count]
    }

    #[inline(always)]
    fn apply<const N: usize>(&self, line: &[i16], sums: &mut [i32]) {
        let dot = |samples: &[i16; N], weights: &[i16; N]| -> i32 {
            (0..N).map(|tap| i32::from(samples[tap]) * i32::from(weights[tap])).sum()
        };
        if self.count == N {
            for ((sum, &start), weights) in sums.iter_mut().zip(&self.starts).zip(self.weights.as_chunks().0)
            {
                *sum = line[start..].first_chunk().map_or(0, |samples| dot(samples, weights));
            }
            return;
        }
        for ((sum, &start), weights) in sums.iter_mut().zip(&self.starts).zip(self.weights.chunks(self.count))
        {
            let pairs = line[start..].as_chunks().0.iter().zip(weights.as_chunks().0);
            *sum = pairs.map(|(samples, weights)| dot(samples, weights)).sum();
        }
    }
}

#[cfg(test)]
mod tests {
    use clipwright_testing::seeded;
    use proptest::prelude::*;

    use super::*;

    fn view(samples: &[u8], width: u32) -> View<'_, u8> {
        let size = Size { width, height: samples.len() as u32 / width };
        View { samples, stride: width as usize, size, depth: 8 }
    }

    #[test]
    fn the_same_size_changes_nothing() {
        let samples: Vec<u8> = (0..=255).collect();
        let plane = view(&samples, 16);
        assert_eq!(plane.scaled::<u8>(plane.size, 8).samples, samples);
    }

    #[test]
    fn combs_go_and_gradients_stay() {
        assert_eq!(view(&[10, 200, 10, 200, 10], 1).without_combing(true).samples, [10; 5]);
        assert_eq!(view(&[10, 25, 30, 31, 50], 1).without_combing(true).samples, [10, 25, 30, 31, 50]);
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn flat_stays_flat(level: u8, from in (1..90u32, 1..90u32), (width, height) in (1..90u32, 1..90u32)) {
            let samples = vec![level; (from.0 * from.1) as usize];
            let scaled = view(&samples, from.0).scaled::<u8>(Size { width, height }, 8);
            prop_assert!(scaled.samples.iter().all(|&sample| sample == level));
        }
    }
}
