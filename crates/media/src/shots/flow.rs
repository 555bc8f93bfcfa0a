//! Follows each block of a small picture from one frame to the next, to a fraction of a pixel.
//!
//! This is Lucas and Kanade's method, from coarse to fine, with each block's mean level left free.

use std::array::from_fn;

use crate::picture::vectorised;

pub const WIDTH: usize = 128;
pub const HEIGHT: usize = 80;
pub const BLOCK: usize = 8;
pub const COLUMNS: usize = WIDTH / BLOCK;
pub const ROWS: usize = HEIGHT / BLOCK;
pub const BLOCKS: usize = COLUMNS * ROWS;
/// Edges are repeated this far outwards.
const BORDER: usize = 8;
/// How far the whole picture is searched for, at a quarter of the size: a fifth of its width.
const REACH: isize = 6;
/// Noise gives a block about this much in squared slopes, so with no more it can't be followed.
const NOISE: f32 = 10.0;
/// Rows and columns at the edge that are no brighter than this are black bars.
const BAR_LEVEL: u8 = 22;

pub type Vector = [f32; 2];
/// How firmly a block's motion is known in each direction, as xx, xy and yy. An edge tells only the motion across it.
pub type Grip = [f32; 3];
type Patch = [[f32; BLOCK]; BLOCK];

/// What became of each block, row by row, since the frame before.
pub struct Flow {
    /// In pixels, to the right and down.
    pub motion: [Vector; BLOCKS],
    /// From 0 to 1: whether the block has detail both ways.
    pub detail: [f32; BLOCKS],
    /// From 0 to 1: whether it has, and was found again.
    pub trust: [f32; BLOCKS],
    pub grip: [Grip; BLOCKS],
    /// The motion that its neighbours agree on.
    pub settled: [Vector; BLOCKS],
    /// The change of each of its quarters that neither this nor standing still explains.
    pub change: [[f32; BLOCKS]; 4],
    /// Whether it is clear of black bars.
    pub is_picture: [bool; BLOCKS],
}

#[derive(Default)]
pub struct Tracker {
    /// The last frame at full, half and quarter size.
    last: Option<[Plane; 3]>,
    /// Where its blocks had come from, which is a good guess for the next.
    offsets: Vec<Vector>,
}

impl Tracker {
    pub fn follow(&mut self, luma: &[u8]) -> Flow {
        vectorised(
            #[inline(always)]
            || {
                let full = Plane::smoothed(luma);
                let half = full.halved();
                let quarter = half.halved();
                let now = [full, half, quarter];
                let (flow, offsets) =
                    compare(self.last.as_ref().unwrap_or(&now), &now, &self.offsets, bars(luma));
                (self.last, self.offsets) = (Some(now), offsets);
                flow
            },
        )
    }
}

#[inline(always)]
fn compare(
    last: &[Plane; 3],
    now: &[Plane; 3],
    earlier: &[Vector],
    inside: [[usize; 2]; 2],
) -> (Flow, Vec<Vector>) {
    let scaled = |vector: Vector, by: f32| [vector[0] * by, vector[1] * by];
    let earlier = |block: usize| earlier.get(block).copied().unwrap_or_default();
    let whole = scaled(now[2].offset_in(&last[2]), 2.0);
    let mut rough = Vec::with_capacity(BLOCKS / 4);
    for block in 0..BLOCKS / 4 {
        let (column, row) = (block % (COLUMNS / 2), block / (COLUMNS / 2));
        let guesses = [whole, [0.0; 2], scaled(earlier(2 * (row * COLUMNS + column)), 0.5)];
        rough.push(Template::new(&now[1], column, row).find(&last[1], &guesses, 3).0);
    }
    let rough = median_filtered(&rough, COLUMNS / 2);

    let zeros = [0.0; BLOCKS];
    let (motion, is_picture) = ([[0.0; 2]; BLOCKS], [false; BLOCKS]);
    let mut flow = Flow {
        motion,
        detail: zeros,
        trust: zeros,
        grip: [[0.0; 3]; BLOCKS],
        settled: motion,
        change: [zeros; 4],
        is_picture,
    };
    let mut offsets: Vec<Vector> = Vec::with_capacity(BLOCKS);
    for block in 0..BLOCKS {
        let (column, row) = (block % COLUMNS, block / COLUMNS);
        let template = Template::new(&now[0], column, row);
        let parent = scaled(rough[row / 2 * (COLUMNS / 2) + column / 2], 2.0);
        let neighbour = offsets.get(block.wrapping_sub(if column > 0 { 1 } else { COLUMNS }));
        let guesses = [parent, earlier(block), neighbour.copied().unwrap_or_default()];
        let (offset, misfit) = template.find(&last[0], &guesses, 2);
        offsets.push(offset);
        flow.motion[block] = scaled(offset, -1.0);
        flow.is_picture[block] = [column, row]
            .iter()
            .zip(inside)
            .all(|(at, [from, to])| at * BLOCK >= from && (at + 1) * BLOCK <= to);
        if flow.is_picture[block] && template.has_source(offset) {
            let weakest = template.weakest_slopes();
            flow.detail[block] = weakest * weakest / (weakest * weakest + 4.0 * NOISE * NOISE);
            let likeness = (1.0 - misfit / (template.slopes[0] + template.slopes[2] + NOISE)).max(0.0);
            flow.trust[block] = flow.detail[block] * likeness;
            flow.grip[block] = template.grip().map(|part| part * likeness * likeness);
        }
    }

    // A block by itself would follow the edge of a wipe, and so explain the wipe away.
    let offsets = median_filtered(&offsets, COLUMNS);
    for (block, &offset) in offsets.iter().enumerate() {
        let template = Template::bare(&now[0], block % COLUMNS, block / COLUMNS);
        let (moved, stayed) = (template.against(&last[0], offset), template.against(&last[0], [0.0; 2]));
        flow.settled[block] = scaled(offset, -1.0);
        let (offset, fit) = if stayed.misfit < moved.misfit { ([0.0; 2], stayed) } else { (offset, moved) };
        if template.has_source(offset) {
            flow.change.iter_mut().zip(fit.changes()).for_each(|(quarter, change)| quarter[block] = change);
        }
    }
    (flow, offsets)
}

/// The columns and the rows that lie between black bars, whose edges never move.
fn bars(luma: &[u8]) -> [[usize; 2]; 2] {
    let between = |count: usize, is_bar: &dyn Fn(usize) -> bool| {
        let thickness = (0..count / 2).take_while(|&at| is_bar(at) && is_bar(count - 1 - at)).count();
        let spared = if thickness > 0 { thickness + 1 } else { 0 };
        [spared, count - spared]
    };
    [
        between(WIDTH, &|x| (0..HEIGHT).all(|y| luma[y * WIDTH + x] <= BAR_LEVEL)),
        // Subtitles may lie on the lower bar.
        between(HEIGHT, &|y| {
            luma[y * WIDTH..][..WIDTH].iter().filter(|&&level| level > BAR_LEVEL).count()
                <= if y > HEIGHT / 2 { WIDTH * 3 / 4 } else { 0 }
        }),
    ]
}

fn median_filtered(vectors: &[Vector], columns: usize) -> Vec<Vector> {
    let rows = vectors.len() / columns;
    let middle = |[a, b, c]: [f32; 3]| a.min(b).max(a.max(b).min(c));
    let around = |at: usize, count: usize| [at.abs_diff(1), at, if at + 1 < count { at + 1 } else { at - 1 }];
    let median = |block: usize, axis: usize| {
        let (xs, ys) = (around(block % columns, columns), around(block / columns, rows));
        middle(ys.map(|y| middle(xs.map(|x| vectors[y * columns + x][axis]))))
    };
    (0..vectors.len()).map(|block| [median(block, 0), median(block, 1)]).collect()
}

struct Plane {
    width: usize,
    height: usize,
    /// With the border.
    levels: Vec<f32>,
}

impl Plane {
    #[inline(always)]
    fn from_rows(width: usize, height: usize, mut fill: impl FnMut(usize, &mut [f32])) -> Self {
        let stride = width + 2 * BORDER;
        let mut levels = vec![0.0; stride * (height + 2 * BORDER)];
        for (y, row) in levels.chunks_exact_mut(stride).skip(BORDER).take(height).enumerate() {
            fill(y, &mut row[BORDER..BORDER + width]);
            let (left, right) = (row[BORDER], row[BORDER + width - 1]);
            row[..BORDER].fill(left);
            row[BORDER + width..].fill(right);
        }
        for y in 0..BORDER {
            levels.copy_within(BORDER * stride..(BORDER + 1) * stride, y * stride);
            let last = (BORDER + height - 1) * stride;
            levels.copy_within(last..last + stride, last + (y + 1) * stride);
        }
        Self { width, height, levels }
    }

    /// Detail as fine as a pixel does not move as the picture does.
    #[inline(always)]
    fn smoothed(luma: &[u8]) -> Self {
        Self::from_rows(
            WIDTH,
            HEIGHT,
            #[inline(always)]
            |y, row| {
                let [above, own, below] =
                    [y.saturating_sub(1), y, (y + 1).min(HEIGHT - 1)].map(|y| &luma[y * WIDTH..][..WIDTH]);
                let mut sums = [0.0; WIDTH + 2];
                for x in 0..WIDTH {
                    sums[x + 1] =
                        f32::from(u16::from(above[x]) + 2 * u16::from(own[x]) + u16::from(below[x]));
                }
                (sums[0], sums[WIDTH + 1]) = (sums[1], sums[WIDTH]);
                for (x, level) in row[..WIDTH].iter_mut().enumerate() {
                    *level = (sums[x] + 2.0 * sums[x + 1] + sums[x + 2]) / 16.0;
                }
            },
        )
    }

    #[inline(always)]
    fn halved(&self) -> Self {
        Self::from_rows(
            self.width / 2,
            self.height / 2,
            #[inline(always)]
            |y, row| {
                let pairs = |y: usize| self.row(0, y as isize)[..self.width].as_chunks::<2>().0;
                for ((level, upper), lower) in row.iter_mut().zip(pairs(2 * y)).zip(pairs(2 * y + 1)) {
                    *level = (upper[0] + upper[1] + lower[0] + lower[1]) / 4.0;
                }
            },
        )
    }

    #[inline(always)]
    fn row(&self, x: isize, y: isize) -> &[f32] {
        &self.levels
            [(y + BORDER as isize) as usize * (self.width + 2 * BORDER) + (x + BORDER as isize) as usize..]
    }

    #[inline(always)]
    fn line(&self, x: isize, y: isize) -> [f32; BLOCK] {
        self.row(x, y).first_chunk().copied().unwrap_or_default()
    }

    /// Where the middle of this picture is in `other`, in whole pixels.
    #[inline(always)]
    fn offset_in(&self, other: &Self) -> Vector {
        let mut best = (f32::MAX, [0.0; 2]);
        for (right, down) in
            (-REACH..=REACH).flat_map(|right| (-REACH + 2..=REACH - 2).map(move |down| (right, down)))
        {
            let (mut sums, mut squares, mut count) = ([0.0; BLOCK], [0.0; BLOCK], 0.0);
            for y in (3..self.height as isize - 3).step_by(2) {
                for x in [4, 12, 20] {
                    let (own, other) = (self.line(x, y), other.line(x + right, y + down));
                    for at in 0..BLOCK {
                        sums[at] += own[at] - other[at];
                        squares[at] += (own[at] - other[at]) * (own[at] - other[at]);
                    }
                    count += BLOCK as f32;
                }
            }
            // Of places that fit about as well, the nearest.
            let misfit = (total(squares) - total(sums).powi(2) / count + count)
                * (1.0 + 0.02 * (right.abs() + down.abs()) as f32);
            if misfit < best.0 {
                best = (misfit, [right as f32, down as f32]);
            }
        }
        best.1
    }
}

/// A block of the new frame, to be looked for in the old.
struct Template {
    corner: Vector,
    levels: Patch,
    across: Patch,
    down: Patch,
    /// The sums of across², across × down and down².
    slopes: [f32; 3],
}

struct Fit {
    /// The old frame less the new.
    errors: Patch,
    /// The sum of their squares, without their mean.
    misfit: f32,
}

impl Fit {
    /// The new frame less the old, in the mean of each quarter.
    #[inline(always)]
    fn changes(&self) -> [f32; 4] {
        let half = |rows: &[[f32; BLOCK]]| {
            let line: [f32; BLOCK] = from_fn(|at| (rows[0][at] + rows[1][at]) + (rows[2][at] + rows[3][at]));
            [0, 4].map(|at| ((line[at] + line[at + 1]) + (line[at + 2] + line[at + 3])) / -16.0)
        };
        let ([first, second], [third, fourth]) = (half(&self.errors[..4]), half(&self.errors[4..]));
        [first, second, third, fourth]
    }
}

impl Template {
    /// One that is only compared, and so needs no slopes.
    #[inline(always)]
    fn bare(plane: &Plane, column: usize, row: usize) -> Self {
        let (x, y) = ((column * BLOCK) as isize, (row * BLOCK) as isize);
        let mut levels = Patch::default();
        for (line, levels) in (y..).zip(&mut levels) {
            *levels = plane.line(x, line);
        }
        Self {
            corner: [x as f32, y as f32],
            levels,
            across: Patch::default(),
            down: Patch::default(),
            slopes: [0.0; 3],
        }
    }

    #[inline(always)]
    fn new(plane: &Plane, column: usize, row: usize) -> Self {
        let bare = Self::bare(plane, column, row);
        let (across, down) = (bare.slope(plane, 1, 0), bare.slope(plane, 0, 1));
        Self { across, down, slopes: [dot(&across, &across), dot(&across, &down), dot(&down, &down)], ..bare }
    }

    /// Without its mean, since an even slope that moves looks like a change of level.
    #[inline(always)]
    fn slope(&self, plane: &Plane, right: isize, down: isize) -> Patch {
        let (x, mut slope) = (self.corner[0] as isize, Patch::default());
        for (y, line) in (self.corner[1] as isize..).zip(&mut slope) {
            let (ahead, behind) = (plane.line(x + right, y + down), plane.line(x - right, y - down));
            *line = from_fn(|at| (ahead[at] - behind[at]) / 2.0);
        }
        let mean = mean(&slope);
        slope.as_flattened_mut().iter_mut().for_each(|value| *value -= mean);
        slope
    }

    /// The smaller eigenvalue of the slopes: how well the block can be placed along its plainest direction.
    fn weakest_slopes(&self) -> f32 {
        let [xx, xy, yy] = self.slopes;
        ((xx + yy) / 2.0 - (((xx - yy) / 2.0).powi(2) + xy * xy).sqrt()).max(0.0)
    }

    /// The slopes, held to 1 in any direction, so that one sharp block is not worth many softer ones.
    fn grip(&self) -> Grip {
        let [xx, xy, yy] = self.slopes;
        let enough = 4.0 * NOISE;
        let determinant = (xx + enough) * (yy + enough) - xy * xy;
        [xx * (yy + enough) - xy * xy, xy * enough, yy * (xx + enough) - xy * xy]
            .map(|part| part / determinant)
    }

    /// Whether, at full size, the block was in the picture before.
    fn has_source(&self, offset: Vector) -> bool {
        let is_within = |axis: usize, side: usize| {
            (-1.5..=(side - BLOCK) as f32 + 1.5).contains(&(self.corner[axis] + offset[axis]))
        };
        is_within(0, WIDTH) && is_within(1, HEIGHT)
    }

    #[inline(always)]
    fn against(&self, plane: &Plane, offset: Vector) -> Fit {
        let place = |axis: usize, side: usize| {
            let at = (self.corner[axis] + offset[axis])
                .clamp(-(BORDER as f32), (side + BORDER - BLOCK - 1) as f32);
            (at.floor() as isize, at - at.floor())
        };
        let ((x, right), (y, down)) = (place(0, plane.width), place(1, plane.height));
        let mut errors = Patch::default();
        let mut upper = between(plane.line(x, y), plane.line(x + 1, y), right);
        for ((y, errors), own) in (y + 1..).zip(&mut errors).zip(&self.levels) {
            let lower = between(plane.line(x, y), plane.line(x + 1, y), right);
            let old = between(upper, lower, down);
            *errors = from_fn(|at| old[at] - own[at]);
            upper = lower;
        }
        let mean = mean(&errors);
        Fit { misfit: dot(&errors, &errors) - mean * mean * (BLOCK * BLOCK) as f32, errors }
    }

    /// The offset at which it fits best, starting from the best of `guesses`, and the misfit there.
    #[inline(always)]
    fn find(&self, plane: &Plane, guesses: &[Vector; 3], rounds: usize) -> (Vector, f32) {
        let (mut offset, mut fit) = (guesses[0], self.against(plane, guesses[0]));
        for &guess in &guesses[1..] {
            if (guess[0] - offset[0]).abs() + (guess[1] - offset[1]).abs() > 0.5 {
                let other = self.against(plane, guess);
                if other.misfit + NOISE < 0.8 * fit.misfit {
                    (offset, fit) = (guess, other);
                }
            }
        }
        let (xx, xy, yy) = (self.slopes[0] + NOISE, self.slopes[1], self.slopes[2] + NOISE);
        let determinant = xx * yy - xy * xy;
        for _ in 0..rounds {
            let (x, y) = (dot(&fit.errors, &self.across), dot(&fit.errors, &self.down));
            let step = [(xy * y - yy * x) / determinant, (xy * x - xx * y) / determinant];
            offset = from_fn(|axis| offset[axis] + step[axis].clamp(-1.5, 1.5));
            if step[0].abs() + step[1].abs() < 0.05 {
                break;
            }
            fit = self.against(plane, offset);
        }
        (offset, fit.misfit)
    }
}

#[inline(always)]
fn between(one: [f32; BLOCK], other: [f32; BLOCK], share: f32) -> [f32; BLOCK] {
    from_fn(|at| one[at] + share * (other[at] - one[at]))
}

#[inline(always)]
fn total(line: [f32; BLOCK]) -> f32 {
    ((line[0] + line[4]) + (line[2] + line[6])) + ((line[1] + line[5]) + (line[3] + line[7]))
}

#[inline(always)]
fn dot(one: &Patch, other: &Patch) -> f32 {
    let mut sums = [0.0; BLOCK];
    for (one, other) in one.iter().zip(other) {
        sums = from_fn(|at| sums[at] + one[at] * other[at]);
    }
    total(sums)
}

#[inline(always)]
fn mean(patch: &Patch) -> f32 {
    dot(patch, &[[1.0; BLOCK]; BLOCK]) / (BLOCK * BLOCK) as f32
}
