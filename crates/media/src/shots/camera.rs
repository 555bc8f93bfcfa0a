//! The motion of the picture as a whole, from that of its blocks.
//!
//! In one frame a slow camera and a slow actor differ by less than the noise. So the blocks that move with the
//! background are chosen over a quarter of a second, and each frame's motion is then read from those.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::{
    flow::{BLOCKS, COLUMNS, Flow, Grip, HEIGHT, ROWS, Vector, WIDTH},
    stretch::Blocks,
};

const CHOOSING_SECONDS: f32 = 0.25;
/// A frame in which less than this share of the detail is found again tells nothing: a cut, a flash or a blur.
const LEAST_FOUND: f32 = 0.3;
const FEWEST_BLOCKS: f32 = 3.0;
/// How far a block may stray from the background's motion, in the tracker's pixels,
const TOLERANCE: f32 = 0.15;
/// and how much more for each unit of that motion.
const TOLERANCE_OF_MOTION: f32 = 0.12;
/// Each starts from another of the firmest blocks.
const TRIALS: usize = 48;

/// The stored picture's top edge and left edge as they are shown, to the right and down, where the longer is 1.
pub type Axes = [Vector; 2];

/// How far the picture moves right and down, grows and turns clockwise, about its centre.
pub type Shift = [f32; 4];

/// From the frame that was followed before.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Step {
    pub frame: u32,
    pub seconds: f32,
    pub shift: Shift,
}

pub struct Camera {
    /// How far a unit of each part of a shift moves each block, along the tracker's x and along its y.
    levers: [[Shift; 2]; BLOCKS],
    /// Subjects keep to the middle and stand on the lower edge, so the other edges count for more.
    say: Blocks,
    /// From 0 to 1: how well each block has lately moved with the background.
    belonging: Blocks,
    waiting: Vec<(u32, f32, Flow)>,
}

impl Camera {
    pub fn new([top, left]: Axes) -> Self {
        let place = |block: usize| -> Vector {
            let share = |at: usize, count: usize| (at as f32 + 0.5) / count as f32 - 0.5;
            from_fn(|axis| {
                top[axis] * share(block % COLUMNS, COLUMNS) + left[axis] * share(block / COLUMNS, ROWS)
            })
        };
        let levers = |[x, y]: Vector| {
            [(top, WIDTH), (left, HEIGHT)].map(|(edge, pixels)| {
                let [right, down] =
                    edge.map(|part| part * pixels as f32 / (edge[0].powi(2) + edge[1].powi(2)));
                [right, down, right * x + down * y, down * x - right * y]
            })
        };
        let say = from_fn(place).map(|[x, y]| 0.05 + 4.0 * (x * x + y.min(0.0).powi(2)));
        Self { levers: from_fn(place).map(levers), say, belonging: [0.0; BLOCKS], waiting: Vec::new() }
    }

    pub fn add(&mut self, frame: u32, seconds: f32, flow: Flow) -> Vec<Step> {
        let (found, detail) = (flow.trust.iter().sum::<f32>(), flow.detail.iter().sum::<f32>());
        if seconds <= 0.0 || found < FEWEST_BLOCKS.max(LEAST_FOUND * detail) {
            let steps = self.settle();
            self.belonging = [0.0; BLOCKS];
            return steps;
        }
        self.waiting.push((frame, seconds, flow));
        let waited: f32 = self.waiting.iter().map(|(_, seconds, _)| seconds).sum();
        if waited >= CHOOSING_SECONDS { self.settle() } else { Vec::new() }
    }

    /// Gives the steps of the frames that wait.
    pub fn settle(&mut self) -> Vec<Step> {
        let waiting = std::mem::take(&mut self.waiting);
        if waiting.is_empty() {
            return Vec::new();
        }
        let (flows, count) = (|| waiting.iter().map(|(.., flow)| flow), waiting.len() as f32);
        let motion = from_fn(|block| from_fn(|axis| flows().map(|flow| flow.motion[block][axis]).sum()));
        let grip =
            from_fn(|block| from_fn(|part| flows().map(|flow| flow.grip[block][part]).sum::<f32>() / count));
        let votes = from_fn(|block| self.say[block] * (0.15 + self.belonging[block]));
        let agreement = self.background(&motion, &grip, &votes);
        self.belonging = from_fn(|block| 0.7 * self.belonging[block] + 0.3 * agreement[block]);
        let weights: Blocks = from_fn(|block| votes[block] * agreement[block]);
        let step = |(frame, seconds, flow): &(u32, f32, Flow)| {
            let shift = self.fit(&flow.motion, &flow.grip, weights.into_iter().enumerate());
            Step { frame: *frame, seconds: *seconds, shift }
        };
        waiting.iter().map(step).collect()
    }

    /// From 0 to 1: whether each block is in the weightiest group of those that move together.
    fn background(&self, motion: &[Vector; BLOCKS], grip: &[Grip; BLOCKS], votes: &Blocks) -> Blocks {
        let strength: Blocks = from_fn(|block| grip[block][0] + grip[block][2]);
        let say: Blocks = from_fn(|block| votes[block] * strength[block]);
        let travel =
            (0..BLOCKS).map(|block| say[block] * motion[block][0].hypot(motion[block][1])).sum::<f32>();
        let tolerance = TOLERANCE + TOLERANCE_OF_MOTION * travel / (say.iter().sum::<f32>() + 1e-6);
        let agreement = |shift: Shift| -> Blocks {
            from_fn(|block| {
                let [x, y] = from_fn(|axis| motion[block][axis] - dot(self.levers[block][axis], shift));
                let [xx, xy, yy] = grip[block];
                let stray = (xx * x * x + 2.0 * xy * x * y + yy * y * y) / (strength[block] + 1e-6);
                (1.0 + stray / (tolerance * tolerance)).powi(-2)
            })
        };
        let mut voters: Vec<usize> = (0..BLOCKS).collect();
        voters.sort_by(|&one, &other| (say[other] * strength[other]).total_cmp(&(say[one] * strength[one])));
        voters.truncate(TRIALS);
        voters.sort();
        let trial = |number: usize| {
            // Blocks from all over the picture, the same each time.
            let few = [0, 9 + number * 5 % 13, 25 + number * 7 % 15]
                .map(|on| (voters[(number + on) % voters.len()], 1.0));
            let agreement = agreement(self.fit(motion, grip, few.into_iter()));
            (say.iter().zip(agreement).map(|(say, agreement)| say * agreement).sum::<f32>(), agreement)
        };
        let start = (0..TRIALS).map(trial).max_by(|one, other| one.0.total_cmp(&other.0));
        (0..4).fold(start.map_or([1.0; BLOCKS], |start| start.1), |last, _| {
            agreement(self.fit(motion, grip, (0..BLOCKS).map(|block| (block, votes[block] * last[block]))))
        })
    }

    /// By weighted least squares. What the blocks say nothing of is taken to stand still.
    fn fit(
        &self,
        motion: &[Vector; BLOCKS],
        grip: &[Grip; BLOCKS],
        weights: impl Iterator<Item = (usize, f32)>,
    ) -> Shift {
        let (mut matrix, mut sums) = ([[0.0; 4]; 4], [0.0; 4]);
        for (block, weight) in weights {
            let ([across, down], [xx, xy, yy]) = (self.levers[block], grip[block].map(|part| part * weight));
            for part in 0..4 {
                let (x, y) = (xx * across[part] + xy * down[part], xy * across[part] + yy * down[part]);
                matrix[part] = from_fn(|other| matrix[part][other] + x * across[other] + y * down[other]);
                sums[part] += x * motion[block][0] + y * motion[block][1];
            }
        }
        let stillness = 0.004 * (matrix[0][0] + matrix[1][1]) + 1e-3;
        (0..4).for_each(|part| matrix[part][part] += stillness);
        for pivot in 0..4 {
            for row in (0..4).filter(|&row| row != pivot) {
                let factor = matrix[row][pivot] / matrix[pivot][pivot];
                matrix[row] = from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
                sums[row] -= factor * sums[pivot];
            }
        }
        from_fn(|part| sums[part] / matrix[part][part])
    }
}

fn dot(one: Shift, other: Shift) -> f32 {
    (one[0] * other[0] + one[1] * other[1]) + (one[2] * other[2] + one[3] * other[3])
}
