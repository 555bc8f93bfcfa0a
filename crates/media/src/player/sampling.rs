//! The frames of a span that a model is shown.

use clipwright_core::time::{NANOS_PER_SECOND, Nanos, Span};
use serde::{Deserialize, Serialize};

/// More pictures than this are no help on one sheet.
const MOST_SHOWN: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Sampling {
    /// The frame on screen at the span's start, and at even steps from there.
    PerSecond(u32),
    /// Evenly spaced frame numbers, the first and last among them, as most evaluation harnesses take them.
    Count(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Sampled {
    /// The first 240.
    pub frames: Vec<u32>,
    pub total: u32,
    /// The longest stretch of the span with no sample.
    pub longest_gap_ns: Nanos,
}

/// `boundaries` has each frame's start, and then the last one's end.
pub fn sample(boundaries: &[Nanos], span: Span, sampling: Sampling) -> Sampled {
    let (&end, starts) = boundaries.split_last().unwrap_or((&0, &[]));
    let (from, until) = (span.start_ns.clamp(0, end.max(0)), span.end_ns.min(end));
    let at = |time: Nanos| starts.partition_point(|&start| start <= time).saturating_sub(1);
    let mut frames: Vec<usize> = match sampling {
        _ if from >= until => Vec::new(),
        Sampling::PerSecond(rate) => {
            let time = |step: Nanos| from + step * NANOS_PER_SECOND / Nanos::from(rate.clamp(1, 60));
            (0..).map(time).take_while(|&time| time < until).map(at).collect()
        }
        Sampling::Count(count) => {
            let (first, last, count) = (at(from), at(until - 1), count.clamp(1, 4096) as usize);
            (0..count).map(|step| first + step * (last - first) / (count - 1).max(1)).collect()
        }
    };
    frames.dedup();
    let next_starts = frames.iter().skip(1).map(|&frame| starts[frame]).chain([until]);
    let gaps = frames.iter().zip(next_starts).map(|(&frame, next)| next - starts[frame]);
    Sampled {
        longest_gap_ns: gaps.max().unwrap_or(0),
        total: frames.len() as u32,
        frames: frames.iter().take(MOST_SHOWN).map(|&frame| frame as u32).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_follow_time_or_frame_numbers() {
        // Five quick frames, then three slow ones.
        let boundaries = [0, 100, 200, 300, 400, 500, 1500, 2500, 3500].map(|ms| ms * 1_000_000);
        let frames = |span, sampling| sample(&boundaries, span, sampling).frames;
        assert_eq!(frames(Span::from_ms(0, 3500), Sampling::PerSecond(1)), [0, 5, 6, 7]);
        assert_eq!(frames(Span::from_ms(0, 3500), Sampling::Count(3)), [0, 3, 7]);
        assert_eq!(frames(Span::from_ms(100, 300), Sampling::Count(8)), [1, 2]);
        assert_eq!(frames(Span::from_ms(9000, 9900), Sampling::Count(8)), [0u32; 0]);
        assert_eq!(
            sample(&boundaries, Span::from_ms(0, 3500), Sampling::Count(3)).longest_gap_ns,
            2_200_000_000
        );
    }
}
