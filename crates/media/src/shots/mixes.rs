//! Finds dissolves and wipes of any shape.
//!
//! In either, each part of the picture goes from one level to another, once, and motion does not explain it.
//! Every such sweep is a candidate, and counts if the signs of a transition outweigh those of action or of light.

use std::ops::Range;

use super::{
    flow::BLOCKS,
    stretch::{Stretch, best_reach},
    sweeps::{self, Sweep, contrast},
};

/// In steps, on either side. With fewer, there is nothing to tell a transition from.
const SHORTEST_SHOT: usize = 3;

/// The frames of each, the likeliest first.
pub fn find(stretch: &Stretch) -> Vec<Range<usize>> {
    let judged = |sweep: Sweep| {
        let run = stretch.run_around(sweep.middle as usize);
        let steps = extent(stretch, &sweep, &run)?;
        let odds = log_odds(stretch, &sweep, &steps, &run)?;
        // The first and last steps are too small to find, most of all where a wipe grows from a point.
        let is_dissolve = stretch.dip(steps.start - 1, steps.end - 1) > 0.2;
        let margin = if is_dissolve { 1 } else { (1 + steps.len() / 10).min(3) };
        Some((
            odds,
            steps.start.saturating_sub(margin).max(run.start + 2)
                ..(steps.end - 1 + margin).min(run.end - SHORTEST_SHOT),
        ))
    };
    let mut likely: Vec<_> = sweeps::find(stretch).into_iter().filter_map(judged).collect();
    likely.sort_by(|one, other| other.0.total_cmp(&one.0));
    likely.into_iter().map(|(_, frames)| frames).collect()
}

/// The steps that carry on the sweep's change at something like its rate.
fn extent(stretch: &Stretch, sweep: &Sweep, run: &Range<usize>) -> Option<Range<usize>> {
    if run.len() < 3 * SHORTEST_SHOT {
        return None;
    }
    let mut gains = vec![0.0; run.end];
    for block in 0..BLOCKS {
        let change = stretch.change(sweep.steps_of(block, 0.0, run), block);
        let weight = 1.0 / (change.iter().map(|part| part * part).sum::<f32>() + 400.0);
        for step in sweep.steps_of(block, sweep.window as f32 * 0.7, run) {
            let parts = stretch.frames[step].change.iter().zip(change);
            gains[step] += weight * parts.map(|(own, all)| own[block] * all).sum::<f32>();
        }
    }
    let middle = (sweep.middle as usize).clamp(run.start, run.end);
    let rate = gains.iter().sum::<f32>() / sweep.length();
    let gain = |step: usize| gains[step].min(2.0 * rate) - 0.25 * rate;
    let start = middle - best_reach((run.start..middle).rev().map(gain));
    let end = middle + best_reach((middle..run.end).map(gain));
    (end - start >= 3 && start >= run.start + SHORTEST_SHOT && end + SHORTEST_SHOT <= run.end)
        .then_some(start..end)
}

/// That `steps` are a transition, unless that is unlikely. The weights come from a logistic regression on made videos,
/// but length counts for more: their shots are short, and over seconds any moving scene becomes another.
fn log_odds(stretch: &Stretch, sweep: &Sweep, steps: &Range<usize>, run: &Range<usize>) -> Option<f32> {
    let (first, last, frames) = (steps.start - 1, steps.end - 1, stretch.frames);
    let is_picture = |&block: &usize| frames[first].is_picture[block] || frames[last].is_picture[block];
    let blocks: Vec<usize> = (0..BLOCKS).filter(is_picture).collect();
    let mean = |of: &dyn Fn(usize) -> f32| {
        blocks.iter().map(|&block| of(block)).sum::<f32>() / (blocks.len() + 1) as f32
    };

    let amounts = stretch.amounts(steps.clone());
    let total = amounts.iter().sum::<f32>() + 1.0;
    let before = steps.start.saturating_sub(steps.len()).max(run.start)..steps.start;
    let after = steps.end..run.end.min(steps.end + steps.len());
    let share = steps.len() as f32 / (before.len() + after.len()) as f32;
    let around = [before, after].map(|steps| stretch.amounts(steps));
    let stands_out = mean(&|block| contrast(amounts[block], (around[0][block] + around[1][block]) * share));
    let in_turn = sweep.contrast * BLOCKS as f32 / (blocks.len() + 1) as f32;
    let wipe = sweep.crossing.abs() / sweep.length();
    let largest_step = steps.clone().map(|step| frames[step].amount).fold(0.0, f32::max) / total;
    let pixels = frames[first].luma().iter().zip(frames[last].luma());
    let difference = pixels.map(|(old, new)| u32::from(old.abs_diff(*new))).sum::<u32>() as f32 / 4.0;
    let unexplained = (total / (difference + 1.0)).min(0.8);
    let quarters = || (0..BLOCKS).flat_map(|block| stretch.change(steps.clone(), block).into_iter().take(4));
    let one_way = quarters().sum::<f32>().abs() / (quarters().map(f32::abs).sum::<f32>() + 1.0);
    let motion =
        (frames[steps.clone()].iter().map(|seen| seen.speed).sum::<f32>() / steps.len() as f32 + 0.2).ln();
    let dip = stretch.dip(first, last);
    let cheap = -0.5 + (3.0 + 2.0 * wipe) * in_turn + 3.2 * stands_out + 2.5 * dip + 4.5 * unexplained
        - 1.6 * (largest_step + one_way + wipe)
        - (1.1 * motion).max(2.6 * motion - 2.7)
        - 0.028 * steps.len() as f32;
    // One step that is nearly all of it is a hard cut. And it is not enough that nothing speaks against it.
    if largest_step > 0.8 || in_turn + stands_out + dip < 0.4 {
        return None;
    }

    // A little further out, a flash is over. These signs are dear, and can only lower the odds.
    let (early, late) = (first.saturating_sub(4).max(run.start - 1), (last + 4).min(run.end - 1));
    let lowered =
        |odds: f32, by: &dyn Fn() -> f32| (odds > 0.0).then(|| odds - by()).filter(|&odds| odds > 0.0);
    let likeness = |one: usize, other: usize| (1.2 - stretch.distance(one, other)).max(0.0);
    let odds = lowered(cheap, &|| 14.0 * (stretch.survival(early, late) - 0.1).max(0.0))?;
    lowered(odds, &|| 4.2 * likeness(first, last).max(likeness(early, late)))
}
