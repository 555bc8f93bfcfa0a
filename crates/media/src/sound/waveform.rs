//! The lowest and highest sample of every millisecond, over all channels: 7 MB an hour.

use clipwright_core::time::{NANOS_PER_MS, Nanos, Span};

use super::samples::Samples;

/// A day. A wild timestamp must not take all the memory.
const MOST_MS: i64 = 24 * 3600 * 1000;

/// Levels run from -127 to 127 on a square-root scale, so quiet speech shows beside an explosion.
#[derive(Default)]
pub struct Waveform {
    peaks: Vec<[i8; 2]>,
}

impl Waveform {
    /// How far it has been read.
    pub fn duration(&self) -> Nanos {
        self.peaks.len() as Nanos * NANOS_PER_MS
    }

    /// The lowest and highest level in each of `columns` equal parts of the span.
    pub fn columns(&self, span: Span, columns: u32) -> Vec<[i8; 2]> {
        let length = span.end_ns as f64 - span.start_ns as f64;
        let edge = |column: u32| {
            (span.start_ns as f64 + length * f64::from(column) / f64::from(columns)) / NANOS_PER_MS as f64
        };
        let column = |column| {
            let start = edge(column) as usize;
            let end = (edge(column + 1) as usize).max(start.saturating_add(1)).min(self.peaks.len());
            let peaks = self.peaks.get(start..end).unwrap_or_default();
            peaks
                .iter()
                .copied()
                .reduce(|all, peak| [all[0].min(peak[0]), all[1].max(peak[1])])
                .unwrap_or_default()
        };
        (0..columns).map(column).collect()
    }

    pub(crate) fn add(&mut self, samples: &Samples) {
        let (rate, count) = (i64::from(samples.rate), (samples.values.len() / samples.channels) as i64);
        let mut first = 0;
        for ms in samples.start.div_euclid(NANOS_PER_MS)..MOST_MS {
            // The first sample at or after the end of this millisecond; a thousandth of one is rounding.
            let end = (((ms + 1) * NANOS_PER_MS - samples.start) * rate + 999_000_000) / 1_000_000_000;
            let end = end.min(count);
            let values = &samples.values[first as usize * samples.channels..end as usize * samples.channels];
            if let Ok(ms) = usize::try_from(ms) {
                self.peaks.resize(self.peaks.len().max(ms + 1), [0; 2]);
                let (low, high) =
                    values.iter().fold((0f32, 0f32), |(low, high), &v| (low.min(v), high.max(v)));
                let [lowest, highest] = &mut self.peaks[ms];
                (*lowest, *highest) = ((*lowest).min(-level(-low)), (*highest).max(level(high)));
            }
            if end == count {
                break;
            }
            first = end;
        }
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.peaks)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self { peaks: bytes.as_chunks().0.iter().map(|pair| pair.map(u8::cast_signed)).collect() }
    }
}

fn level(amplitude: f32) -> i8 {
    (amplitude.sqrt() * 127.0).min(127.0) as i8
}
