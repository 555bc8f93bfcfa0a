//! Evidence in memory, small enough to go into a request to a model.

use std::{path::Path, sync::Arc};

use clipwright_core::{
    sampling::{FrameRate, thinned},
    time::Span,
};

use super::{Cut, Mix, Treatment, Watcher, go_on, jpeg, pictures, timing, track::Track};
use crate::{
    error::{MediaError, Problem, Result},
    picture::Rgba,
    sound::Sound,
    video::Video,
};

/// What models that hear resample everything to.
const SOUND_RATE: u32 = 16_000;

/// The frames of `span` at `rate`, but no more than `most`, as JPEG.
pub fn video_jpegs(
    video: &Arc<Video>,
    (span, rate): (Span, FrameRate),
    treatment: &Treatment,
    most: usize,
    watch: Watcher,
) -> Result<Vec<Vec<u8>>, MediaError> {
    let cut = Cut::of_span(video, span)?;
    let sample = || {
        let places = thinned(&timing::sampled(&cut.boundaries, span, rate), most);
        let size = video.size().fit(treatment.within.unwrap_or(video.size()));
        let mut pictures = pictures::Pictures::new(video, size, treatment)?;
        let mut jpegs = Vec::new();
        for (step, &place) in places.iter().enumerate() {
            go_on(watch, step, places.len())?;
            jpegs.push(jpeg(&pictures.draw(cut.first + place as u32, cut.boundaries[place])?)?);
        }
        Ok(jpegs)
    };
    sample().map_err(|problem: Problem| problem.at(video.path()))
}

/// `path` names the picture in errors.
pub fn still_jpeg(path: &Path, still: &Rgba, treatment: &Treatment) -> Result<Vec<u8>, MediaError> {
    let mut still = still.fitted(treatment.within.unwrap_or(still.size));
    pictures::cover(&mut still, &treatment.covers);
    jpeg(&still).map_err(|problem| problem.at(path))
}

/// `span` of the sound, as [`wav`].
pub fn mono_wav(sound: &Sound, span: Span, watch: Watcher) -> Result<Vec<u8>, MediaError> {
    let sample = || {
        if span.start_ns >= span.end_ns {
            return Err(Problem::PastTheEnd);
        }
        let mix = Mix::default();
        let mut track = Track::open_as(sound, span, &mix, SOUND_RATE, 1)?;
        let mut samples = Vec::new();
        while let Some(block) = track.next_block()? {
            go_on(watch, samples.len(), track.format().length as usize)?;
            samples.extend(block.values.iter().map(|value| (value * f32::from(i16::MAX)) as i16));
        }
        Ok(wav(&samples))
    };
    sample().map_err(|problem: Problem| problem.at(sound.path()))
}

/// Hands over `span` of the sound, as one channel at `rate`. A gap is silence, and it ends where the sound does.
pub fn listen(
    sound: &Sound,
    (span, rate): (Span, u32),
    watch: Watcher,
    mut take: impl FnMut(&[f32]),
) -> Result<(), MediaError> {
    let mix = Mix::default();
    let mut listen = || {
        let mut track = Track::open_as(sound, span, &mix, rate, 1)?.forgiving();
        while !track.has_ended()
            && let Some(block) = track.next_block()?
        {
            go_on(watch, 0, 1)?;
            take(&block.values);
        }
        Ok(())
    };
    listen().map_err(|problem: Problem| problem.at(sound.path()))
}

/// One channel at 16 kHz.
pub fn wav(samples: &[i16]) -> Vec<u8> {
    let length = 2 * samples.len() as u32;
    let (pcm_mono, two_bytes_of_16_bits) = ([1, 0, 1, 0], [2, 0, 16, 0]);
    let header = [
        *b"RIFF",
        (36 + length).to_le_bytes(),
        *b"WAVE",
        *b"fmt ",
        16u32.to_le_bytes(),
        pcm_mono,
        SOUND_RATE.to_le_bytes(),
        (2 * SOUND_RATE).to_le_bytes(),
        two_bytes_of_16_bits,
        *b"data",
        length.to_le_bytes(),
    ];
    header.into_iter().flatten().chain(samples.iter().flat_map(|sample| sample.to_le_bytes())).collect()
}
