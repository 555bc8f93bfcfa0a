//! Finds hard cuts.
//!
//! A cut is a change between two frames that motion doesn't explain, that stands out from the changes around
//! it, and that lasts: after a flash, the picture comes back.

use std::{collections::VecDeque, sync::Arc};

use serde::{Deserialize, Serialize};

use super::sketch::Sketch;

/// The frames on either side that a change is judged against, and so the longest flash.
const CONTEXT: usize = 8;
/// The change that makes a cut between two shots in which nothing moves.
const LEAST_CHANGE: f32 = 0.36;
/// How much more it takes for each unit of change in the frames around.
const MOTION_ALLOWANCE: f32 = 1.1;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct HardCut {
    /// The new shot's first.
    pub frame: u32,
    pub change: f32,
}

struct Seen {
    number: u32,
    sketch: Arc<Sketch>,
    /// From the frame before.
    change: f32,
}

/// Takes frames in order, and reports each cut a few frames after it.
#[derive(Default)]
pub struct CutFinder {
    recent: VecDeque<Seen>,
    /// How many of the recent frames have been judged.
    judged: usize,
}

impl CutFinder {
    pub fn add(&mut self, number: u32, sketch: Arc<Sketch>) -> Option<HardCut> {
        let change = self.recent.back().map_or(0.0, |last| last.sketch.distance(&sketch));
        self.recent.push_back(Seen { number, sketch, change });
        if self.judged > CONTEXT {
            self.recent.pop_front();
            self.judged -= 1;
        }
        if self.recent.len() > self.judged + CONTEXT { self.judge_next() } else { None }
    }

    pub fn finish(&mut self) -> Vec<HardCut> {
        (self.judged..self.recent.len()).filter_map(|_| self.judge_next()).collect()
    }

    fn judge_next(&mut self) -> Option<HardCut> {
        let at = self.judged;
        self.judged += 1;
        (at > 0 && self.is_cut(at))
            .then(|| HardCut { frame: self.recent[at].number, change: self.recent[at].change })
    }

    fn is_cut(&self, at: usize) -> bool {
        let (before, after) = (at.saturating_sub(CONTEXT)..at, at..self.recent.len().min(at + CONTEXT));
        let motion =
            (self.usual_change(before.clone().rev()) + self.usual_change(after.clone().skip(1))) / 2.0;
        let needed = LEAST_CHANGE + MOTION_ALLOWANCE * motion;
        // One blank frame between two shots is one cut, at the frame where the new shot starts.
        let blank = |at: usize| self.recent.get(at).map(|seen| seen.sketch.is_blank());
        if self.recent[at].change < needed || (blank(at), blank(at + 1)) == (Some(true), Some(false)) {
            return false;
        }
        let distance =
            |one: usize, other: usize| self.recent[one].sketch.distance(&self.recent[other].sketch);
        // Among many pairs, the closest is a little closer than the neighbours by chance.
        let lasting = |one: usize, other: usize| {
            // With another cut between them, two frames may be somewhat alike without being the same scene.
            let share =
                if (one + 1..=other).any(|between| between != at && self.recent[between].change > needed) {
                    0.4
                } else {
                    0.6
                };
            (0.85 * needed).max(share * self.recent[at].change)
        };
        before.into_iter().all(|one| after.clone().all(|other| distance(one, other) >= lasting(one, other)))
    }

    /// The second largest of the nearest changes: one may be another cut, and most may be repeated frames.
    fn usual_change(&self, frames: impl Iterator<Item = usize>) -> f32 {
        let mut changes: Vec<f32> = frames.take(5).map(|at| self.recent[at].change).collect();
        changes.sort_by(|one, other| other.total_cmp(one));
        changes.get(1).copied().unwrap_or(0.0)
    }
}
