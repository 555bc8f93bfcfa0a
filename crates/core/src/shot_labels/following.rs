//! Where a labelled span goes when a cut is corrected.

use std::collections::HashSet;

use crate::time::{NANOS_PER_MS, Nanos, Span};

/// A label that ends this near a cut ends at that cut. Its times may have been typed, or found by another program.
const NEAR: Nanos = 100 * NANOS_PER_MS;

/// The shots that one correction took away, and those that it made.
pub struct Recut {
    gone: Vec<Span>,
    new: Vec<Span>,
}

impl Recut {
    pub fn between(before: &[Span], after: &[Span]) -> Self {
        let only_in = |these: &[Span], those: &[Span]| {
            let those: HashSet<_> = those.iter().collect();
            these.iter().copied().filter(|span| !those.contains(span)).collect()
        };
        Self { gone: only_in(before, after), new: only_in(after, before) }
    }

    /// A shot that is split keeps its labels on the longer part, since the other part is another shot.
    pub fn moved(&self, span: Span) -> Span {
        let holding = |shots: &[Span]| {
            let touching = shots.iter().rev().copied().filter(|shot| shot.overlaps(span));
            touching.max_by_key(|shot| shot.shared_with(span))
        };
        let was = holding(&self.gone).filter(|was| was.shared_with(span) > span.length() / 2);
        let Some(was) = was else { return span };
        // Where only edges have moved, each shot is still itself, however much of it has gone to its neighbour.
        let same = self.gone.iter().zip(&self.new).find(|(gone, _)| **gone == was).map(|(_, &new)| new);
        let same = same.filter(|new| self.gone.len() == self.new.len() && new.overlaps(span));
        let Some(now) = same.or_else(|| holding(&self.new)) else { return span };
        let edge = |own: Nanos, was: Nanos, now: Nanos, inner: fn(Nanos, Nanos) -> Nanos| match was == now {
            true => own,
            false if (own - was).abs() <= NEAR => now,
            false => inner(own, now),
        };
        let moved = Span {
            start_ns: edge(span.start_ns, was.start_ns, now.start_ns, Nanos::max),
            end_ns: edge(span.end_ns, was.end_ns, now.end_ns, Nanos::min),
        };
        if moved.length() > 0 { moved } else { span }
    }
}
