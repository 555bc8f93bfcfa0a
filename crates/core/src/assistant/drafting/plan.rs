//! How many items a source gets, about which clips, and which are multi-select. Models are poor at keeping to
//! a share, so this is not left to them.

use std::ops::{Range, RangeInclusive};

use super::ClipText;
use crate::{authoring::ITEMS_A_SOURCE, checks::Profile, item::MAX_OPTIONS};

const MULTI_SELECT_SHARE: f64 = 0.3;
/// A source gets one more item than the least for each of these numbers of clips that it reaches.
const CLIPS_FOR_MORE: [usize; 2] = [12, 36];

/// One item to be drafted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Places in the source's list of clips.
    pub clips: Range<usize>,
    pub multi_select: bool,
}

/// What a project's profile allows.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    allows_multi_select: bool,
    most_options: usize,
}

impl Form {
    pub fn of(profile: Profile) -> Self {
        match profile {
            Profile::General | Profile::MuseBench => {
                Self { allows_multi_select: true, most_options: MAX_OPTIONS }
            }
            Profile::WorldSense | Profile::ShotBench => Self { allows_multi_select: false, most_options: 4 },
        }
    }

    pub fn distractors(self, keys: usize) -> RangeInclusive<usize> {
        3..=self.most_options.saturating_sub(keys).max(3)
    }
}

/// Each item gets its own stretch of the clips that have words. `so_far` is the project's drafts, and how many
/// of them are multi-select, so that the share holds over sources that get three items each.
pub fn plan(clips: &[ClipText], form: Form, so_far: (usize, usize)) -> Vec<Slot> {
    let worded: Vec<usize> = (0..clips.len()).filter(|&at| !clips[at].is_blank()).collect();
    if worded.is_empty() {
        return Vec::new();
    }
    let items =
        ITEMS_A_SOURCE.start() + CLIPS_FOR_MORE.iter().filter(|&&least| worded.len() >= least).count();
    let due = ((so_far.0 + items) as f64 * MULTI_SELECT_SHARE).round() as usize;
    let multi_select = if form.allows_multi_select { due.saturating_sub(so_far.1).min(items / 2) } else { 0 };
    let slot = |at: usize| {
        let first = at * worded.len() / items;
        let last = ((at + 1) * worded.len() / items).saturating_sub(1).max(first);
        Slot { clips: worded[first]..worded[last] + 1, multi_select: at % 2 == 1 && at / 2 < multi_select }
    };
    (0..items).map(slot).collect()
}
