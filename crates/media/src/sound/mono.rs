//! Sound as one unbroken channel at a chosen rate, as speech recognition wants it.

use super::{Sound, samples::SampleReader};
use crate::error::MediaError;

/// A day. A wild timestamp must not become years of silence.
const MOST_SECONDS: i64 = 24 * 3600;

/// Sample N is heard N / rate seconds after the first frame: gaps are filled, and overlaps left out.
pub struct MonoSamples {
    reader: SampleReader,
    rate: i64,
    given: i64,
    /// The place of the first of some samples that have been read, and those samples.
    held: Option<(i64, Vec<f32>)>,
    /// Why the sound ended early, if it did.
    pub broke_off: Option<MediaError>,
    sound: Sound,
}

impl Sound {
    pub fn mono(&self, rate: u32) -> Result<MonoSamples, MediaError> {
        let reader =
            SampleReader::open_at_rate(self, Some(rate)).map_err(|problem| problem.at(&self.path))?;
        Ok(MonoSamples {
            reader,
            rate: rate.into(),
            given: 0,
            held: None,
            broke_off: None,
            sound: self.clone(),
        })
    }
}

impl MonoSamples {
    fn read(&mut self) -> Option<(i64, Vec<f32>)> {
        let read = self.reader.read().map_err(|problem| self.broke_off = Some(problem.at(&self.sound.path)));
        let samples = read.ok()??;
        let mean = |channels: &[f32]| channels.iter().sum::<f32>() / channels.len() as f32;
        let start = (samples.start as f64 * self.rate as f64 / 1e9).round() as i64;
        Some((start, samples.values.chunks(samples.channels).map(mean).collect()))
    }
}

impl Iterator for MonoSamples {
    type Item = Vec<f32>;

    fn next(&mut self) -> Option<Vec<f32>> {
        let (start, mut values) = self.held.take().or_else(|| self.read())?;
        if start > MOST_SECONDS * self.rate {
            return None;
        }
        if start > self.given {
            self.held = Some((start, values));
            values = vec![0.0; (start - self.given).min(self.rate) as usize];
        } else {
            values.drain(..values.len().min((self.given - start) as usize));
        }
        self.given += values.len() as i64;
        Some(values)
    }
}
