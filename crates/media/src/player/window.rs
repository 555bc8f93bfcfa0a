//! Which frames are worth having around the playhead, and which of them are missing.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::Deserialize;

use crate::picture::Size;

/// About 170 frames at 960×540.
const BUDGET_BYTES: usize = 128 << 20;
/// However small the frames, more than this many would only be more work.
const MOST_FRAMES: u32 = 300;
const FEWEST_FRAMES: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    /// Paused after a jump or a step forward.
    #[default]
    Resting,
    Playing,
    /// Stepping or playing backwards.
    Backwards,
}

/// Where the viewer is and where they are heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, specta::Type)]
pub struct Focus {
    /// Rises with every change, since requests can overtake each other.
    pub serial: u32,
    pub frame: u32,
    pub motion: Motion,
    /// The room that the picture has, in device pixels.
    pub room: Size,
}

pub struct Window<T> {
    pub focus: Focus,
    frames: BTreeMap<u32, T>,
    capacity: u32,
}

impl<T> Default for Window<T> {
    fn default() -> Self {
        Self { focus: Focus::default(), frames: BTreeMap::new(), capacity: FEWEST_FRAMES }
    }
}

impl<T> Window<T> {
    pub fn get(&self, frame: u32) -> Option<&T> {
        self.frames.get(&frame)
    }

    pub fn clear(&mut self) {
        self.frames.clear();
    }

    /// Past the budget, the frame that lies furthest outside its side's share goes.
    pub fn insert(&mut self, frame: u32, picture: T, bytes: usize) {
        self.capacity = ((BUDGET_BYTES / bytes.max(1)) as u32).clamp(FEWEST_FRAMES, MOST_FRAMES);
        self.frames.insert(frame, picture);
        while self.frames.len() > self.capacity as usize {
            let (Some(&first), Some(&last)) = (self.frames.keys().next(), self.frames.keys().next_back())
            else {
                break;
            };
            let behind = self.focus.frame.saturating_sub(first).saturating_sub(self.behind());
            let ahead = last.saturating_sub(self.focus.frame).saturating_sub(self.ahead());
            self.frames.remove(if behind >= ahead { &first } else { &last });
        }
    }

    /// The frames that will be decoded without anyone moving the focus.
    pub fn promised(&self) -> RangeInclusive<u32> {
        self.focus.frame.saturating_sub(self.behind() / 2)..=self.focus.frame.saturating_add(self.ahead())
    }

    /// The frames that aren't dropped.
    pub fn kept(&self) -> RangeInclusive<u32> {
        self.focus.frame.saturating_sub(self.behind())..=*self.promised().end()
    }

    pub fn next_missing(&self) -> Option<u32> {
        (self.focus.frame..=*self.promised().end()).find(|frame| !self.frames.contains_key(frame))
    }

    /// Going back means decoding from a keyframe, so it is done in long runs: once a promised frame is
    /// missing, everything from there to the back of the window.
    pub fn missing_behind(&self) -> Option<RangeInclusive<u32>> {
        let last =
            (*self.promised().start()..self.focus.frame).rfind(|frame| !self.frames.contains_key(frame))?;
        let first = (*self.kept().start()..last).find(|frame| !self.frames.contains_key(frame));
        Some(first.unwrap_or(last)..=last)
    }

    fn ahead(&self) -> u32 {
        match self.focus.motion {
            Motion::Resting => (self.capacity / 4).min(12),
            Motion::Playing => (self.capacity / 4).min(32),
            Motion::Backwards => (self.capacity / 8).min(4),
        }
    }

    fn behind(&self) -> u32 {
        match self.focus.motion {
            Motion::Resting => (self.capacity - self.ahead() - 2).min(128),
            Motion::Playing => 0,
            Motion::Backwards => (self.capacity - self.ahead() - 2).min(144),
        }
    }
}

#[cfg(test)]
mod tests {
    use clipwright_testing::seeded;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded(64))]

        /// If filling ever dropped a promised frame, the decoders would never come to rest.
        #[test]
        fn filling_ends_within_the_budget(
            megabytes in 1..60usize,
            moves in prop::collection::vec((0..900u32, 0..3usize), 1..8),
        ) {
            let mut window = Window::default();
            for (frame, motion) in moves {
                let motion = [Motion::Resting, Motion::Playing, Motion::Backwards][motion];
                window.focus = Focus { frame, motion, ..Focus::default() };
                for _ in 0..MOST_FRAMES {
                    let missing = window.next_missing().map(|frame| frame..=frame).or(window.missing_behind());
                    missing.into_iter().flatten().for_each(|frame| window.insert(frame, (), megabytes << 20));
                }
                prop_assert!(window.promised().all(|frame| window.get(frame).is_some()));
                prop_assert!(window.frames.len() <= (BUDGET_BYTES / (megabytes << 20)).max(8));
            }
        }
    }
}
