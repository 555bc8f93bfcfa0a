//! Plays a sound stream. While it plays, its position is the clock that the picture follows.

use std::time::Instant;

use clipwright_core::time::Nanos;
use gstreamer::{self as gst, prelude::*};

use super::Sound;
use crate::{
    decode::{container::Container, element},
    error::Result,
};

pub struct SoundOutput {
    container: Container,
    volume: gst::Element,
    sink: gst::Element,
    origin: Nanos,
}

impl SoundOutput {
    /// None on a machine with no sound device.
    pub fn open(sound: &Sound) -> Result<Option<Self>> {
        let sink = element("autoaudiosink")?;
        // With no device, the automatic sink settles for one that discards the sound.
        let ready = sink.set_state(gst::State::Ready).is_ok();
        let mut chosen = sink.downcast_ref::<gst::Bin>().into_iter().flat_map(|bin| bin.children());
        if !ready || chosen.all(|child| child.factory().is_none_or(|factory| factory.name() == "fakesink")) {
            sink.set_state(gst::State::Null).ok();
            return Ok(None);
        }
        Self::into_sink(sound, sink).map(Some)
    }

    pub(crate) fn into_sink(sound: &Sound, sink: gst::Element) -> Result<Self> {
        let volume = element("volume")?;
        let [before, tempo, after, resample] =
            ["audioconvert", "scaletempo", "audioconvert", "audioresample"].map(element);
        let container = sound
            .decode_into(&[&before?, &tempo?, &after?, &resample?, &volume, &sink], Default::default())?;
        let output = Self { container, volume, sink, origin: sound.origin };
        output.container.start(gst::State::Paused)?;
        output.settle()?;
        Ok(output)
    }

    /// Plays from `from`, stopping by itself at `until`. The pitch is kept at any rate.
    pub fn play(&self, from: Nanos, until: Option<Nanos>, rate: f64) -> Result<()> {
        self.pause()?;
        self.container.forget_ending();
        let time =
            |time: Nanos| gst::ClockTime::from_nseconds(time.saturating_add(self.origin).max(0) as u64);
        let flags = gst::SeekFlags::FLUSH | gst::SeekFlags::ACCURATE;
        let stop = until.filter(|&until| until > from).map(time);
        self.sink.seek(rate, flags, gst::SeekType::Set, Some(time(from)), gst::SeekType::Set, stop)?;
        self.settle()?;
        self.container.start(gst::State::Playing)
    }

    pub fn pause(&self) -> Result<()> {
        self.container.start(gst::State::Paused)
    }

    /// What is being heard now; none while paused, and once the sound has run out.
    pub fn position(&self) -> Option<Nanos> {
        if self.container.pipeline.current_state() != gst::State::Playing || self.container.has_ended() {
            return None;
        }
        Some(self.sink.query_position::<gst::ClockTime>()?.nseconds() as Nanos - self.origin)
    }

    /// From 0 to 1 as on a slider, which the ear hears as roughly the cube root of amplitude.
    pub fn set_volume(&self, volume: f64) {
        self.volume.set_property("volume", if volume > 0.0 { volume.min(1.0).powi(3) } else { 0.0 });
    }

    fn settle(&self) -> Result<()> {
        let started = Instant::now();
        while self.container.pipeline.state(gst::ClockTime::from_mseconds(20)).0
            == Ok(gst::StateChangeSuccess::Async)
        {
            self.container.check(started)?;
        }
        self.container.failure().map_or(Ok(()), Err)
    }
}
