//! Takes a video's frames in order, and hands each to the searches for cuts, transitions and camera motion.

use std::sync::Arc;

use clipwright_core::time::{NANOS_PER_SECOND, Nanos};

use parking_lot::Mutex;

use super::{
    camera::{Axes, Camera},
    findings::Findings,
    flow::Tracker,
    gradual,
    hard::CutFinder,
    sketch::Sketch,
    stretch::{Seen, Stretch},
};

/// Frames that come faster than this are searched for hard cuts only, so that the rest need not mind the rate.
const SHORTEST_STEP: Nanos = NANOS_PER_SECOND / 35;
/// Gradual transitions are searched for in this many frames at a time,
const BATCH: usize = 900;
/// with this many more on either side.
const MARGIN: usize = 200;

/// All that the search needs of a frame.
pub struct Glimpse {
    pub number: u32,
    /// In [`Sketch::GRIDS`].
    pub coarse: [Vec<u8>; 3],
    /// Luma, at the size that the tracker takes.
    pub fine: Vec<u8>,
}

pub struct ShotFinder {
    /// When each frame starts, and then when the last ends.
    boundaries: Vec<Nanos>,
    cuts: CutFinder,
    tracker: Tracker,
    camera: Camera,
    recent: Vec<Seen>,
    /// How many of the recent frames have been searched.
    searched: usize,
}

impl ShotFinder {
    pub fn new(boundaries: Vec<Nanos>, axes: Axes) -> Self {
        let (cuts, tracker, recent) = Default::default();
        Self { boundaries, cuts, tracker, camera: Camera::new(axes), recent, searched: 0 }
    }

    /// The findings are locked only to add to them, since the player reads them meanwhile.
    pub fn add(&mut self, Glimpse { number, coarse, fine }: Glimpse, findings: &Mutex<Findings>) {
        let sketch = Arc::new(Sketch::of(&coarse));
        let cut = self.cuts.add(number, sketch.clone());
        findings.lock().cuts.extend(cut);
        let time = |number: u32| self.boundaries.get(number as usize).copied().unwrap_or(0);
        let since = self.recent.last().map_or(0, |last| time(number) - time(last.number));
        if !self.recent.is_empty() && since < SHORTEST_STEP {
            return;
        }
        let flow = self.tracker.follow(&fine);
        self.recent.push(Seen::new(number, sketch, coarse, &flow, self.recent.last()));
        let steps = self.camera.add(number, since as f32 / NANOS_PER_SECOND as f32, flow);
        findings.lock().steps.extend(steps);
        if self.recent.len() == self.searched + BATCH + MARGIN {
            self.search(self.searched + BATCH, findings);
            self.recent.drain(..self.searched + BATCH - MARGIN);
            self.searched = MARGIN;
        }
    }

    pub fn finish(mut self, findings: &Mutex<Findings>) {
        findings.lock().cuts.extend(self.cuts.finish());
        findings.lock().steps.extend(self.camera.settle());
        self.search(self.recent.len(), findings);
    }

    fn search(&self, until: usize, findings: &Mutex<Findings>) {
        let count = self.boundaries.len().saturating_sub(1) as u32;
        let number = |at: usize| self.recent.get(at).map_or(count, |seen| seen.number);
        let cuts: Vec<u32> = findings.lock().cuts.iter().map(|cut| cut.frame).collect();
        for mixed in gradual::find(&Stretch::new(&self.recent, &cuts)) {
            if (self.searched..until).contains(&mixed.start) {
                let start = mixed.start.checked_sub(1).map_or(0, |last| number(last) + 1);
                findings.lock().gradual.push(start..number(mixed.end));
            }
        }
    }
}
