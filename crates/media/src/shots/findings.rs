//! What the search of a video found.

use std::{cmp::Reverse, ops::Range};

use clipwright_core::{
    cuts::{self, CutEdit, Transition},
    shots::{Shot, ShotList},
    time::{Nanos, Span},
};
use serde::{Deserialize, Serialize};

use super::{camera::Step, hard::HardCut, moves};

/// Fewer frames than this beside a gradual transition are part of it, and no shot.
const SHORTEST_SHOT: u32 = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Findings {
    pub(super) cuts: Vec<HardCut>,
    pub(super) gradual: Vec<Range<u32>>,
    pub(super) steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundTransition {
    /// The frames that belong to neither shot. For a hard cut there are none.
    pub frames: Range<u32>,
    /// The one frame that stands for it: that of its clearest hard cut, or else its middle.
    pub cut: u32,
}

impl Findings {
    /// It grows whenever a transition is found.
    pub(crate) fn count(&self) -> usize {
        self.cuts.len() + self.gradual.len()
    }

    pub(crate) fn cuts_before(&self, frame: u32) -> usize {
        self.cuts.partition_point(|cut| cut.frame < frame)
    }

    /// In order, and with a shot between any two. A fade may open or close the video.
    pub fn transitions(&self) -> Vec<FoundTransition> {
        let within = |frame: u32| self.cuts_before(frame);
        let widened = |frames: &Range<u32>| {
            let near =
                within((frames.start + 1).saturating_sub(SHORTEST_SHOT))..within(frames.end + SHORTEST_SHOT);
            self.cuts[near]
                .iter()
                .fold(frames.clone(), |wide, cut| wide.start.min(cut.frame)..wide.end.max(cut.frame))
        };
        let mut all: Vec<_> = self
            .cuts
            .iter()
            .map(|cut| cut.frame..cut.frame)
            .chain(self.gradual.iter().map(widened))
            .collect();
        all.sort_by_key(|frames| (frames.start, Reverse(frames.end)));
        all.dedup_by(|next, last| {
            let is_one = next.start < last.end + if next.start < next.end { SHORTEST_SHOT } else { 1 };
            if is_one {
                last.end = last.end.max(next.end);
            }
            is_one
        });
        let with_cut = |frames: Range<u32>| {
            let hard = self.cuts[within(frames.start)..within(frames.end + 1)].iter();
            let clearest = hard.max_by(|one, other| one.change.total_cmp(&other.change));
            FoundTransition {
                cut: clearest.map_or(frames.start.midpoint(frames.end), |cut| cut.frame),
                frames,
            }
        };
        all.into_iter().map(with_cut).collect()
    }

    /// With people's corrections. `boundaries` has each frame's start, and then the last one's end.
    pub fn shots(&self, boundaries: &[Nanos], stream: u32, edits: &[CutEdit]) -> ShotList {
        let time = |frame: u32| boundaries.get(frame as usize).copied();
        let in_time = |FoundTransition { frames, .. }| {
            Some(Transition { start_ns: time(frames.start)?, end_ns: time(frames.end)? })
        };
        let found: Vec<_> = self.transitions().into_iter().filter_map(in_time).collect();
        let transitions = cuts::corrected(&found, edits, stream);
        let frame = |time: Nanos| boundaries.partition_point(|&start| start < time) as u32;
        let step = |frame: u32| self.steps.partition_point(|step| step.frame < frame);
        let shot = |span: Span| {
            // The step to a shot's first frame comes from outside it.
            let (first, end) = (step(frame(span.start_ns) + 1), step(frame(span.end_ns)));
            Shot { span, moves: moves::propose(&self.steps[first.min(end)..end]) }
        };
        let spans = cuts::shots_between(&transitions, boundaries.last().copied().unwrap_or(0));
        ShotList { stream, shots: spans.into_iter().map(shot).collect(), transitions }
    }
}
