//! Keeps decoded frames around the playhead, so that a step either way finds its frame waiting.
//!
//! One decoder fetches the frame in focus and reads on from it. A second, at a lower priority, fills in behind.

use std::{
    ops::RangeInclusive,
    sync::{Arc, LazyLock},
    thread,
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::window::{Focus, Motion, Window};
use crate::{
    decode::{
        decoder::Threads,
        reader::{Frame, FrameReader},
    },
    error::{Problem, Result},
    picture::{Picture, Size},
    system::{self, Priority},
    video::Video,
};

/// A seek keeps this many frames before its target, for the first steps back.
const LEAD_IN: u32 = 4;
/// Filling in behind waits this long after a seek, in case another follows.
const SETTLE: Duration = Duration::from_millis(70);
/// Where the proxy would answer a step back, someone who is jumping about is spared that work altogether.
const SETTLE_WITH_DRAFTS: Duration = Duration::from_secs(2);

/// The decoder rests this long after a seek, while its frame travels to the screen.
const DELIVERY: Duration = Duration::from_millis(40);

/// Background work waits this long after a step, since the next one is likely on its way.
const STEPPING: Duration = Duration::from_millis(400);

/// With no more than these, which may be halves of one another, idle work slows the player whatever its priority.
const FEW_CORES: usize = 4;

/// A move of more frames than this is a jump.
const LONGEST_STEP: u32 = 16;
/// After a jump that the proxy has answered, the decoder leaves the processor to the page for this long.
const DRAFT_DELIVERY: Duration = Duration::from_millis(60);
/// A frame whose predecessor is here is likely to follow within this.
const NEXT_FRAME: Duration = Duration::from_millis(12);

pub struct Kept {
    pub picture: Picture,
    pub damaged: bool,
}

#[derive(Default)]
struct State {
    window: Window<Arc<Kept>>,
    /// What the kept frames are scaled to.
    size: Size,
    /// The frames that the second decoder has yet to give in its present run.
    filling: Option<RangeInclusive<u32>>,
    last_seek: Option<Instant>,
    last_move: Option<Instant>,
    resting_until: Option<Instant>,
    /// Whether the proxy answered the last jump.
    has_drafts: bool,
    /// Stands until the focus moves.
    failure: Option<Problem>,
    closed: bool,
}

impl State {
    fn settled_at(&self) -> Option<Instant> {
        self.last_seek.map(|at| at + if self.has_drafts { SETTLE_WITH_DRAFTS } else { SETTLE })
    }
}

pub struct Frames {
    video: Arc<Video>,
    state: Mutex<State>,
    changed: Condvar,
}

impl Frames {
    /// Decodes nothing until the first request says how large the picture is.
    pub fn start(video: Arc<Video>) -> Arc<Self> {
        // The first request is likely on its way too, but a player may be opened for its thumbnails alone.
        let state = Mutex::new(State { last_move: Some(Instant::now()), ..State::default() });
        let frames = Arc::new(Self { video, state, changed: Condvar::new() });
        let (ahead, behind) = (frames.clone(), frames.clone());
        system::spawn("frames ahead", Priority::Now, move || ahead.work(Self::read_ahead));
        system::spawn("frames behind", Priority::Soon, move || behind.work(Self::fill_behind));
        frames
    }

    /// Waits for a frame at or near the focus. None if the focus moves away from it first, or if the caller
    /// `has_draft` to show meanwhile and the frame is not about to come.
    pub fn fetch(&self, frame: u32, focus: Focus, has_draft: bool) -> Result<Option<Arc<Kept>>> {
        let size = self.video.size().fit(focus.room);
        let mut state = self.state.lock();
        self.look_at(&mut state, focus, has_draft);
        if !has_draft && !MutexGuard::unlocked(&mut state, || self.video.index().has_frame(frame)) {
            let last = self.video.index().frame_count().saturating_sub(1);
            return Err(Problem::NoSuchFrame { asked: frame, last });
        }
        // The decoders stop at the end of the index, which may have grown since.
        self.changed.notify_all();
        let is_next = state.window.get(frame.wrapping_sub(1)).is_some();
        let deadline = has_draft.then(|| Instant::now() + NEXT_FRAME * u32::from(is_next));
        while !state.closed && state.size == size {
            if let Some(kept) = state.window.get(frame) {
                return Ok(Some(kept.clone()));
            }
            if let Some(problem) = &state.failure {
                return Err(problem.clone());
            }
            if !state.window.promised().contains(&frame) {
                break;
            }
            match deadline {
                Some(deadline) if deadline <= Instant::now() => break,
                Some(deadline) => drop(self.changed.wait_until(&mut state, deadline)),
                None => self.changed.wait(&mut state),
            }
        }
        Ok(None)
    }

    /// A frame that happens to be here, without moving the focus.
    pub fn peek(&self, frame: u32) -> Option<Arc<Kept>> {
        self.state.lock().window.get(frame).cloned()
    }

    pub fn playhead(&self) -> u32 {
        self.state.lock().window.focus.frame
    }

    /// Holds background work while someone waits for a frame, or is about to.
    pub fn give_way(&self) {
        self.wait_for_calm(false);
    }

    /// As [`Self::give_way`], and holds it during play too, unless there are cores to spare.
    pub fn give_way_to_playing(&self) {
        static IS_CROWDED: LazyLock<bool> =
            LazyLock::new(|| thread::available_parallelism().is_ok_and(|cores| cores.get() <= FEW_CORES));
        self.wait_for_calm(*IS_CROWDED);
    }

    fn wait_for_calm(&self, minds_playing: bool) {
        let mut state = self.state.lock();
        while !state.closed && state.failure.is_none() {
            if self.is_reading_ahead(&state) || state.filling.is_some() {
                self.changed.wait(&mut state);
            } else if (minds_playing || state.window.focus.motion != Motion::Playing)
                && let Some(calm) = state.last_move.map(|at| at + STEPPING).filter(|&at| at > Instant::now())
            {
                self.changed.wait_until(&mut state, calm);
            } else {
                break;
            }
        }
    }

    pub fn close(&self) {
        let mut state = self.state.lock();
        state.closed = true;
        state.window.clear();
        self.changed.notify_all();
    }

    fn look_at(&self, state: &mut State, focus: Focus, has_draft: bool) {
        if focus.serial < state.window.focus.serial {
            return;
        }
        let size = self.video.size().fit(focus.room);
        if size != state.size {
            state.size = size;
            state.window.clear();
        }
        if focus != state.window.focus {
            state.failure = None;
            state.last_move = Some(Instant::now());
        }
        if focus.frame.abs_diff(state.window.focus.frame) > LONGEST_STEP {
            state.has_drafts = has_draft;
            let rests = has_draft && focus.motion != Motion::Playing;
            state.resting_until = rests.then(|| Instant::now() + DRAFT_DELIVERY);
        }
        state.window.focus = focus;
        self.changed.notify_all();
    }

    fn is_reading_ahead(&self, state: &State) -> bool {
        state.size != Size::default()
            && state.window.next_missing().is_some_and(|frame| frame < self.video.index().progress().0)
    }

    fn work(&self, job: fn(&Self, &mut Option<FrameReader>) -> Result<()>) {
        let mut reader = None;
        while let Err(problem) = job(self, &mut reader) {
            reader = None;
            let mut state = self.state.lock();
            (state.failure, state.filling) = (Some(problem), None);
            self.changed.notify_all();
        }
        drop(reader);
        system::return_free_memory();
    }

    /// Waits until `find` has something to do; none once the player is closed.
    fn wait_for<T>(&self, mut find: impl FnMut(&mut MutexGuard<State>) -> Option<T>) -> Option<T> {
        let mut state = self.state.lock();
        while !state.closed {
            if state.size != Size::default()
                && state.failure.is_none()
                && let Some(found) = find(&mut state)
            {
                return Some(found);
            }
            if !state.closed {
                self.changed.wait(&mut state);
            }
        }
        None
    }

    fn read_ahead(&self, reader: &mut Option<FrameReader>) -> Result<()> {
        let mut lead_in: Vec<Frame> = Vec::new();
        while let Some((wanted, focus)) = self.wait_for(|state| {
            while let Some(until) = state.resting_until.filter(|&until| until > Instant::now()) {
                self.changed.wait_until(state, until);
            }
            let wanted =
                state.window.next_missing().filter(|&frame| frame < self.video.index().progress().0)?;
            let coming = state.filling.as_ref().is_some_and(|filling| filling.contains(&wanted));
            (!coming).then_some((wanted, state.window.focus))
        }) {
            let reader = self.reader(reader)?;
            let seeking = wanted == focus.frame && focus.motion != Motion::Playing;
            reader.aim(wanted, if seeking { LEAD_IN } else { 0 })?;
            let frame = reader.read()?.ok_or(Problem::DamagedFrame(wanted))?;
            if frame.number < wanted {
                lead_in.push(frame);
                lead_in
                    .retain(|frame| seeking && (frame.number + 1..=frame.number + LEAD_IN).contains(&wanted));
                continue;
            }
            if seeking {
                self.state.lock().last_seek = Some(Instant::now());
            }
            self.keep(&frame)?;
            if !lead_in.is_empty() {
                self.changed.wait_while_for(
                    &mut self.state.lock(),
                    |state| state.window.focus == focus,
                    DELIVERY,
                );
            }
            lead_in.drain(..).rev().try_for_each(|frame| self.keep(&frame))?;
        }
        Ok(())
    }

    fn fill_behind(&self, reader: &mut Option<FrameReader>) -> Result<()> {
        while let Some((first, last)) = self.wait_for(|state| {
            // Playing has no use for this decoder, which holds many frames at full size.
            if state.window.focus.motion == Motion::Playing && reader.is_some() {
                MutexGuard::unlocked(state, || *reader = None);
            }
            while let Some(settled) = state.settled_at().filter(|&at| at > Instant::now()) {
                if state.window.focus.motion == Motion::Backwards {
                    break;
                }
                self.changed.wait_until(state, settled);
            }
            state.window.get(state.window.focus.frame)?;
            let (first, last) = state.window.missing_behind()?.into_inner();
            // The nearest frames are needed first, so each run stays within one GOP.
            let first = first.max(self.video.index().entry_for(last).frame);
            state.filling = Some(first..=last);
            Some((first, last))
        }) {
            let reader = self.reader(reader)?;
            reader.aim(first, 0)?;
            loop {
                let frame = reader.read()?.ok_or(Problem::DamagedFrame(last))?;
                if frame.number >= first {
                    self.keep(&frame)?;
                }
                let mut state = self.state.lock();
                let (kept, rest) = (state.window.kept(), first.max(frame.number + 1)..=last);
                let useful =
                    !rest.is_empty() && kept.contains(&last.min(*kept.end())) && first <= *kept.end();
                state.filling = (useful && !state.closed).then_some(rest);
                if state.filling.is_none() {
                    self.changed.notify_all();
                    break;
                }
            }
        }
        Ok(())
    }

    fn reader<'a>(&self, slot: &'a mut Option<FrameReader>) -> Result<&'a mut FrameReader> {
        match slot {
            Some(reader) => Ok(reader),
            None => Ok(slot.insert(FrameReader::with_threads(&self.video, Threads::All)?)),
        }
    }

    fn keep(&self, frame: &Frame) -> Result<()> {
        let size = {
            let state = self.state.lock();
            if state.window.get(frame.number).is_some() {
                return Ok(());
            }
            state.size
        };
        let picture = self.video.picture_at(frame, size)?;
        let mut state = self.state.lock();
        if state.size == size && !state.closed {
            let bytes = picture.bytes();
            state.window.insert(frame.number, Arc::new(Kept { picture, damaged: frame.damaged }), bytes);
            self.changed.notify_all();
        }
        Ok(())
    }
}
