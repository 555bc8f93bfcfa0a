//! Looks for times when every block of the picture changes more than it does before and after: all at once, as in a
//! dissolve, or one after another, as in a wipe.

use std::{array::from_fn, f32::consts::TAU, ops::Range, sync::LazyLock};

use super::{
    flow::{BLOCKS, COLUMNS, ROWS},
    stretch::{Blocks, Stretch},
};
use crate::picture::vectorised;

/// How many steps one block may take to change.
const WINDOWS: [usize; 13] = [2, 3, 4, 6, 8, 11, 15, 20, 26, 34, 46, 62, 84];
/// How long the change may take to cross the picture, in windows.
const CROSSINGS: [f32; 10] = [0.6, 1.0, 1.5, 2.0, 2.7, 3.5, 4.3, 5.2, 6.2, 7.4];
const LONGEST: f32 = 125.0;
/// Blocks that a wipe reaches at about the same time are taken together.
const BANDS: usize = 8;
/// About what noise changes a block by.
const NOISE: f32 = 4.0;
const LEAST_CONTRAST: f32 = 0.1;

/// When a wipe reaches a place, from -0.5 to 0.5, as are the place's x and y. Each may also run backwards.
const SHAPES: [fn(f32, f32) -> f32; 12] = [
    |x, _| x,
    |_, y| y,
    |x, y| (x + y) / 2.0,
    |x, y| (x - y) / 2.0,
    |x, _| 2.0 * x.abs() - 0.5,
    |_, y| 2.0 * y.abs() - 0.5,
    |x, y| x.max(y),
    |x, y| x.max(-y),
    |x, y| (-x).max(y),
    |x, y| (-x).max(-y),
    |x, y| x.hypot(0.56 * y) / 0.573 - 0.5,
    |x, y| x.atan2(0.56 * y) / TAU,
];

struct Shape {
    turns: Blocks,
    /// The mean turn of each band, and its blocks.
    bands: [(f32, Vec<usize>); BANDS],
}

static BANDED: LazyLock<[Shape; SHAPES.len()]> = LazyLock::new(|| {
    let place = |at: usize, count: usize| (at as f32 + 0.5) / count as f32 - 0.5;
    SHAPES.map(|shape| {
        let turns: Blocks =
            from_fn(|block| shape(place(block % COLUMNS, COLUMNS), place(block / COLUMNS, ROWS)));
        let bands = from_fn(|band| {
            let is_in = |&block: &usize| ((turns[block] + 0.5) * BANDS as f32) as usize == band;
            let blocks: Vec<usize> = (0..BLOCKS).filter(is_in).collect();
            (blocks.iter().map(|&block| turns[block]).sum::<f32>() / blocks.len().max(1) as f32, blocks)
        });
        Shape { turns, bands }
    })
});

#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// Up to 1: how far the change stands out, in the mean block.
    pub contrast: f32,
    pub middle: f32,
    pub window: usize,
    /// In steps. It is 0 for a dissolve, and negative where the shape runs backwards.
    pub crossing: f32,
    shape: usize,
    sign: Sign,
}

/// What drew attention to a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Sign {
    AllAtOnce,
    InTurn,
    /// In action, only the dip of the picture's detail may show a dissolve.
    Dip,
}

impl Sweep {
    /// The steps in which `block` changes, with `more` on either side, as far as they are `within`.
    pub fn steps_of(&self, block: usize, more: f32, within: &Range<usize>) -> Range<usize> {
        let middle = self.middle + self.crossing * BANDED[self.shape].turns[block];
        let edge = |side: f32| {
            ((middle + side * (self.window as f32 / 2.0 + more) + 0.5) as usize)
                .clamp(within.start, within.end)
        };
        edge(-1.0)..edge(1.0)
    }

    pub fn length(&self) -> f32 {
        self.crossing.abs() + self.window as f32
    }

    fn is_like(&self, other: &Self) -> bool {
        let apart =
            2.0 * (self.middle - other.middle).abs().max((self.length() - other.length()).abs() / 2.0);
        apart < 0.4 * self.length().max(other.length()) && self.sign == other.sign
    }
}

/// Of several that are much the same, only the clearest.
pub fn find(stretch: &Stretch) -> Vec<Sweep> {
    let mut all: Vec<Sweep> = WINDOWS.into_iter().flat_map(|window| with_window(stretch, window)).collect();
    all.sort_by(|one, other| other.contrast.total_cmp(&one.contrast));
    let mut kept: Vec<Sweep> = Vec::new();
    for sweep in all {
        if !kept.iter().any(|other| other.is_like(&sweep)) {
            kept.push(sweep);
        }
    }
    kept
}

/// The best dissolve and the best wipe at each time, where they are better than just before and after.
fn with_window(stretch: &Stretch, window: usize) -> Vec<Sweep> {
    let stride = (window / 4).max(1);
    let starts = (1..(stretch.frames.len() + 1).saturating_sub(window)).step_by(stride);
    let rows: Vec<Blocks> = starts.clone().map(|start| contrasts(stretch, start..start + window)).collect();
    let peaks = |found: &[(f32, f32, usize)], sign: Sign| -> Vec<Sweep> {
        let is_peak = |&at: &usize| {
            let mut near = found[at.saturating_sub(1)..found.len().min(at + 2)].iter();
            found[at].0 >= LEAST_CONTRAST && near.all(|other| other.0 <= found[at].0)
        };
        let sweep = |at: usize| {
            let ((contrast, crossing, shape), start) = (found[at], 1 + at * stride);
            Sweep { contrast, middle: start as f32 + window as f32 / 2.0, window, crossing, shape, sign }
        };
        (0..found.len()).filter(is_peak).map(sweep).collect()
    };
    let dissolves: Vec<_> =
        rows.iter().map(|row| (row.iter().sum::<f32>() / BLOCKS as f32, 0.0, 0)).collect();
    let (mut wipes, mut sums) = (vec![(0.0, 0.0, 0); rows.len()], vec![0.0; rows.len()]);
    for (number, shape) in BANDED.iter().enumerate() {
        let of_band = |(_, blocks): &(f32, Vec<usize>)| -> Vec<f32> {
            rows.iter()
                .map(|row| blocks.iter().map(|&block| row[block]).sum::<f32>() / BLOCKS as f32)
                .collect()
        };
        let bands = shape.bands.each_ref().map(of_band);
        let crossings = CROSSINGS.iter().map(|times| times * window as f32);
        let crossings = crossings.filter(|crossing| (3.0..LONGEST - window as f32).contains(crossing));
        for crossing in crossings.flat_map(|crossing| [crossing, -crossing]) {
            sums.fill(0.0);
            for (band, (turn, _)) in bands.iter().zip(&shape.bands) {
                let later = (crossing * turn / stride as f32).round() as isize;
                let [own, theirs] = [-later, later].map(|skipped| (skipped.max(0) as usize).min(rows.len()));
                sums[own..].iter_mut().zip(&band[theirs..]).for_each(|(sum, contrast)| *sum += contrast);
            }
            for (best, &sum) in wipes.iter_mut().zip(&sums) {
                if sum > best.0 {
                    *best = (sum, crossing, number);
                }
            }
        }
    }
    let dips: Vec<_> =
        starts.map(|start| (stretch.dip(start - 1, start + window - 1) - 0.1, 0.0, 0)).collect();
    [peaks(&dissolves, Sign::AllAtOnce), peaks(&dips, Sign::Dip), peaks(&wipes, Sign::InTurn)].concat()
}

/// From -1 to 1: how much more each block changes in `steps` than in as many on either side.
fn contrasts(stretch: &Stretch, steps: Range<usize>) -> Blocks {
    let before = steps.start.saturating_sub(steps.len())..steps.start;
    let after = steps.end..stretch.frames.len().min(steps.end + steps.len());
    let share = steps.len() as f32 / (before.len() + after.len()) as f32;
    vectorised(
        #[inline(always)]
        || {
            let (mut own, before, after) =
                (stretch.amounts(steps), stretch.amounts(before), stretch.amounts(after));
            for block in 0..BLOCKS {
                own[block] = contrast(own[block], (before[block] + after[block]) * share);
            }
            own
        },
    )
}

#[inline(always)]
pub fn contrast(own: f32, around: f32) -> f32 {
    (own - around) / (own + around + NOISE)
}
