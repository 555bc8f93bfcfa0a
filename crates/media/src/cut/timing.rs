//! Which frames a span means, and when a cut shows each.

use std::{iter, ops::RangeInclusive};

use clipwright_core::{
    sampling::FrameRate,
    time::{NANOS_PER_MS, NANOS_PER_SECOND, Nanos, Span},
};
use gstreamer::{self as gst, Fraction};

use crate::decode::container::field;

/// Matroska and most transcripts round times to milliseconds, so times this close are the same time.
const ROUNDING: Nanos = NANOS_PER_MS;
const USUAL_RATES: [(i32, i32); 9] =
    [(24, 1), (25, 1), (30, 1), (50, 1), (60, 1), (24_000, 1001), (30_000, 1001), (60_000, 1001), (15, 1)];
const UNEVEN_TICKS: u32 = 90_000;

/// `boundaries` are those of the whole video. None if the span starts after its end.
pub fn frames_during(boundaries: &[Nanos], span: Span) -> Option<RangeInclusive<u32>> {
    let (&end, starts) = boundaries.split_last()?;
    let before = |time: Nanos| starts.partition_point(|&start| start < time).saturating_sub(1) as u32;
    let exactly = |time: Nanos| boundaries.binary_search(&time).ok().map(|place| place as u32);
    let first = exactly(span.start_ns).unwrap_or_else(|| before(span.start_ns.saturating_add(ROUNDING)));
    let last = exactly(span.end_ns)
        .map_or_else(|| before(span.end_ns.saturating_sub(ROUNDING)), |next| next.saturating_sub(1));
    (span.start_ns < end).then_some(first..=last.max(first))
}

/// The places in a cut of the frames that a model gets: those on screen at each of the rate's steps from the start
/// of `span`, or if those are too few, an even choice.
pub fn sampled(boundaries: &[Nanos], span: Span, rate: FrameRate) -> Vec<usize> {
    let count = boundaries.len() - 1;
    // The first and last frames may reach out of the span.
    let (start, end) = (boundaries[0].max(span.start_ns), boundaries[count].min(span.end_ns));
    let time =
        |step: Nanos| start + step * 60 * NANOS_PER_SECOND / Nanos::from(rate.per_minute.max(1)) + ROUNDING;
    let later = (1..).map(time).take_while(|&time| time < end);
    let places: Vec<usize> = iter::once(0)
        .chain(later.map(|time| boundaries.partition_point(|&start| start < time) - 1))
        .collect();
    if places.len() < rate.at_least as usize { evenly(count, rate.at_least as usize) } else { places }
}

/// `wanted` of `count` places with the first and last among them, or all if there are no more.
pub fn evenly(count: usize, wanted: usize) -> Vec<usize> {
    let wanted = wanted.min(count);
    (0..wanted).map(|step| step * (count - 1) / (wanted - 1).max(1)).collect()
}

/// A cut's own clock, from 0. Frames that are evenly spaced but for rounding become exactly so, since many
/// tools drop or repeat frames of a file that is not. Others keep their own times.
pub struct Timing {
    boundaries: Vec<Nanos>,
    rate: Option<Fraction>,
}

impl Timing {
    pub fn new(boundaries: &[Nanos], caps: &gst::CapsRef) -> Self {
        let own: Vec<Nanos> = boundaries.iter().map(|time| time - boundaries[0]).collect();
        let claimed =
            field::<Fraction>(caps, "framerate").filter(|rate| (1..=240_000).contains(&rate.numer()));
        let error = |&rate: &Fraction| {
            own.iter()
                .enumerate()
                .map(|(place, time)| (time - start_at(rate, place)).abs())
                .max()
                .unwrap_or(0)
        };
        let fits = |rate: &Fraction| error(rate) <= ROUNDING;
        let nearest = || USUAL_RATES.map(Fraction::from).into_iter().min_by_key(error);
        // A few frames fit both 30 and 29.97, so a rate that is exact goes before one that is claimed.
        let exact = nearest().filter(|rate| error(rate) < ROUNDING / 1000);
        let rate = exact.or(claimed.filter(fits)).or_else(|| nearest().filter(fits));
        let even = rate.map(|rate| (0..own.len()).map(|place| start_at(rate, place)).collect());
        Self { boundaries: even.unwrap_or(own), rate }
    }

    pub fn span_of(&self, place: usize) -> Span {
        Span { start_ns: self.boundaries[place], end_ns: self.boundaries[place + 1] }
    }

    pub fn last(&self) -> Span {
        self.span_of(self.boundaries.len() - 2)
    }

    pub fn duration(&self) -> Nanos {
        self.boundaries[self.boundaries.len() - 1]
    }

    /// For uneven frames, the mean.
    pub fn rate(&self) -> Fraction {
        let mean =
            (self.boundaries.len() - 1) as f64 * NANOS_PER_SECOND as f64 / self.duration().max(1) as f64;
        self.rate.unwrap_or_else(|| Fraction::new(mean.round().clamp(1.0, 240.0) as i32, 1))
    }

    /// The ticks a second in which the file counts; each frame of an even cut lasts a whole number of them.
    pub fn timescale(&self) -> u32 {
        self.rate.map_or(UNEVEN_TICKS, |rate| 10_000_u32.next_multiple_of(rate.numer() as u32))
    }
}

fn start_at(rate: Fraction, place: usize) -> Nanos {
    (place as i128 * i128::from(NANOS_PER_SECOND) * i128::from(rate.denom()) / i128::from(rate.numer()))
        as Nanos
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_in_milliseconds_means_the_frames_that_it_was_rounded_from() {
        let boundaries: Vec<Nanos> =
            (0..=10).map(|place| start_at(Fraction::new(30_000, 1001), place)).collect();
        let during = |start, end| frames_during(&boundaries, Span::from_ms(start, end));
        assert_eq!(during(33, 134), Some(1..=3));
        assert_eq!(during(50, 140), Some(1..=4));
        assert_eq!(during(50, 50), Some(1..=1));
        assert_eq!(during(-5, 9000), Some(0..=9));
        assert_eq!(during(334, 9000), None);
    }

    #[test]
    fn a_frame_held_for_seconds_is_sampled_each_time() {
        let boundaries = [500, 1499, 1500, 4000, 4500].map(|ms| ms * NANOS_PER_MS);
        let rate = FrameRate { per_minute: 60, at_least: 1 };
        assert_eq!(sampled(&boundaries, Span::from_ms(0, 9000), rate), [0, 2, 2, 2]);
    }

    #[test]
    fn a_short_clip_gives_eight_frames_from_end_to_end() {
        let of = |frames: Nanos, rate| {
            let boundaries: Vec<Nanos> = (0..=frames).map(|frame| frame * 40 * NANOS_PER_MS).collect();
            sampled(&boundaries, Span::from_ms(0, frames * 40), rate)
        };
        assert_eq!(of(50, FrameRate::default()), [0, 7, 14, 21, 28, 35, 42, 49]);
        assert_eq!(of(3, FrameRate::default()), [0, 1, 2]);
        assert_eq!(of(225, FrameRate::default()), [0, 25, 50, 75, 100, 125, 150, 175, 200]);
        assert_eq!(of(225, FrameRate { per_minute: 15, at_least: 2 }), [0, 100, 200]);
    }
}
