//! Finds wipes and pushes by their seam: a straight edge that crosses the whole picture at an even pace.

use std::{array::from_fn, ops::Range};

use super::{
    flow::{HEIGHT, WIDTH},
    stretch::{SIZE, Stretch},
};

/// In steps.
const LENGTHS: Range<usize> = 7..100;
/// The share of a line that must be an edge, in each frame, give or take a line; and in the mean, beyond what is there anyway.
const LEAST_EDGE: f32 = 0.15;
const LEAST_MEAN_EDGE: f32 = 0.13;
/// Over few steps, edges line up by chance.
const CHANCE: f32 = 1.2;

/// The frames of each, the clearest first.
pub fn find(stretch: &Stretch) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for (axis, side) in [SIZE.0, SIZE.1].into_iter().enumerate() {
        let edges: Vec<_> = stretch.frames.iter().map(|seen| edges(seen.luma(), axis)).collect();
        for (length, sign) in LENGTHS.flat_map(|length| [(length, 1.0), (length, -1.0)]) {
            // Black bars hide its start and end.
            let hidden = length.div_ceil(7);
            let line =
                |step: usize| ((0.5 + sign * (step as f32 / length as f32 - 0.5)) * side as f32) as usize;
            let lines: Vec<_> = (hidden..=length - hidden).map(|step| (step, line(step))).collect();
            for first in 0..edges.len().saturating_sub(length) {
                let add = |sum: f32, &(step, line): &(usize, usize)| {
                    let (edge, near) = (edges[first + step][line], &edges[first + step][line - 1..=line + 1]);
                    // A pillar is there before or after, too.
                    near.iter()
                        .any(|&edge| edge >= LEAST_EDGE)
                        .then(|| sum + edge - edges[first][line].max(edges[first + length][line]))
                };
                let mean = lines.iter().try_fold(0.0, add).unwrap_or(0.0) / lines.len() as f32;
                if mean >= LEAST_MEAN_EDGE + CHANCE / length as f32
                    && parts_scenes(stretch, first..first + length, axis, sign)
                {
                    found.push((mean, first + 1..first + length));
                }
            }
        }
    }
    found.sort_by(|one, other| other.0.total_cmp(&one.0));
    found.into_iter().map(|(_, frames)| frames).collect()
}

/// A doorpost in a pan has no other scene behind it, or else moves as the picture did before or does after.
fn parts_scenes(
    stretch: &Stretch,
    Range { start: first, end: last }: Range<usize>,
    axis: usize,
    sign: f32,
) -> bool {
    let (run, speed) =
        (stretch.run_around(first), sign * [WIDTH, HEIGHT][axis] as f32 / (last - first) as f32);
    let has_other_pace = |steps: Range<usize>| {
        let motions = stretch.frames[steps].iter().flat_map(|seen| &seen.motion);
        (motions.clone().map(|motion| motion[axis] / speed).sum::<f32>() / motions.count() as f32 - 1.0).abs()
            > 0.4
    };
    first >= run.start + 2
        && last + 3 < run.end
        && has_other_pace(first - 2..first + 1)
        && has_other_pace(last + 1..last + 4)
        && stretch.survival(first, last) < 0.25
        && stretch.distance(first, last) > 0.6
}

/// For each column, or each row, the share of it that differs across it far more than beside it.
fn edges(luma: &[u8], axis: usize) -> [f32; SIZE.0] {
    let (width, height) = SIZE;
    let stride = [1, width][axis];
    let mut marks = [0u8; SIZE.0 * SIZE.1];
    let [far, near, next, beyond] =
        [0, 2, 4, 6].map(|lines| &luma[lines * stride..][..luma.len() - 6 * stride]);
    for (at, mark) in marks[3 * stride..][..far.len()].iter_mut().enumerate() {
        let beside = far[at].abs_diff(near[at]).max(next[at].abs_diff(beyond[at]));
        *mark = u8::from(near[at].abs_diff(next[at]) > beside.saturating_add(beside / 2).saturating_add(4));
    }
    let rows = marks.as_chunks::<{ SIZE.0 }>().0;
    if axis == 0 {
        let counts = rows.iter().fold([0u8; SIZE.0], |counts, row| from_fn(|x| counts[x] + row[x]));
        counts.map(|count| f32::from(count) / height as f32)
    } else {
        from_fn(|y| rows.get(y).map_or(0.0, |row| f32::from(row.iter().sum::<u8>()) / width as f32))
    }
}
