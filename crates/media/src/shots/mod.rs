//! Finds a video's shots: the cuts and gradual transitions between them, and how the camera moves in each.

mod camera;
mod fades;
mod finder;
mod findings;
mod flow;
mod gradual;
mod hard;
mod mixes;
mod moves;
mod seams;
mod sketch;
mod stretch;
mod sweeps;

use std::{
    panic::resume_unwind,
    sync::{Arc, mpsc},
    thread,
};

use parking_lot::Mutex;

pub(crate) use self::finder::ShotFinder;
pub use self::findings::{Findings, FoundTransition};
use self::{finder::Glimpse, sketch::Sketch};
use crate::{
    cache::{Cache, CacheKey},
    cut::Watcher,
    decode::{
        decoder::Threads,
        reader::{Frame, FrameReader},
    },
    error::{MediaError, Problem, Result},
    fingerprint::fingerprint,
    video::Video,
};

/// How many frames the decoder may be ahead of the search.
const QUEUE: usize = 64;

/// Reads the whole video.
pub fn find_shots(video: &Arc<Video>, watch: Watcher) -> Result<Findings, MediaError> {
    let count = video.index().frame_count();
    let (queue, glimpses) = mpsc::sync_channel(QUEUE);
    // The search ends when the queue is dropped.
    let read = |queue: mpsc::SyncSender<Glimpse>| {
        let mut reader = FrameReader::with_threads(video, Threads::All)?;
        reader.aim(0, 0)?;
        while let Some(frame) = reader.read()? {
            if !watch(f64::from(frame.number) / f64::from(count)) || queue.send(glimpse(&frame)?).is_err() {
                return Err(Problem::Cancelled);
            }
        }
        Ok(())
    };
    let search = || {
        let (mut finder, findings) = (finder_for(video), Mutex::default());
        glimpses.into_iter().for_each(|glimpse| finder.add(glimpse, &findings));
        finder.finish(&findings);
        findings.into_inner()
    };
    thread::scope(|scope| {
        let search = scope.spawn(search);
        read(queue).map_err(|problem| problem.at(video.path()))?;
        Ok(search.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// As [`find_shots`], but only once for a file: the player leaves its findings in the same place.
pub fn known_shots(video: &Arc<Video>, cache: &Cache, watch: Watcher) -> Result<Findings, MediaError> {
    // The findings fit only the whole index.
    video.index().frame_count();
    let path = video.path();
    let key = CacheKey::new(path, &fingerprint(path).map_err(|error| Problem::from(error).at(path))?);
    if let Some(findings) = recall(video, cache, &key) {
        return Ok(findings);
    }
    find_shots(video, watch).inspect(|findings| keep(video, cache, &key, findings))
}

pub(crate) fn recall(video: &Video, cache: &Cache, key: &CacheKey) -> Option<Findings> {
    serde_json::from_slice(&cache.read(key, &cache_name(video))?).ok()
}

pub(crate) fn keep(video: &Video, cache: &Cache, key: &CacheKey, findings: &Findings) {
    cache.write(key, &cache_name(video), &serde_json::to_vec(findings).unwrap_or_default());
}

fn cache_name(video: &Video) -> String {
    format!("shots-{}", video.stream())
}

/// Waits for the whole index.
pub(crate) fn finder_for(video: &Video) -> ShotFinder {
    video.index().frame_count();
    let (orientation, shown) = (video.orientation(), video.size());
    let (stored, longer) = (orientation.turn(shown), shown.width.max(shown.height) as f32);
    let axes = [[stored.width as f32 / longer, 0.0], [0.0, stored.height as f32 / longer]];
    ShotFinder::new(video.index().boundaries_from(0), axes.map(|axis| orientation.direction(axis)))
}

pub(crate) fn glimpse(frame: &Frame) -> Result<Glimpse> {
    let [fine, ..] = frame.raw.cell_means([(flow::WIDTH, flow::HEIGHT), (1, 1), (1, 1)])?;
    Ok(Glimpse { number: frame.number, coarse: frame.raw.cell_means(Sketch::GRIDS)?, fine })
}
