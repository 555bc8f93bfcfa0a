//! Finds hard cuts.
//!
//! A cut is a change between two frames that motion doesn't explain, that stands out from the changes around
//! it, and that lasts: after a flash, the picture comes back.

mod sketch;

use std::{collections::VecDeque, iter, ops::Range, panic::resume_unwind, sync::Arc, thread};

use parking_lot::Mutex;

use sketch::Sketch;

use crate::{
    decode::{
        decoder::Threads,
        reader::{Frame, FrameReader},
    },
    error::{MediaError, Result},
    video::Video,
};

/// The frames on either side that a change is judged against, and so the longest flash.
const CONTEXT: usize = 8;
/// The change that makes a cut between two shots in which nothing moves.
const LEAST_CHANGE: f32 = 0.36;
/// How much more it takes for each unit of change in the frames around.
const MOTION_ALLOWANCE: f32 = 1.1;

/// The first frame of each new shot. Stretches of the video are searched side by side, one decoder to a core,
/// which wastes less than one decoder's threads do.
pub fn find_cuts(video: &Arc<Video>) -> Result<Vec<u32>, MediaError> {
    let cores = thread::available_parallelism().map_or(1, usize::from).min(8);
    let count = video.index().frame_count();
    let stretches = stretches(&video.index().keyframes(), count, cores as u32);
    let balanced = stretches.iter().all(|stretch| stretch.len() <= count as usize / cores);
    let (stretches, workers, threads) = if balanced {
        (stretches, cores, Threads::One)
    } else {
        (iter::once(0..count).collect(), 1, Threads::All)
    };

    let queue = Mutex::new(stretches.into_iter());
    let next = || queue.lock().next();
    let work = || {
        let mut reader = FrameReader::with_threads(video, threads)?;
        iter::from_fn(next).map(|stretch| search(&mut reader, stretch)).collect::<Result<Vec<_>>>()
    };
    let found: Result<Vec<_>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
    });
    let mut cuts = found.map_err(|problem| problem.at(video.path()))?.concat().concat();
    cuts.sort();
    Ok(cuts)
}

/// Each starts at a keyframe. They shrink towards the end, so that the cores finish together.
fn stretches(keyframes: &[u32], count: u32, cores: u32) -> Vec<Range<u32>> {
    let mut edges = vec![0];
    for &keyframe in keyframes {
        let start = edges[edges.len() - 1];
        if keyframe - start >= ((count - start) / (cores + 1)).max(8 * CONTEXT as u32) {
            edges.push(keyframe);
        }
    }
    edges.push(count);
    edges.windows(2).map(|edges| edges[0]..edges[1]).collect()
}

/// A frame is judged by those around it, so each stretch answers for frames a little later than its own.
fn search(reader: &mut FrameReader, stretch: Range<u32>) -> Result<Vec<u32>> {
    let margin = CONTEXT as u32 + 1;
    let own = if stretch.start == 0 { 0 } else { stretch.start + margin }..stretch.end + margin;
    let (mut finder, mut cuts) = (CutFinder::default(), Vec::new());
    reader.aim(stretch.start, 0)?;
    while let Some(frame) = reader.read()?.filter(|frame| frame.number < own.end + margin) {
        if frame.number >= stretch.start {
            cuts.extend(finder.add(&frame)?);
        }
    }
    cuts.extend(finder.finish());
    cuts.retain(|cut| own.contains(cut));
    Ok(cuts)
}

struct Seen {
    number: u32,
    sketch: Sketch,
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
    pub fn add(&mut self, frame: &Frame) -> Result<Option<u32>> {
        let sketch = Sketch::of(&frame.raw)?;
        let change = self.recent.back().map_or(0.0, |last| last.sketch.distance(&sketch));
        self.recent.push_back(Seen { number: frame.number, sketch, change });
        if self.judged > CONTEXT {
            self.recent.pop_front();
            self.judged -= 1;
        }
        Ok(if self.recent.len() > self.judged + CONTEXT { self.judge_next() } else { None })
    }

    pub fn finish(mut self) -> Vec<u32> {
        (self.judged..self.recent.len()).filter_map(|_| self.judge_next()).collect()
    }

    fn judge_next(&mut self) -> Option<u32> {
        let at = self.judged;
        self.judged += 1;
        (at > 0 && self.is_cut(at)).then(|| self.recent[at].number)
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
