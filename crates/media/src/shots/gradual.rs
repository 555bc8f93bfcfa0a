//! Gathers the gradual transitions that the several searches find, the surest kinds first.

use std::ops::Range;

use super::{fades, mixes, seams, stretch::Stretch};

/// The frames of each gradual transition, by their places in the stretch.
pub fn find(stretch: &Stretch) -> Vec<Range<usize>> {
    let mut found = fades::find(stretch);
    let others = [seams::find(stretch), mixes::find(stretch)];
    for frames in others.concat() {
        if found.iter().all(|other| frames.end < other.start || other.end < frames.start) {
            found.push(frames);
        }
    }
    found
}
