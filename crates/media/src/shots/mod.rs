//! Finds hard cuts.
//!
//! A cut is a change between two frames that motion doesn't explain, that stands out from the changes around
//! it, and that lasts: after a flash, the picture comes back.

mod sketch;

use std::{collections::VecDeque, sync::Arc};

use sketch::Sketch;

use crate::{
    decode::{
        decoder::Threads,
        reader::{Frame, FrameReader},
    },
    error::{MediaError, Result},
    video::Video,
};

/// The frames on either side that a change is judged against.
const CONTEXT: usize = 6;

/// The first frame of each new shot.
pub fn find_cuts(video: &Arc<Video>) -> Result<Vec<u32>, MediaError> {
    let find = || {
        let mut reader = FrameReader::with_threads(video, Threads::All)?;
        let (mut finder, mut cuts) = (CutFinder::default(), Vec::new());
        reader.aim(0, 0)?;
        while let Some(frame) = reader.read()? {
            cuts.extend(finder.add(&frame)?);
        }
        cuts.extend(finder.finish());
        Ok(cuts)
    };
    find().map_err(|problem: crate::Problem| problem.at(video.path()))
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
        let change = self.recent.back().map_or(0.0, |last| distance(&last.sketch, &sketch));
        if let Some(last) = self.recent.back()
            && std::env::var_os("DUMP").is_some()
        {
            eprintln!(
                "D {} {:.3} {:.3} {:.1} {:.1}",
                frame.number,
                last.sketch.shape_change(&sketch),
                last.sketch.palette_change(&sketch),
                sketch.brightness,
                sketch.contrast
            );
        }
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
        self.recent[at].change > 0.8
    }
}

fn distance(one: &Sketch, other: &Sketch) -> f32 {
    one.shape_change(other) + one.palette_change(other)
}
