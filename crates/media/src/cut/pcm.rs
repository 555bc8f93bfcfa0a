//! A span of sound in memory, to be worked on before it is written.

use clipwright_core::{
    narration::{FADE, Silences},
    spans::Spans,
    time::{NANOS_PER_SECOND, Nanos, Span},
};
use realfft::RealFftPlanner;

use super::{
    Mix, Watcher, go_on,
    track::{Format, Track},
};
use crate::{
    error::{MediaError, Problem},
    sound::Sound,
};

/// How far apart two renderings of one sound may be. Codecs and editors shift it by a few frames.
const FURTHEST_SHIFT: Nanos = NANOS_PER_SECOND / 2;
/// Enough to find the shift by.
const COMPARED_SECONDS: usize = 20;
const SILENT: f32 = 1e-3;
/// How far the best shift stands out from the others, in standard deviations. Other music stays under 10.
const DISTINCT: f32 = 12.0;
/// Correlations. The first is no chance even for a held note, and a narrator keeps a part under the second.
const MUCH: f64 = 0.5;
const ALL: f64 = 0.97;

/// How much of one sound another is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// The other is silent.
    Unknown,
    Nothing,
    Part,
    All,
}

#[derive(Clone)]
pub struct Pcm {
    /// On the source's clock.
    pub start: Nanos,
    pub rate: u32,
    pub channels: Vec<Vec<f32>>,
}

impl Pcm {
    /// At the rate and in the channels that a cut of it has. Absent if that is more than `most_samples`.
    pub fn read(
        sound: &Sound,
        span: Span,
        most_samples: usize,
        watch: Watcher,
    ) -> Result<Option<Self>, MediaError> {
        let mix = Mix::default();
        let read = || {
            let track = Track::open(sound, span, &mix)?;
            let Format { length, channels, .. } = track.format();
            (length as usize * channels <= most_samples).then(|| Self::of(track, span, watch)).transpose()
        };
        read().map_err(|problem| problem.at(sound.path()))
    }

    fn of(track: Track<'_>, span: Span, watch: Watcher) -> Result<Self, Problem> {
        let (Format { rate, channels, .. }, mut track) = (track.format(), track.forgiving());
        let mut pcm = Self { start: span.start_ns, rate, channels: vec![Vec::new(); channels] };
        while let Some(block) = track.next_block()? {
            go_on(watch, 0, 1)?;
            for (first, channel) in pcm.channels.iter_mut().enumerate() {
                channel.extend(block.values.iter().skip(first).step_by(channels));
            }
        }
        Ok(pcm)
    }

    /// The same moments of `part`, which is mixed into this sound, in step with it and at its level.
    pub fn find(&self, part: &Sound, watch: Watcher) -> Result<(Self, Share), MediaError> {
        let (span, mix) = (self.span().widened(FURTHEST_SHIFT), Mix::default());
        let track = Track::open_as(part, span, &mix, self.rate, self.channels.len());
        let read = track.and_then(|track| Self::of(track, span, watch));
        Ok(self.lined_up(read.map_err(|problem| problem.at(part.path()))?))
    }

    fn lined_up(&self, mut part: Self) -> (Self, Share) {
        let (length, slack) = (self.length(), part.length() - self.length());
        let compared = length.min(COMPARED_SECONDS * self.rate as usize);
        let (shift, is_distinct) = best_shift(&self.sum(compared), &part.sum(compared + slack));
        part.start = self.start;
        part.channels.iter_mut().for_each(|channel| *channel = channel[shift..][..length].to_vec());
        let (own, shared, whole) = (part.dot(&part), part.dot(self), self.dot(self));
        if own < f64::from(SILENT * SILENT) * length as f64 {
            return (part, Share::Unknown);
        }
        // What is mixed with it is unrelated, so least squares give its level.
        part.channels.iter_mut().flatten().for_each(|sample| *sample *= (shared / own) as f32);
        let share = match shared / (own * whole).sqrt().max(f64::MIN_POSITIVE) {
            ALL.. => Share::All,
            correlation if correlation >= MUCH || is_distinct && correlation > 0.0 => Share::Part,
            _ => Share::Nothing,
        };
        (part, share)
    }

    pub fn during(&self, span: Span) -> Self {
        let [first, end] = [span.start_ns, span.end_ns].map(|time| self.place_of(time));
        let channels = self.channels.iter().map(|channel| channel[first..end].to_vec()).collect();
        Self { start: self.start + self.format().time_of(first as i64), rate: self.rate, channels }
    }

    /// Takes `other` during `spans`, and fades to it and back just outside them.
    pub fn splice(&mut self, other: &Self, spans: Spans) {
        let (format, offset) = (self.format(), self.place_of(other.start));
        let (faded, own_share) = (spans.widened(FADE), Silences(spans));
        for span in faded.iter() {
            for at in other.place_of(span.start_ns)..other.place_of(span.end_ns) {
                let own = own_share.gain_at(other.start + format.time_of(at as i64));
                for (channel, others) in self.channels.iter_mut().zip(&other.channels) {
                    channel[offset + at] = own * channel[offset + at] + (1.0 - own) * others[at];
                }
            }
        }
    }

    /// Interleaved, from sample `first` on, where it has any.
    pub(super) fn copy_into(&self, values: &mut [f32], first: i64) {
        for (at, sample) in (first..).zip(values.chunks_exact_mut(self.channels.len())) {
            for (value, channel) in sample.iter_mut().zip(&self.channels) {
                *value = usize::try_from(at).ok().and_then(|at| channel.get(at)).copied().unwrap_or(0.0);
            }
        }
    }

    pub fn length(&self) -> usize {
        self.channels[0].len()
    }

    fn format(&self) -> Format {
        Format { rate: self.rate, channels: self.channels.len(), length: self.length() as i64 }
    }

    fn span(&self) -> Span {
        Span { start_ns: self.start, end_ns: self.start + self.format().time_of(self.length() as i64) }
    }

    fn place_of(&self, time: Nanos) -> usize {
        self.format().nearest_sample(time - self.start).clamp(0, self.length() as i64) as usize
    }

    fn sum(&self, length: usize) -> Vec<f32> {
        (0..length).map(|at| self.channels.iter().map(|channel| channel[at]).sum()).collect()
    }

    fn dot(&self, other: &Self) -> f64 {
        let pairs = self.channels.iter().flatten().zip(other.channels.iter().flatten());
        pairs.map(|(one, other)| f64::from(one * other)).sum()
    }
}

/// Where in `long` the `short` fits best, and whether that stands out. Loops and held notes fit in many places, so the
/// middle is favoured.
fn best_shift(short: &[f32], long: &[f32]) -> (usize, bool) {
    let (size, mut planner) = (long.len().next_power_of_two(), RealFftPlanner::new());
    let forward = planner.plan_fft_forward(size);
    let [short_bins, mut bins] = [short, long].map(|samples| {
        let (mut padded, mut bins) = (samples.to_vec(), forward.make_output_vec());
        padded.resize(size, 0.0);
        forward.process(&mut padded, &mut bins).expect("the buffers have the transform's length");
        bins
    });
    bins.iter_mut().zip(short_bins).for_each(|(bin, short)| *bin *= short.conj());
    // Every frequency gets the same say, or any music with the same bass would fit.
    let faint = 0.01 * bins.iter().map(|bin| bin.norm()).sum::<f32>() / bins.len() as f32;
    bins.iter_mut().for_each(|bin| *bin /= bin.norm() + faint.max(f32::MIN_POSITIVE));
    let (mut fits, slack) = (vec![0.0; size], long.len() - short.len());
    planner.plan_fft_inverse(size).process(&mut bins, &mut fits).ok();
    let favoured =
        |&shift: &usize| fits[shift] * (1.0 - 0.4 * shift.abs_diff(slack / 2) as f32 / slack as f32);
    let best = (0..=slack).max_by(|one, other| favoured(one).total_cmp(&favoured(other))).unwrap_or(0);
    let spread = (fits[..=slack].iter().map(|fit| fit * fit).sum::<f32>() / (slack + 1) as f32).sqrt();
    (best, fits[best] > DISTINCT * spread)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(seed: u32, length: u32) -> Vec<f32> {
        let sample =
            |at: u32| f32::from(blake3::hash(&(seed << 20 | at).to_le_bytes()).as_bytes()[0]) / 255.0 - 0.5;
        (0..length).map(sample).collect()
    }

    fn mono(samples: Vec<f32>) -> Pcm {
        Pcm { start: 0, rate: 8000, channels: vec![samples] }
    }

    #[test]
    fn a_part_of_a_mix_is_found_though_shifted_and_louder_and_other_sound_is_not() {
        let (music, voice) = (noise(1, 20_000), noise(2, 16_000));
        let mix = mono(music[2170..].iter().zip(&voice).map(|(music, voice)| 0.5 * music + voice).collect());
        let (found, share) = mix.lined_up(mono(music.clone()));
        assert!(
            found.channels[0]
                .iter()
                .zip(&music[2170..])
                .all(|(found, music)| (found - 0.5 * music).abs() < 0.02)
        );
        assert_eq!(share, Share::Part);
        assert_eq!(mix.lined_up(mono(noise(3, 20_000))).1, Share::Nothing);
        assert_eq!(mix.lined_up(mono(vec![0.0; 20_000])).1, Share::Unknown);
    }

    #[test]
    fn a_splice_touches_only_its_span_and_has_no_step() {
        let mut sound = mono(vec![1.0; 8000]);
        let other = mono(vec![-1.0; 8000]).during(Span::from_ms(100, 900));
        sound.splice(&other, [Span::from_ms(300, 600)].into_iter().collect());
        let samples = &sound.channels[0];
        assert_eq!([2159, 2400, 4799, 5040].map(|at| samples[at]), [1.0, -1.0, -1.0, 1.0]);
        assert!(samples.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.02));
    }
}
