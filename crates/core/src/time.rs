//! Places in media.

use serde::{Deserialize, Serialize};

/// Nanoseconds from a stream's first frame. Exact as a JavaScript number for 104 days.
pub type Nanos = i64;

pub const NANOS_PER_MS: Nanos = 1_000_000;
pub const NANOS_PER_SECOND: Nanos = 1_000_000_000;

/// From `start_ns` up to, but not including, `end_ns`. A run of frames ends where the next frame starts.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type,
)]
pub struct Span {
    pub start_ns: Nanos,
    pub end_ns: Nanos,
}

impl Span {
    pub fn from_ms(start_ms: i64, end_ms: i64) -> Self {
        Self { start_ns: start_ms.saturating_mul(NANOS_PER_MS), end_ns: end_ms.saturating_mul(NANOS_PER_MS) }
    }

    /// The time that is `part` of `whole` of the way through.
    pub fn part_way(self, part: usize, whole: usize) -> Nanos {
        let length = i128::from(self.end_ns) - i128::from(self.start_ns);
        (i128::from(self.start_ns) + length * part as i128 / whole.max(1) as i128) as Nanos
    }

    pub fn length(self) -> Nanos {
        self.end_ns.saturating_sub(self.start_ns)
    }

    /// By this much at each end.
    pub fn widened(self, by: Nanos) -> Self {
        Self { start_ns: self.start_ns.saturating_sub(by), end_ns: self.end_ns.saturating_add(by) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start_ns < other.end_ns && other.start_ns < self.end_ns
    }

    /// How long both last together.
    pub fn shared_with(self, other: Self) -> Nanos {
        self.end_ns.min(other.end_ns).saturating_sub(self.start_ns.max(other.start_ns)).max(0)
    }

    /// From the earlier start to the later end.
    pub fn joined_with(self, other: Self) -> Self {
        Self { start_ns: self.start_ns.min(other.start_ns), end_ns: self.end_ns.max(other.end_ns) }
    }

    pub fn middle(self) -> Nanos {
        self.part_way(1, 2)
    }

    pub fn start_ms(self) -> i64 {
        self.start_ns / NANOS_PER_MS
    }

    pub fn end_ms(self) -> i64 {
        self.end_ns / NANOS_PER_MS
    }
}
