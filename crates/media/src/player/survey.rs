//! The background pass over a file that gives the timeline its filmstrip, shots and waveform.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
};

use parking_lot::Mutex;

use super::frames::Frames;
use crate::{
    cache::{Cache, CacheKey},
    decode::{
        decoder::Threads,
        reader::{Frame, FrameReader},
    },
    error::{Problem, Result},
    picture::{JpegEncoder, Size},
    shots::{self, Findings},
    sound::{Sound, Waveform},
    system::{self, Priority},
    video::Video,
};

pub const THUMBNAIL: Size = Size { width: 256, height: 144 };
pub const THUMBNAIL_QUALITY: i32 = 75;
/// About 20 MB. A longer video has a thumbnail for every few frames.
const MOST_THUMBNAILS: u32 = 3600;
/// Keyframes decode alone, so this many give the whole filmstrip a rough cover at once.
const FIRST_THUMBNAILS: usize = 120;

#[derive(Default)]
pub struct Survey {
    pub thumbnails: Mutex<BTreeMap<u32, Vec<u8>>>,
    pub shots: Mutex<Findings>,
    pub waveform: Mutex<Waveform>,
    pub has_whole_waveform: AtomicBool,
    pub frames_seen: AtomicU32,
    pub failure: Mutex<Option<Problem>>,
    running: AtomicU32,
    stopped: AtomicBool,
}

/// Where a file's results are kept.
#[derive(Clone)]
pub struct Shelf {
    pub cache: Cache,
    pub key: CacheKey,
}

impl Survey {
    pub fn is_running(&self) -> bool {
        self.running.load(Relaxed) > 0
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// The nearest thumbnail that isn't across a cut, if there is one; else the nearest.
    pub fn thumbnail_near(&self, frame: u32) -> Option<(u32, Vec<u8>)> {
        let (thumbnails, shots) = (self.thumbnails.lock(), self.shots.lock());
        let shot = |frame: u32| shots.cuts_before(frame.saturating_add(1));
        let (before, after) = (thumbnails.range(..=frame).next_back(), thumbnails.range(frame..).next());
        let nearest = before.into_iter().chain(after);
        let (&number, jpeg) =
            nearest.min_by_key(|(near, _)| (shot(**near) != shot(frame), near.abs_diff(frame)))?;
        Some((number, jpeg.clone()))
    }

    pub fn start_on_picture(self: &Arc<Self>, video: Arc<Video>, frames: Arc<Frames>, shelf: Shelf) {
        self.start("survey picture", move |survey| {
            let name = format!("thumbnails-{}", video.stream());
            if let Some(findings) = shots::recall(&video, &shelf.cache, &shelf.key)
                && shelf.cache.read(&shelf.key, &name).and_then(|bytes| survey.load(&bytes)).is_some()
            {
                *survey.shots.lock() = findings;
                survey.frames_seen.store(video.index().frame_count(), Relaxed);
                return Ok(());
            }
            survey.watch(&video, &frames)?;
            shelf.cache.write(&shelf.key, &name, &survey.to_bytes());
            let findings = survey.shots.lock().clone();
            shots::keep(&video, &shelf.cache, &shelf.key, &findings);
            shelf.cache.trim();
            Ok(())
        });
    }

    pub fn start_on_sound(self: &Arc<Self>, sound: Sound, frames: Option<Arc<Frames>>, shelf: Shelf) {
        self.start("survey sound", move |survey| {
            let name = sound.cache_name();
            if let Some(bytes) = shelf.cache.read(&shelf.key, &name) {
                *survey.waveform.lock() = Waveform::from_bytes(&bytes);
                survey.has_whole_waveform.store(true, Relaxed);
                return Ok(());
            }
            sound.read_all(|samples| {
                frames.iter().for_each(|frames| frames.give_way());
                survey.waveform.lock().add(samples);
                survey.check()
            })?;
            survey.has_whole_waveform.store(true, Relaxed);
            let bytes = survey.waveform.lock().as_bytes().to_vec();
            shelf.cache.write(&shelf.key, &name, &bytes);
            Ok(())
        });
    }

    fn start(self: &Arc<Self>, name: &str, work: impl FnOnce(&Self) -> Result<()> + Send + 'static) {
        self.running.fetch_add(1, Relaxed);
        let survey = self.clone();
        system::spawn(name, Priority::Idle, move || {
            match work(&survey) {
                Ok(()) | Err(Problem::Cancelled) => {}
                Err(problem) => *survey.failure.lock() = Some(problem),
            }
            survey.running.fetch_sub(1, Relaxed);
            drop(survey);
            system::return_free_memory();
        });
    }

    fn check(&self) -> Result<()> {
        if self.stopped.load(Relaxed) { Err(Problem::Cancelled) } else { Ok(()) }
    }

    fn watch(&self, video: &Arc<Video>, frames: &Frames) -> Result<()> {
        while !video.index().wait_a_little() {
            self.check()?;
        }
        frames.give_way();
        let mut reader = FrameReader::with_threads(video, Threads::One)?;
        let mut encoder = JpegEncoder::new(THUMBNAIL_QUALITY);
        let mut keep = |frame: &Frame| {
            let jpeg = encoder.encode(video.picture(frame, Some(THUMBNAIL))?.to_rgba())?;
            self.thumbnails.lock().insert(frame.number, jpeg);
            Ok::<_, Problem>(())
        };
        let keyframes = video.index().keyframes();
        for &keyframe in keyframes.iter().step_by(keyframes.len().div_ceil(FIRST_THUMBNAILS).max(1)) {
            frames.give_way();
            self.check()?;
            if let Ok(frame) = reader.frame(keyframe) {
                keep(&frame)?;
            }
        }

        let every = video.index().frame_count().div_ceil(MOST_THUMBNAILS);
        let mut finder = shots::finder_for(video);
        reader.aim(0, 0)?;
        while let Some(frame) = reader.read()? {
            finder.add(shots::glimpse(&frame)?, &self.shots);
            if frame.number.is_multiple_of(every) {
                keep(&frame)?;
            }
            self.frames_seen.store(frame.number + 1, Relaxed);
            frames.give_way();
            self.check()?;
        }
        finder.finish(&self.shots);
        Ok(())
    }

    /// Each thumbnail's frame, length and bytes.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (frame, jpeg) in self.thumbnails.lock().iter() {
            bytes.extend([*frame, jpeg.len() as u32].iter().flat_map(|number| number.to_le_bytes()));
            bytes.extend(jpeg);
        }
        bytes
    }

    fn load(&self, mut bytes: &[u8]) -> Option<()> {
        let number = |bytes: &mut &[u8]| Some(u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?));
        let mut thumbnails = BTreeMap::new();
        while !bytes.is_empty() {
            let (frame, length) = (number(&mut bytes)?, number(&mut bytes)?);
            thumbnails.insert(frame, bytes.split_off(..length as usize)?.to_vec());
        }
        *self.thumbnails.lock() = thumbnails;
        Some(())
    }
}
