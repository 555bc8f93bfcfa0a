//! Exactly one span of a file's sound, with the narrator taken out.
//!
//! Samples are placed by their times, so a stream that starts late, has gaps or ends early stays in step.
//! Where that is damage, and not how it was recorded, the track fails.

use clipwright_core::time::{NANOS_PER_SECOND, Nanos, Span};

use super::{Mix, whole::ROUNDING};
use crate::{
    error::{Problem, Result},
    sound::{SampleReader, Samples, Sound},
};

const AAC_RATES: [u32; 11] =
    [8000, 11_025, 12_000, 16_000, 22_050, 24_000, 32_000, 44_100, 48_000, 88_200, 96_000];
/// More than a container's rounding, and less than two packets.
const GAP: Nanos = 30_000_000;
const BLOCK: usize = 4096;
/// Decoders need a little sound before they give the right samples.
const RUN_UP: Nanos = NANOS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub rate: u32,
    /// Mono, stereo or 5.1.
    pub channels: usize,
    /// In samples of each channel.
    pub length: i64,
}

impl Format {
    pub fn time_of(self, sample: i64) -> Nanos {
        (i128::from(sample) * i128::from(NANOS_PER_SECOND) / i128::from(self.rate)) as Nanos
    }

    pub fn nearest_sample(self, time: Nanos) -> i64 {
        (i128::from(time) * i128::from(self.rate) + i128::from(NANOS_PER_SECOND / 2))
            .div_euclid(NANOS_PER_SECOND.into()) as i64
    }
}

pub struct Block {
    /// On the cut's clock.
    pub span: Span,
    /// Interleaved.
    pub values: Vec<f32>,
}

pub struct Track<'a> {
    /// None once the stream has ended.
    reader: Option<SampleReader>,
    /// Read, and not yet used up.
    held: Option<Samples>,
    start: Nanos,
    format: Format,
    mix: &'a Mix,
    given: i64,
    sound: Sound,
    /// The end of what has been read.
    reached: Option<Nanos>,
    /// Silence stands in for damage.
    is_forgiving: bool,
}

impl<'a> Track<'a> {
    pub fn open(sound: &Sound, span: Span, mix: &'a Mix) -> Result<Self> {
        let own = SampleReader::open(sound)?.read()?;
        let (own_rate, own_channels) = own.map_or((48_000, 2), |samples| (samples.rate, samples.channels));
        let rate = AAC_RATES.into_iter().find(|&rate| rate >= own_rate).unwrap_or(48_000);
        Self::open_as(sound, span, mix, rate, if own_channels > 2 { 6 } else { own_channels })
    }

    pub fn open_as(sound: &Sound, span: Span, mix: &'a Mix, rate: u32, channels: usize) -> Result<Self> {
        let mut format = Format { rate, channels, length: 0 };
        format.length = format.nearest_sample(span.end_ns - span.start_ns).max(1);
        let (reader, held) = reader_before(sound, rate, span.start_ns)?;
        // These formats' clocks are counted, so after a hole every time is wrong.
        if sound.is_alone && !reader.has_exact_times() && sound.holes.any() {
            return Err(Problem::damaged("a piece of it is missing"));
        }
        Ok(Self {
            reader: Some(reader),
            reached: held.as_ref().map(Samples::end),
            held,
            start: span.start_ns,
            format,
            mix,
            given: 0,
            sound: sound.clone(),
            is_forgiving: false,
        })
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// How much has been given.
    pub fn position(&self) -> Nanos {
        self.format.time_of(self.given)
    }

    /// Only padding is left.
    pub fn has_ended(&self) -> bool {
        self.reader.is_none()
    }

    pub fn forgiving(self) -> Self {
        Self { is_forgiving: true, ..self }
    }

    pub fn next_block(&mut self) -> Result<Option<Block>> {
        let (from, until) = (self.given, self.format.length.min(self.given + BLOCK as i64));
        if from == until {
            return Ok(None);
        }
        let channels = self.format.channels;
        let mut values = vec![0.0; (until - from) as usize * channels];
        while let Some(samples) = self.take()? {
            let first = self.format.nearest_sample(samples.start - self.start);
            let end = first + (samples.values.len() / samples.channels) as i64;
            for at in first.max(from)..end.min(until) {
                let heard = &samples.values[(at - first) as usize * samples.channels..][..samples.channels];
                fold_channels(heard, &mut values[(at - from) as usize * channels..][..channels]);
            }
            if end >= until {
                self.held = Some(samples);
                break;
            }
        }
        if let Some(treated) = &self.mix.treated {
            treated.copy_into(&mut values, self.format.nearest_sample(self.start - treated.start) + from);
        }
        for (at, sample) in (from..).zip(values.chunks_exact_mut(channels)) {
            let gain = self.mix.silences.gain_at(self.start + self.format.time_of(at));
            // A file of floats can hold anything, and the encoder gives up at what is not a number.
            sample.iter_mut().for_each(|value| *value = if value.is_finite() { *value * gain } else { 0.0 });
        }
        self.given = until;
        Ok(Some(Block {
            span: Span { start_ns: self.format.time_of(from), end_ns: self.position() },
            values,
        }))
    }

    fn take(&mut self) -> Result<Option<Samples>> {
        if let Some(held) = self.held.take() {
            return Ok(Some(held));
        }
        let Some(mut reader) = self.reader.take() else { return Ok(None) };
        let (next, broke_off) = match reader.read() {
            Err(Problem::Damaged(_)) => (None, true),
            read => (read?, false),
        };
        let span =
            Span { start_ns: self.start, end_ns: self.start + self.format.time_of(self.format.length) };
        let lacking = Span {
            start_ns: self.reached.unwrap_or(0),
            end_ns: next.as_ref().map_or(span.end_ns, |samples| samples.start),
        };
        let is_damage = || match next {
            Some(_) => reader.has_lost(lacking.length()) || self.sound.holes.any(),
            None => broke_off || reader.has_lost_its_end() || self.ends_too_soon(&reader, lacking),
        };
        if !self.is_forgiving && lacking.shared_with(span) > GAP && is_damage() {
            return Err(Problem::Undecodable { what: "sound".into(), at: lacking.start_ns });
        }
        if let Some(samples) = &next {
            (self.reached, self.reader) = (Some(samples.end()), Some(reader));
        }
        Ok(next)
    }

    /// A film's sound may end before its picture. A sound file's length may be an estimate.
    fn ends_too_soon(&self, reader: &SampleReader, lacking: Span) -> bool {
        let was_promised = reader.has_exact_times() || lacking.end_ns + GAP < self.sound.duration;
        let is_much = lacking.length() > ROUNDING;
        self.sound.is_cut_short()
            || is_much && (self.sound.is_alone && was_promised || self.sound.holes.any())
    }
}

/// A reader, and what it read first, which is no later than `time` unless the stream starts later.
fn reader_before(sound: &Sound, rate: u32, time: Nanos) -> Result<(SampleReader, Option<Samples>)> {
    let open = || {
        let mut reader = SampleReader::open_at_rate(sound, Some(rate))?;
        reader.read().map(|first| (reader, first))
    };
    if time > 2 * RUN_UP {
        let (mut reader, _) = open()?;
        if reader.skip_to(time - RUN_UP)
            && let Ok(Some(first)) = reader.read()
            && first.start <= time - RUN_UP / 2
        {
            return Ok((reader, Some(first)));
        }
    }
    open()
}

/// One sample of every channel into mono, stereo or 5.1, in GStreamer's order: left, right, centre, bass, rear.
fn fold_channels(from: &[f32], to: &mut [f32]) {
    if from.len() == to.len() {
        return to.copy_from_slice(from);
    }
    let mut surround = [0.0; 6];
    for (channel, value) in from.iter().enumerate() {
        let place = match (from.len(), channel) {
            (1, _) => 2,
            (4, 2..) => channel + 2,
            (5, 3..) => channel + 1,
            (_, 6..) => 4 + channel % 2,
            _ => channel,
        };
        surround[place] += value;
    }
    let [left, right, centre, _, rear_left, rear_right] = surround;
    let side = |front: f32, rear: f32| front + std::f32::consts::FRAC_1_SQRT_2 * (centre + rear);
    let stereo = [side(left, rear_left), side(right, rear_right)];
    match to {
        [mono] => *mono = (stereo[0] + stereo[1]) / 2.0,
        [_, _] => to.copy_from_slice(&stereo),
        _ => to.copy_from_slice(&surround),
    }
}
