//! A file's sound: heard, and read as samples.

mod feed;
mod mono;
mod output;
mod samples;
mod waveform;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clipwright_core::time::Nanos;
use gstreamer::{self as gst, prelude::*};

use feed::Feed;
pub use mono::MonoSamples;
pub use output::SoundOutput;
pub(crate) use samples::{SampleReader, Samples};
pub use waveform::Waveform;

use crate::{
    decode::{container::Container, element},
    error::{MediaError, Problem, Result},
    holes::Holes,
    truncation::is_truncated,
    video::Video,
};

/// One sound stream.
#[derive(Clone, Debug)]
pub struct Sound {
    path: PathBuf,
    stream: u32,
    /// The stream time that counts as 0: that of the first frame, or with no picture, of the first sample.
    origin: Nanos,
    pub(crate) duration: Nanos,
    /// There is no picture.
    pub(crate) is_alone: bool,
    pub(crate) holes: Arc<Holes>,
}

impl Sound {
    pub(crate) fn of(video: &Video) -> Option<Self> {
        let (path, origin) = (video.path().to_owned(), video.index().origin());
        Some(Self {
            path,
            stream: video.sound_stream?,
            origin,
            duration: video.duration(),
            is_alone: false,
            holes: video.holes.clone(),
        })
    }

    pub(crate) fn alone(path: &Path, stream: u32) -> Result<Self> {
        let holes = Arc::new(Holes::of(path));
        let mut sound = Self { path: path.to_owned(), stream, origin: 0, duration: 0, is_alone: true, holes };
        let mut reader = SampleReader::open(&sound)?;
        let first = reader.read()?.ok_or_else(|| Problem::damaged("no sound in it can be decoded"))?;
        sound.origin = first.start;
        let mut end = first.end();
        // A few formats claim no length, so theirs is found by reading.
        while reader.duration().is_none()
            && let Some(samples) = reader.read()?
        {
            end = samples.end();
        }
        sound.duration = reader.duration().unwrap_or(end - first.start);
        Ok(sound)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The numbers of the file's other sound streams.
    pub fn other_streams(&self) -> Result<Vec<u32>, MediaError> {
        let streams = Container::streams(&self.path).map_err(|problem| problem.at(&self.path))?;
        let others = streams.iter().filter(|stream| stream.is_sound() && stream.number != self.stream);
        Ok(others.map(|stream| stream.number).collect())
    }

    /// One of those, on this one's clock.
    pub fn other_stream(&self, stream: u32) -> Self {
        Self { stream, ..self.clone() }
    }

    pub fn waveform(&self) -> Result<Waveform, MediaError> {
        let mut waveform = Waveform::default();
        let read = self.read_all(|samples| {
            waveform.add(samples);
            Ok(())
        });
        read.map(|()| waveform).map_err(|problem| problem.at(&self.path))
    }

    /// A file that breaks off is read as far as it goes.
    pub(crate) fn read_all(&self, mut take: impl FnMut(&Samples) -> Result<()>) -> Result<()> {
        let mut reader = SampleReader::open(self)?;
        let mut next = reader.read()?;
        while let Some(samples) = next {
            take(&samples)?;
            next = reader.read().ok().flatten();
        }
        Ok(())
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        is_truncated(&self.path)
    }

    pub(crate) fn cache_name(&self) -> String {
        format!("waveform-{}-{}", self.stream, self.origin)
    }

    /// A pipeline that decodes this stream into the given elements, in order.
    fn decode_into(&self, elements: &[&gst::Element], feed: Feed) -> Result<Container> {
        let tail = gst::Bin::new();
        tail.add_many(elements.iter().copied())?;
        gst::Element::link_many(elements.iter().copied())?;
        let input =
            elements[0].static_pad("sink").ok_or_else(|| Problem::gstreamer("an element has no input"))?;
        tail.add_pad(&gst::GhostPad::builder_with_target(&input)?.name("sink").build())?;
        Container::with_stream(&self.path, self.stream, tail.upcast_ref(), move |_| {
            sound_decoder().inspect(|decoder| feed.watch(decoder)).map(Some)
        })
    }
}

/// Autoplugs, but only what handles sound, so a playlist behind an ID3 tag is never followed.
fn sound_decoder() -> Result<gst::Element> {
    let decoder = element("decodebin")?;
    decoder.connect("autoplug-select", false, |values| {
        let factory = values[3].get::<gst::ElementFactory>().ok()?;
        let allowed = factory.klass().contains("Audio") || factory.klass().contains("Metadata");
        let answers =
            gst::glib::EnumClass::with_type(gst::glib::Type::from_name("GstAutoplugSelectResult")?)?;
        answers.to_value_by_nick(if allowed { "try" } else { "skip" })
    });
    Ok(decoder)
}
