//! Finds fades: the picture sinks into black or white, or rises from it.

use std::ops::Range;

use super::{
    flow::BLOCKS,
    stretch::{SIZE, Seen, Stretch, best_reach},
};

/// In steps, each way.
const LONGEST_RAMP: usize = 90;
/// A blank picture that lasts longer than this many frames, and has a hard cut at its other end, is a shot.
const LONGEST_PAUSE: usize = 10;
/// What comes back to the same scene within this many frames is a flash.
const LONGEST_FLASH: usize = 16;
const LEAST_DISTANCE: f32 = 0.3;

/// Of the middle of a frame, away from bars and subtitles.
#[derive(Clone, Copy)]
struct Light {
    level: f32,
    contrast: f32,
}

impl Light {
    fn of(seen: &Seen) -> Self {
        let (width, height) = SIZE;
        let rows = (height * 9 / 40..height * 30 / 40)
            .map(|y| &seen.luma()[y * width..][width / 7..width - width / 7]);
        let mean = |measure: &dyn Fn(&[u8]) -> u32| {
            rows.clone().map(measure).sum::<u32>() as f32
                / rows.clone().map(<[u8]>::len).sum::<usize>() as f32
        };
        let level = mean(&|row| row.iter().map(|&level| u32::from(level)).sum());
        let rounded = level.round() as u8;
        Self {
            level,
            contrast: mean(&|row| row.iter().map(|&level| u32::from(level.abs_diff(rounded))).sum()),
        }
    }

    /// How much of a picture there is, if it is nearer to black or if it is nearer to white.
    fn strength(self, is_white: bool) -> f32 {
        (if is_white { 235.0 - self.level } else { self.level - 16.0 }).max(0.0) + self.contrast
    }
}

/// The frames of each fade.
pub fn find(stretch: &Stretch) -> Vec<Range<usize>> {
    let lights: Vec<Light> = stretch.frames.iter().map(Light::of).collect();
    let mut fades: Vec<Range<usize>> = Vec::new();
    for is_white in [false, true] {
        let strengths: Vec<f32> = lights.iter().map(|light| light.strength(is_white)).collect();
        let mut at = 0;
        while at < strengths.len() {
            let end = at
                + strengths[at..]
                    .iter()
                    .take_while(|&&strength| strength < if is_white { 30.0 } else { 12.0 })
                    .count();
            if end > at {
                fades.extend(Dip { stretch, strengths: &strengths, is_white }.fade_around(at..end));
            }
            at = end + 1;
        }
    }
    fades
}

struct Dip<'a> {
    stretch: &'a Stretch<'a>,
    strengths: &'a [f32],
    is_white: bool,
}

impl Dip<'_> {
    fn fade_around(&self, faint: Range<usize>) -> Option<Range<usize>> {
        let least = self.strengths[faint.clone()].iter().copied().fold(f32::MAX, f32::min);
        let mut blank = faint.filter(|&at| self.strengths[at] <= least + 1.5);
        let first = blank.next()?;
        let (last, count) = (blank.next_back().unwrap_or(first), self.strengths.len());
        // The last frame of the old shot and the first of the new, where the picture is whole.
        let before = first - self.ramp((1..=first).rev(), -1.0);
        let after = last + self.ramp(last + 1..count, 1.0);
        let is_ramp = |blank: usize, whole: usize| {
            blank.abs_diff(whole) >= 2 && self.strengths[whole] >= (4.0 * least).max(12.0)
        };
        let (sinks, rises) = (is_ramp(first, before), is_ramp(last, after));
        if !sinks && !rises {
            return None;
        }
        let is_brief = last - first < LONGEST_PAUSE;
        let start = match sinks {
            true => before + 1,
            false if first == 0 || is_brief => first,
            false => last + 1,
        };
        let end = match rises {
            true => after,
            false if last + 1 == count || is_brief => last + 1,
            false => first,
        };
        let is_flash = || {
            let is_quick = end - start <= LONGEST_FLASH;
            let comes_back =
                || self.stretch.distance(start - 1, end) < LEAST_DISTANCE + self.drift(start - 1, end);
            // The search for hard cuts has looked across a sudden flash, and knows best.
            let is_sudden = is_quick && !sinks && !self.stretch.has_cut(start..end + 1);
            start > 0 && end < count && (is_sudden || (is_quick || !sinks || !rises) && comes_back())
        };
        (!is_flash()).then_some(start..end)
    }

    /// How much the scenes on either side change by themselves in as long a time.
    fn drift(&self, before: usize, after: usize) -> f32 {
        let length = after - before;
        let back = (1..=before).rev().take(length).take_while(|&step| !self.stretch.is_cut(step)).count();
        let on = (after + 1..self.strengths.len())
            .take(length)
            .take_while(|&step| !self.stretch.is_cut(step))
            .count();
        self.stretch.distance(before - back, before).min(self.stretch.distance(after, after + on)).min(0.3)
    }

    /// For how many of `steps`, which lead away from a blank frame, the picture keeps growing stronger.
    fn ramp(&self, steps: impl Iterator<Item = usize>, sign: f32) -> usize {
        let towards = if self.is_white { -sign } else { sign };
        // A quick fade's first steps look like cuts.
        let steps = steps
            .take(LONGEST_RAMP)
            .enumerate()
            .take_while(|&(nth, step)| nth < 3 || !self.stretch.is_cut(step));
        let gains: Vec<f32> = steps
            .map(|(_, step)| {
                towards * self.stretch.frames[step].change[..4].as_flattened().iter().sum::<f32>()
                    / (4 * BLOCKS) as f32
            })
            .collect();
        let mut reach = gains.len().min(3);
        for _ in 0..6 {
            let rate = gains[..reach].iter().sum::<f32>() / reach.max(1) as f32;
            reach = best_reach(gains.iter().map(|gain| gain - (0.35 * rate).max(0.1)));
        }
        reach
    }
}
