//! Where one shot gives way to the next, and people's corrections to what was found of that.
//!
//! Only the corrections are kept in a project. The found cuts are a cache, and anyone can find them again.

use serde::{Deserialize, Serialize};

use crate::time::{Nanos, Span};

/// A dissolve, wipe or fade, whose frames belong to no shot; or a hard cut, whose two ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
pub struct Transition {
    /// Where the old shot ends.
    pub start_ns: Nanos,
    /// The start of the new shot's first frame.
    pub end_ns: Nanos,
}

impl Transition {
    pub fn cut(at_ns: Nanos) -> Self {
        Self { start_ns: at_ns, end_ns: at_ns }
    }

    pub fn is_gradual(self) -> bool {
        self.start_ns < self.end_ns
    }

    /// Whether the two leave no shot between them.
    fn meets(self, other: Self) -> bool {
        self.start_ns <= other.end_ns && other.start_ns <= self.end_ns
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
pub struct CutEdit {
    pub stream: u32,
    /// The start of the new shot's first frame.
    pub at_ns: Nanos,
    pub is_cut: bool,
    /// Where the old shot ends, if that is earlier.
    pub from_ns: Option<Nanos>,
}

impl CutEdit {
    /// Says that there is this transition, or that there is none here.
    pub fn new(stream: u32, transition: Transition, is_cut: bool) -> Self {
        let from_ns = transition.is_gradual().then_some(transition.start_ns);
        Self { stream, at_ns: transition.start_ns.max(transition.end_ns), is_cut, from_ns }
    }

    fn place(self) -> Transition {
        Transition { start_ns: self.from_ns.unwrap_or(self.at_ns).min(self.at_ns), end_ns: self.at_ns }
    }
}

/// The latest word on a place stands. An earlier one that it meets still keeps away what was found there.
pub fn record(edits: &mut Vec<CutEdit>, edit: CutEdit) {
    edits.retain(|other| (other.stream, other.place()) != (edit.stream, edit.place()));
    for other in edits.iter_mut() {
        other.is_cut &= other.stream != edit.stream || !other.place().meets(edit.place());
    }
    edits.push(edit);
    edits.sort();
}

/// The transitions of a stream, in order. Wherever a person has spoken, nothing that was found counts.
pub fn corrected(found: &[Transition], edits: &[CutEdit], stream: u32) -> Vec<Transition> {
    let edits = || edits.iter().filter(|edit| edit.stream == stream);
    let untouched = found.iter().copied().filter(|&found| !edits().any(|edit| edit.place().meets(found)));
    let added = edits().filter(|edit| edit.is_cut).map(|edit| edit.place());
    let mut transitions: Vec<_> = untouched.chain(added).filter(|transition| transition.end_ns > 0).collect();
    transitions.sort();
    transitions
}

/// What `transitions` leave of a stream that ends at `end_ns`.
pub fn shots_between(transitions: &[Transition], end_ns: Nanos) -> Vec<Span> {
    let starts = [0].into_iter().chain(transitions.iter().map(|transition| transition.end_ns));
    let ends = transitions.iter().map(|transition| transition.start_ns.min(end_ns)).chain([end_ns]);
    let spans = starts.zip(ends).map(|(start_ns, end_ns)| Span { start_ns, end_ns });
    spans.filter(|span| span.length() > 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(found: &[(Nanos, Nanos)], words: &[(u32, Nanos, Nanos, bool)]) -> Vec<(Nanos, Nanos)> {
        let mut edits = Vec::new();
        for &(stream, start_ns, end_ns, is_cut) in words {
            record(&mut edits, CutEdit::new(stream, Transition { start_ns, end_ns }, is_cut));
        }
        let found: Vec<_> = found.iter().map(|&(start_ns, end_ns)| Transition { start_ns, end_ns }).collect();
        corrected(&found, &edits, 0).iter().map(|left| (left.start_ns, left.end_ns)).collect()
    }

    #[test]
    fn the_latest_word_on_a_place_stands_in_its_own_stream() {
        let words = [
            (0, 20, 20, false),
            (0, 25, 25, true),
            (0, 40, 40, true),
            (0, 40, 40, false),
            (1, 10, 10, false),
            (0, 0, 0, true),
        ];
        assert_eq!(after(&[(10, 10), (20, 20), (30, 30)], &words), [(10, 10), (25, 25), (30, 30)]);
    }

    #[test]
    fn a_person_s_transition_replaces_whatever_it_meets() {
        let found = [(10, 20), (30, 30), (50, 60)];
        // A cut that was put into a dissolve before dissolves were found.
        assert_eq!(after(&found, &[(0, 15, 15, true)]), [(15, 15), (30, 30), (50, 60)]);
        assert_eq!(after(&found, &[(0, 35, 35, true), (0, 28, 40, true)]), [(10, 20), (28, 40), (50, 60)]);
        let moved_twice = [(0, 50, 60, false), (0, 55, 65, true), (0, 55, 65, false), (0, 62, 65, true)];
        assert_eq!(after(&found, &moved_twice), [(10, 20), (30, 30), (62, 65)]);
    }

    #[test]
    fn shots_leave_out_the_transitions() {
        let transitions =
            [(0, 5), (20, 20), (30, 40), (90, 100)].map(|(start_ns, end_ns)| Transition { start_ns, end_ns });
        let shots = |end_ns| -> Vec<_> {
            shots_between(&transitions, end_ns).iter().map(|span| (span.start_ns, span.end_ns)).collect()
        };
        assert_eq!(shots(100), [(5, 20), (20, 30), (40, 90)]);
        assert_eq!(shots(25), [(5, 20), (20, 25)]);
    }
}
