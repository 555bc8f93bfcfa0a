//! Writes part of a file as evidence: a clip, its sound, or its frames.
//!
//! Pictures come from the reader that serves the player, so a cut holds the frames that the author saw, turned
//! and coloured as they saw them. Everything here writes straight to the path that it is given; callers that
//! want a file whole or not at all give a scratch path.

mod encoder;
mod h264;
mod pcm;
mod pictures;
mod priming;
pub mod sample;
mod subtitles;
pub(crate) mod timing;
mod track;
mod whole;

use std::{fs, ops::RangeInclusive, path::Path, sync::Arc};

use clipwright_core::{
    cover::Cover,
    narration::{Silences, Subtitle},
    sampling::FrameRate,
    time::{Nanos, Span},
};
use image::{ExtendedColorType, codecs::jpeg::JpegEncoder};

use self::{encoder::Encoder, h264::H264, pictures::Pictures, timing::Timing, track::Track};
pub use self::{
    pcm::{Pcm, Share},
    whole::{check_whole, span_in},
};
use crate::{
    error::{MediaError, Problem, Result},
    picture::{
        Rgba, Size,
        yuv::{self, Yuv},
    },
    sound::Sound,
    video::Video,
};

const JPEG_QUALITY: u8 = 95;

/// Is told the share of the work that is done, and says whether to go on.
pub type Watcher<'a> = &'a dyn Fn(f64) -> bool;

/// What is done to the picture and the sound on their way out.
#[derive(Default, serde::Serialize)]
pub struct Treatment {
    pub covers: Vec<Cover>,
    /// Burned into the picture.
    pub subtitles: Vec<Subtitle>,
    /// None for no sound at all.
    #[serde(skip)]
    pub sound: Option<Mix>,
    /// A clip is scaled down to fit this.
    pub within: Option<Size>,
}

/// What is heard in a cut.
#[derive(Default)]
pub struct Mix {
    pub silences: Silences,
    /// In place of the source's own sound, from which it was read.
    pub treated: Option<Pcm>,
}

/// What a clip came out as.
#[derive(Clone, Debug)]
pub struct Written {
    pub size: Size,
    pub has_sound: bool,
    /// The H.264 encoder took no larger picture.
    pub is_scaled_down: bool,
}

/// A run of a video's frames.
pub struct Cut {
    video: Arc<Video>,
    first: u32,
    /// When each frame starts in the source, and then when the last ends.
    boundaries: Vec<Nanos>,
}

impl Cut {
    pub fn of_frames(video: &Arc<Video>, frames: RangeInclusive<u32>) -> Result<Self, MediaError> {
        let (index, first, last) = (video.index(), *frames.start(), *frames.end());
        if first > last {
            return Err(Problem::Backwards { first, last }.at(video.path()));
        }
        whole::check_frames(video, &frames).map_err(|problem| problem.at(video.path()))?;
        if !index.has_frame(last) {
            let problem = Problem::NoSuchFrame { asked: last, last: index.frame_count().saturating_sub(1) };
            return Err(problem.at(video.path()));
        }
        let mut boundaries = index.boundaries_from(first);
        boundaries.truncate((last - first) as usize + 2);
        Ok(Self { video: video.clone(), first, boundaries })
    }

    /// The frames that are on screen during `span`, and at least one.
    pub fn of_span(video: &Arc<Video>, span: Span) -> Result<Self, MediaError> {
        let index = video.index();
        while index.duration() <= span.end_ns && !index.wait_a_little() {}
        whole::check_end(span, index.duration(), || video.is_cut_short())
            .map_err(|problem| problem.at(video.path()))?;
        let frames = timing::frames_during(&index.boundaries_from(0), span);
        Self::of_frames(video, frames.ok_or_else(|| Problem::PastTheEnd.at(video.path()))?)
    }

    pub fn frames(&self) -> RangeInclusive<u32> {
        self.first..=self.first + (self.boundaries.len() as u32 - 2)
    }

    pub fn span(&self) -> Span {
        Span { start_ns: self.boundaries[0], end_ns: self.boundaries[self.boundaries.len() - 1] }
    }

    /// H.264 and AAC in MP4.
    pub fn write_clip(
        &self,
        treatment: &Treatment,
        to: &Path,
        watch: Watcher,
    ) -> Result<Written, MediaError> {
        self.clip(treatment, to, watch).map_err(|problem| blame(problem, self.video.path(), to))
    }

    fn clip(&self, treatment: &Treatment, to: &Path, watch: Watcher) -> Result<Written> {
        let codec = H264::best()?;
        let timing = Timing::new(&self.boundaries, &self.video.caps);
        let wanted = self.video.size().fit(treatment.within.unwrap_or(self.video.size()));
        let size = yuv::encodable(codec.largest_for(wanted));
        let mut pictures = Pictures::new(&self.video, size, treatment)?;
        let yuv = Yuv::new(size, pictures.colorimetry(self.first)?);
        let heard = Span { end_ns: self.span().start_ns + timing.duration(), ..self.span() };
        let sound = Sound::of(&self.video).zip(treatment.sound.as_ref());
        let mut track = sound.map(|(sound, mix)| Track::open(&sound, heard, mix)).transpose()?;

        let encoder = Encoder::mp4(to, &codec, &yuv, &timing, track.as_ref().map(Track::format))?;
        for (place, number) in self.frames().enumerate() {
            go_on(watch, place, self.boundaries.len() - 1)?;
            let shown = timing.span_of(place);
            encoder.add_picture(yuv.convert(&pictures.draw(number, self.boundaries[place])?), shown)?;
            while let Some(track) = track.as_mut().filter(|track| track.position() < shown.end_ns)
                && let Some(block) = track.next_block()?
            {
                go_on(watch, place, self.boundaries.len() - 1)?;
                encoder.add_sound(block)?;
            }
        }
        encoder.finish()?;

        if let Some(track) = &track {
            priming::hide(to, track.format()).map_err(unwritable)?;
        }
        let is_scaled_down = size != yuv::encodable(wanted);
        Ok(Written { size, has_sound: track.is_some(), is_scaled_down })
    }

    /// The frames that a model gets of the cut, which was made for `span`, as `0000.jpg` and so on in `folder`.
    pub fn write_frames(
        &self,
        (span, rate): (Span, FrameRate),
        treatment: &Treatment,
        folder: &Path,
        watch: Watcher,
    ) -> Result<(), MediaError> {
        let write = || {
            let mut pictures = Pictures::new(&self.video, self.video.size(), treatment)?;
            let places = timing::sampled(&self.boundaries, span, rate);
            let digits = places.len().to_string().len().max(4);
            for (nth, &place) in places.iter().enumerate() {
                go_on(watch, nth, places.len())?;
                let picture = pictures.draw(self.first + place as u32, self.boundaries[place])?;
                fs::write(folder.join(format!("{nth:0digits$}.jpg")), jpeg(&picture)?).map_err(unwritable)?;
            }
            Ok(())
        };
        write().map_err(|problem| blame(problem, self.video.path(), folder))
    }
}

/// `span` of the sound, as 16-bit WAV.
pub fn write_sound(
    sound: &Sound,
    span: Span,
    mix: &Mix,
    to: &Path,
    watch: Watcher,
) -> Result<(), MediaError> {
    let write = || {
        if span.start_ns >= span.end_ns {
            return Err(Problem::PastTheEnd);
        }
        let mut track = Track::open(sound, span, mix)?;
        let encoder = Encoder::wav(to, track.format())?;
        while let Some(block) = track.next_block()? {
            go_on(watch, track.position() as usize, (span.end_ns - span.start_ns) as usize)?;
            encoder.add_sound(block)?;
        }
        encoder.finish()
    };
    write().map_err(|problem| blame(problem, sound.path(), to))
}

/// A still as PNG, which also leaves its metadata behind.
pub fn write_still(still: &Rgba, covers: &[Cover], to: &Path) -> Result<(), MediaError> {
    let mut still = still.clone();
    pictures::cover(&mut still, covers);
    still.to_png().and_then(|png| fs::write(to, png).map_err(unwritable)).map_err(|problem| problem.at(to))
}

/// Not the player's encoder, which stores RGB: that is quick, but large, and not every tool reads it.
fn jpeg(picture: &Rgba) -> Result<Vec<u8>> {
    let rgb: Vec<u8> = picture.bytes.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
        .encode(&rgb, picture.size.width, picture.size.height, ExtendedColorType::Rgb8)
        .map_err(unwritable)?;
    Ok(jpeg)
}

fn go_on(watch: Watcher, done: usize, total: usize) -> Result<()> {
    if watch((done as f64 / total as f64).min(1.0)) { Ok(()) } else { Err(Problem::Cancelled) }
}

fn unwritable(error: impl ToString) -> Problem {
    Problem::Unwritable(error.to_string())
}

fn blame(problem: Problem, source: &Path, target: &Path) -> MediaError {
    let path = if matches!(problem, Problem::Unwritable(_)) { target } else { source };
    problem.at(path)
}
