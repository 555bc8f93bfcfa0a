//! The frames of a span that a model is shown.

use clipwright_core::{
    sampling::{FrameRate, thinned},
    time::{Nanos, Span},
};
use serde::{Deserialize, Serialize};

use crate::cut::timing;

/// More pictures than this are no help on one sheet.
const MOST_SHOWN: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Sampling {
    /// As exports and the assistant take them.
    Rate { rate: FrameRate, most: u32 },
    /// Evenly spaced frame numbers, the first and last among them, as most evaluation harnesses take them.
    Count(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct Sampled {
    /// The first 240.
    pub frames: Vec<u32>,
    pub total: u32,
    /// The longest stretch of the span with no sample.
    pub longest_gap_ns: Nanos,
}

/// `boundaries` has each frame's start, and then the last one's end.
pub fn sample(boundaries: &[Nanos], span: Span, sampling: Sampling) -> Sampled {
    let during = timing::frames_during(boundaries, span).filter(|_| boundaries.len() > 1);
    let Some(during) = during else { return Sampled::default() };
    let first = *during.start();
    let own = &boundaries[first as usize..*during.end() as usize + 2];
    let places = match sampling {
        Sampling::Rate { rate, most } => thinned(&timing::sampled(own, span, rate), most as usize),
        Sampling::Count(count) => timing::evenly(own.len() - 1, count as usize),
    };
    let next_starts = places.iter().skip(1).map(|&place| own[place]).chain(own.last().copied());
    let gaps = places.iter().zip(next_starts).map(|(&place, next)| next - own[place]);
    Sampled {
        longest_gap_ns: gaps.max().unwrap_or(0),
        total: places.len() as u32,
        frames: places.iter().take(MOST_SHOWN).map(|&place| first + place as u32).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_follow_time_or_frame_numbers() {
        // Five quick frames, then three slow ones.
        let boundaries = [0, 100, 200, 300, 400, 500, 1500, 2500, 3500].map(|ms| ms * 1_000_000);
        let each_second = |most| Sampling::Rate { rate: FrameRate { per_minute: 60, at_least: 1 }, most };
        let frames = |span, sampling| sample(&boundaries, span, sampling).frames;
        assert_eq!(frames(Span::from_ms(0, 3500), each_second(64)), [0, 5, 6, 7]);
        assert_eq!(frames(Span::from_ms(0, 3500), each_second(2)), [5, 7]);
        assert_eq!(frames(Span::from_ms(0, 3500), Sampling::Count(3)), [0, 3, 7]);
        assert_eq!(frames(Span::from_ms(100, 300), Sampling::Count(8)), [1, 2]);
        assert_eq!(frames(Span::from_ms(9000, 9900), Sampling::Count(8)), [0u32; 0]);
        assert_eq!(
            sample(&boundaries, Span::from_ms(0, 3500), Sampling::Count(3)).longest_gap_ns,
            2_200_000_000
        );
    }
}
