//! People's corrections to the cuts that were found in a video.
//!
//! Only the corrections are kept in a project. The found cuts are a cache, and anyone can find them again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::time::Nanos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
pub struct CutEdit {
    pub stream: u32,
    /// The start of the new shot's first frame.
    pub at_ns: Nanos,
    pub is_cut: bool,
}

/// Keeps one edit for each place: the latest.
pub fn record(edits: &mut Vec<CutEdit>, edit: CutEdit) {
    edits.retain(|other| (other.stream, other.at_ns) != (edit.stream, edit.at_ns));
    edits.push(edit);
    edits.sort();
}

/// The cuts of a stream, in order. The first frame is never one.
pub fn corrected(found: &[Nanos], edits: &[CutEdit], stream: u32) -> Vec<Nanos> {
    let mut cuts: BTreeSet<Nanos> = found.iter().copied().collect();
    for edit in edits.iter().filter(|edit| edit.stream == stream) {
        if edit.is_cut {
            cuts.insert(edit.at_ns)
        } else {
            cuts.remove(&edit.at_ns)
        };
    }
    cuts.split_off(&1).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_word_on_a_place_stands_in_its_own_stream() {
        let mut edits = Vec::new();
        for (stream, at_ns, is_cut) in
            [(0, 20, false), (0, 25, true), (0, 40, true), (0, 40, false), (1, 10, false), (0, 0, true)]
        {
            record(&mut edits, CutEdit { stream, at_ns, is_cut });
        }
        assert_eq!(corrected(&[10, 20, 30], &edits, 0), [10, 25, 30]);
        assert_eq!(corrected(&[10, 20, 30], &edits, 1), [20, 30]);
    }
}
