//! Some seconds of a video, as the searches for gradual transitions see them.

use std::{array::from_fn, ops::Range, sync::Arc};

use super::{
    flow::{BLOCK, BLOCKS, COLUMNS, Flow, ROWS, Vector},
    sketch::Sketch,
};

/// The size of a frame's luma here.
pub const SIZE: (usize, usize) = Sketch::GRIDS[0];
/// The luma of a block's four quarters, and then its U and V.
const PARTS: usize = 6;

/// The middle of the picture, away from bars and subtitles, is in four by two regions.
const REGIONS: usize = 8;

pub type Blocks = [f32; BLOCKS];
/// Of each block's levels, as far as motion does not explain it.
pub type Change = [Blocks; PARTS];

pub struct Seen {
    pub number: u32,
    pub sketch: Arc<Sketch>,
    /// In [`Sketch::GRIDS`].
    pub planes: [Vec<u8>; 3],
    /// Since the frame before.
    pub change: Change,
    /// The sum of its sizes.
    pub amount: f32,
    /// Since then, in the tracker's pixels.
    pub motion: [Vector; BLOCKS],
    /// Of the mean block.
    pub speed: f32,
    /// Whether each block is clear of black bars.
    pub is_picture: [bool; BLOCKS],
    /// The mean square of the slopes in each region.
    detail: [f32; REGIONS],
}

impl Seen {
    pub fn new(
        number: u32,
        sketch: Arc<Sketch>,
        planes: [Vec<u8>; 3],
        flow: &Flow,
        last: Option<&Self>,
    ) -> Self {
        // Chroma has one cell for each block.
        let chroma = |plane: usize| -> Blocks {
            let (now, before) = (&planes[plane], last.map_or(&planes[plane], |last| &last.planes[plane]));
            from_fn(|block| {
                let [right, down] = flow.settled[block].map(|pixels| pixels / BLOCK as f32);
                let from = [(block % COLUMNS) as f32 - right, (block / COLUMNS) as f32 - down];
                f32::from(now[block]) - level_at(before, (COLUMNS, ROWS), from)
            })
        };
        let [first, second, third, fourth] = flow.change;
        let change = [first, second, third, fourth, chroma(1), chroma(2)];
        let detail = from_fn(|region| {
            let row = |y: usize| &planes[0][(6 + region / 4 * 12 + y) * SIZE.0 + 2 + region % 4 * 15..][..16];
            let squares = |one: &[u8], other: &[u8]| -> u32 {
                one.iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(*other)).pow(2)).sum()
            };
            (0..12).map(|y| squares(row(y), &row(y)[1..]) + squares(row(y), row(y + 1))).sum::<u32>() as f32
                / 372.0
        });
        let sizes: Blocks = from_fn(|block| change.iter().map(|part| part[block].abs()).sum());
        let speed =
            flow.settled.as_flattened().iter().map(|pixels| pixels.abs()).sum::<f32>() / BLOCKS as f32;
        Self {
            number,
            sketch,
            planes,
            change,
            amount: sizes.iter().sum(),
            speed,
            motion: flow.settled,
            is_picture: flow.is_picture,
            detail,
        }
    }

    pub fn luma(&self) -> &[u8] {
        &self.planes[0]
    }
}

/// A step goes by the place of the frame that it leads to. So steps `a..b` lead from frame `a - 1` to `b - 1`.
pub struct Stretch<'a> {
    pub frames: &'a [Seen],
    /// The steps that were taken for hard cuts,
    all_cuts: Vec<usize>,
    /// and those of them that can be no part of a quick transition.
    cuts: Vec<usize>,
    /// The sum of the changes before each step, without those of the cuts.
    sums: Vec<Change>,
}

impl<'a> Stretch<'a> {
    pub fn new(frames: &'a [Seen], cuts: &[u32]) -> Self {
        let cuts = cuts.iter().map(|&cut| frames.partition_point(|seen| seen.number < cut));
        let stands_alone = |&step: &usize| {
            let mut beside = [step - 1, step + 1].into_iter().filter_map(|other| frames.get(other));
            beside.all(|other| other.amount < 0.45 * frames[step].amount)
        };
        let all_cuts: Vec<usize> = cuts.filter(|step| (1..frames.len()).contains(step)).collect();
        let cuts: Vec<usize> = all_cuts.iter().copied().filter(stands_alone).collect();
        let (mut sums, mut sum) = (Vec::with_capacity(frames.len() + 1), [[0.0; BLOCKS]; PARTS]);
        for (step, seen) in frames.iter().enumerate() {
            sums.push(sum);
            if !cuts.contains(&step) {
                let parts = sum.as_flattened_mut().iter_mut().zip(seen.change.as_flattened());
                parts.for_each(|(sum, change)| *sum += change);
            }
        }
        sums.push(sum);
        Self { frames, all_cuts, cuts, sums }
    }

    /// The steps between the hard cuts on either side of `step`.
    pub fn run_around(&self, step: usize) -> Range<usize> {
        let next = self.cuts.partition_point(|&cut| cut <= step);
        let start = next.checked_sub(1).map_or(0, |last| self.cuts[last]);
        start + 1..self.cuts.get(next).copied().unwrap_or(self.frames.len())
    }

    /// Even one that may be part of a quick transition.
    pub fn has_cut(&self, steps: Range<usize>) -> bool {
        self.all_cuts.iter().any(|cut| steps.contains(cut))
    }

    pub fn is_cut(&self, step: usize) -> bool {
        self.cuts.binary_search(&step).is_ok()
    }

    pub fn change(&self, steps: Range<usize>, block: usize) -> [f32; PARTS] {
        from_fn(|part| self.sums[steps.end][part][block] - self.sums[steps.start][part][block])
    }

    /// How much each block has changed over `steps`.
    #[inline(always)]
    pub fn amounts(&self, steps: Range<usize>) -> Blocks {
        let mut amounts = [0.0; BLOCKS];
        for (after, before) in self.sums[steps.end].iter().zip(&self.sums[steps.start]) {
            for block in 0..BLOCKS {
                amounts[block] += (after[block] - before[block]).abs();
            }
        }
        amounts
    }

    /// About 0 for the same scene and 1 or more for unrelated ones.
    pub fn distance(&self, one: usize, other: usize) -> f32 {
        self.frames[one].sketch.distance(&self.frames[other].sketch)
    }

    /// From -1 to 1: whether the detail between two frames sinks as it does in a mix of two pictures, to a half in
    /// the middle, or goes straight from the one's to the other's. Motion hardly changes this.
    pub fn dip(&self, first: usize, last: usize) -> f32 {
        let mut sum = 0.0;
        for at in [3, 5, 7].map(|tenths| first + ((last - first) * tenths + 5) / 10) {
            let share = (at - first) as f32 / (last - first) as f32;
            for region in 0..REGIONS {
                let [old, own, new] = [first, at, last].map(|at| self.frames[at].detail[region] + 0.5);
                let fit = |expected: f32| 1.0 / (1.0 + (8.0 * (own - expected) / (own + expected)).powi(2));
                sum += fit((1.0 - share).powi(2) * old + share * share * new)
                    - fit((1.0 - share) * old + share * new);
            }
        }
        sum / (3 * REGIONS) as f32
    }

    /// From about 0 to 1: how much of frame `last` is the pattern of frame `first`, carried along by the motion
    /// between them, in whatever light.
    pub fn survival(&self, first: usize, last: usize) -> f32 {
        let (mut kept, mut all) = (0.0, 1.0);
        for block in (0..BLOCKS).filter(|&block| self.frames[last].is_picture[block]) {
            let centre = [block % COLUMNS, block / COLUMNS].map(|at| (at as f32 + 0.5) * BLOCK as f32);
            let source = self.frames[first + 1..=last].iter().rev().try_fold(centre, |[x, y], seen| {
                let [column, row] = [x, y].map(|at| at as usize / BLOCK);
                let is_inside = x >= 0.0 && y >= 0.0 && column < COLUMNS && row < ROWS;
                is_inside
                    .then(|| seen.motion[row * COLUMNS + column])
                    .map(|[right, down]| [x - right, y - down])
            });
            let Some(source) = source else { continue };
            let [old, new] =
                [(first, source), (last, centre)].map(|(at, place)| slopes(self.frames[at].luma(), place));
            let dot = |one: &[f32], other: &[f32]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
            let strength = (dot(&old, &old) * dot(&new, &new)).sqrt();
            // Plain blocks say little either way.
            kept += dot(&old, &new) / (strength + 100.0);
            all += strength / (strength + 100.0);
        }
        kept / all
    }
}

/// Across and down, in a patch around a place that is given in the tracker's pixels.
fn slopes(luma: &[u8], [x, y]: Vector) -> [f32; 32] {
    let patch: [[f32; 5]; 5] = from_fn(|row| {
        from_fn(|column| level_at(luma, SIZE, [x / 2.0 + column as f32 - 2.5, y / 2.0 + row as f32 - 2.5]))
    });
    from_fn(|at| {
        let (row, column, is_down) = (at / 8, at / 2 % 4, at % 2);
        patch[row + is_down][column + 1 - is_down] - patch[row][column]
    })
}

fn level_at(plane: &[u8], (width, height): (usize, usize), [x, y]: Vector) -> f32 {
    let (x, y) = (x.clamp(0.0, width as f32 - 1.001), y.clamp(0.0, height as f32 - 1.001));
    let (column, row) = (x as u8, y as u8);
    let (at, right, down) =
        (usize::from(row) * width + usize::from(column), x - f32::from(column), y - f32::from(row));
    let across = |at: usize| f32::from(plane[at]) * (1.0 - right) + f32::from(plane[at + 1]) * right;
    across(at) * (1.0 - down) + across(at + width) * down
}

/// How many of `gains`, from the first, add up to the most before they stall.
pub fn best_reach(gains: impl Iterator<Item = f32>) -> usize {
    let (mut sum, mut best) = (0.0, (0.0, 0));
    for (at, gain) in gains.enumerate() {
        sum += gain;
        if sum > best.0 {
            best = (sum, at + 1);
        } else if at > best.1 + 3 + best.1 / 2 {
            break;
        }
    }
    best.1
}
