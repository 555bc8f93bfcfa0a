//! Parts of a timeline.

use serde::Serialize;

use crate::time::{Nanos, Span};

/// In order, and apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Spans(Vec<Span>);

impl FromIterator<Span> for Spans {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let mut spans: Vec<Span> = spans.into_iter().filter(|span| span.start_ns < span.end_ns).collect();
        spans.sort();
        Self(spans).joined(0)
    }
}

impl std::ops::Deref for Spans {
    type Target = [Span];

    fn deref(&self) -> &[Span] {
        &self.0
    }
}

impl Spans {
    /// With every gap that is no longer than `across` filled in.
    pub fn joined(mut self, across: Nanos) -> Self {
        self.0.dedup_by(|next, kept| {
            let joins = next.start_ns <= kept.end_ns.saturating_add(across);
            if joins {
                kept.end_ns = kept.end_ns.max(next.end_ns);
            }
            joins
        });
        self
    }

    /// Whole, however little of them is in it.
    pub fn overlapping(&self, span: Span) -> &[Span] {
        let rest = &self.0[self.0.partition_point(|own| own.end_ns <= span.start_ns)..];
        &rest[..rest.partition_point(|own| own.start_ns < span.end_ns)]
    }

    pub fn within(&self, span: Span) -> Self {
        let clipped = |own: &Span| Span {
            start_ns: own.start_ns.max(span.start_ns),
            end_ns: own.end_ns.min(span.end_ns),
        };
        self.overlapping(span).iter().map(clipped).collect()
    }

    pub fn length_within(&self, span: Span) -> Nanos {
        self.overlapping(span).iter().map(|own| own.shared_with(span)).sum()
    }

    /// The parts of `span` that are not among these.
    pub fn gaps_in(&self, span: Span) -> impl Iterator<Item = Span> {
        let inside = self.overlapping(span);
        let starts = [span.start_ns].into_iter().chain(inside.iter().map(|own| own.end_ns));
        let ends = inside.iter().map(|own| own.start_ns).chain([span.end_ns]);
        starts
            .zip(ends)
            .map(|(start_ns, end_ns)| Span { start_ns, end_ns })
            .filter(|gap| gap.start_ns < gap.end_ns)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.iter().flat_map(|&span| other.gaps_in(span)).collect()
    }

    pub fn with(&self, other: &Self) -> Self {
        self.iter().chain(other.iter()).copied().collect()
    }

    /// Each by this much at both ends, or narrowed if it is negative.
    pub fn widened(&self, by: Nanos) -> Self {
        self.iter().map(|span| span.widened(by)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every set of the moments from 0 to 6.
    fn of_bits(bits: u8) -> Spans {
        (0..6).filter(|at| bits >> at & 1 == 1).map(|at| Span { start_ns: at, end_ns: at + 1 }).collect()
    }

    #[test]
    fn spans_add_and_subtract_as_sets_of_moments_do() {
        let window = Span { start_ns: 1, end_ns: 4 };
        for (one, other) in (0..64).flat_map(|one| (0..64).map(move |other| (one, other))) {
            assert_eq!(of_bits(one).without(&of_bits(other)), of_bits(one & !other));
            assert_eq!(of_bits(one).with(&of_bits(other)), of_bits(one | other));
            assert_eq!(of_bits(one).within(window), of_bits(one & 0b1110));
            assert_eq!(of_bits(one).length_within(window), Nanos::from((one & 0b1110).count_ones()));
        }
    }
}
