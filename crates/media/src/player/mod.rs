//! One open file, as the window sees it: frames on request, sound, and what the timeline shows.
//!
//! The window keeps the playhead and the clock. It asks for frames by number, so a picture and its number
//! always travel together.

mod frames;
mod proxy;
mod sampling;
mod survey;
mod window;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering},
};

use clipwright_core::{
    cuts::CutEdit,
    shots::ShotList,
    source::MediaKind,
    time::{Nanos, Span},
};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use frames::Frames;
use proxy::Proxy;
pub use sampling::{Sampled, Sampling};
use survey::{Shelf, Survey, THUMBNAIL, THUMBNAIL_QUALITY};
pub use window::{Focus, Motion};

use crate::{
    cache::{Cache, CacheKey},
    decode::reader::FrameReader,
    error::{MediaError, Problem, Result},
    fingerprint::fingerprint,
    media::Media,
    picture::{JpegEncoder, Size, from_compact_jpeg},
    sound::SoundOutput,
    video::{StreamInfo, largest},
};

const MOTION_QUALITY: i32 = 88;

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Opened {
    pub kind: MediaKind,
    /// As displayed; zero for sound.
    pub size: Size,
    pub stream: Option<u32>,
    pub default_stream: Option<u32>,
    pub streams: Vec<StreamInfo>,
    pub has_sound: bool,
}

/// How far the background work has come.
#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct PlayerProgress {
    pub frames: u32,
    pub indexed: bool,
    pub duration_ns: Nanos,
    pub cut_short: bool,
    /// Searched for cuts.
    pub frames_surveyed: u32,
    pub thumbnails: u32,
    pub waveform_ns: Nanos,
    pub cuts_found: u32,
    /// While this is true, asking again will tell more.
    pub working: bool,
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum FrameFormat {
    /// For a picture at rest, which people judge.
    Rgba,
    /// For motion, and for the first sight of a frame, since it may be a draft.
    Jpeg,
}

pub struct ServedFrame {
    pub number: u32,
    pub size: Size,
    /// The frame can't be decoded, and a neighbour stands in.
    pub damaged: bool,
    /// The very frame, but from the proxy: coarser, and to be stretched to `size`.
    pub draft: bool,
    pub bytes: Vec<u8>,
}

pub struct Player {
    path: PathBuf,
    media: Media,
    frames: Option<Arc<Frames>>,
    proxy: Option<Arc<Proxy>>,
    survey: Arc<Survey>,
    /// Opened on first use. The inner none means that there is no sound, or no device.
    output: Mutex<Option<Option<SoundOutput>>>,
    volume: Mutex<f64>,
    motion_encoder: Mutex<JpegEncoder>,
}

impl Player {
    pub fn open(path: &Path, stream: Option<u32>, cache: &Cache) -> Result<Self, MediaError> {
        Self::of(Media::open(path, stream)?, path, cache)
    }

    /// For the file at `path`, once it is open.
    pub fn of(media: Media, path: &Path, cache: &Cache) -> Result<Self, MediaError> {
        let fingerprint = fingerprint(path).map_err(|error| Problem::from(error).at(path))?;
        let (shelf, survey) = (
            Shelf { cache: cache.clone(), key: CacheKey::new(path, &fingerprint) },
            Arc::new(Survey::default()),
        );
        let mut frames = None;
        if let Media::Video(video) = &media {
            survey.start_on_picture(
                video.clone(),
                frames.insert(Frames::start(video.clone())).clone(),
                shelf.clone(),
            );
        }
        let proxy = (media.video().cloned().zip(frames.clone()))
            .map(|(video, frames)| Proxy::start(video, frames, cache, shelf.key.clone()));
        if let Some(sound) = media.sound() {
            survey.start_on_sound(sound, frames.clone(), shelf);
        }
        let motion_encoder = Mutex::new(JpegEncoder::new(MOTION_QUALITY));
        Ok(Self {
            path: path.to_owned(),
            media,
            frames,
            proxy,
            survey,
            output: Mutex::default(),
            volume: Mutex::new(1.0),
            motion_encoder,
        })
    }

    pub fn opened(&self) -> Opened {
        let video = self.media.video();
        Opened {
            kind: self.media.kind(),
            size: self.media.size(),
            stream: video.map(|video| video.stream()),
            default_stream: video.and_then(|video| largest(video.streams())),
            streams: video.map(|video| video.streams().to_vec()).unwrap_or_default(),
            has_sound: self.media.sound().is_some(),
        }
    }

    pub fn progress(&self) -> PlayerProgress {
        // Read first, so that whatever follows is at least as new as a "no".
        let surveying = self.survey.is_running();
        let video = self.media.video();
        let (frames, indexed) =
            video.map_or_else(|| (self.media.frame_count(), true), |v| v.index().progress());
        let thumbnails = self.survey.thumbnails.lock().len() as u32;
        let waveform_ns = self.survey.waveform.lock().duration();
        let cuts_found = self.survey.shots.lock().count() as u32;
        PlayerProgress {
            frames,
            indexed,
            // A sound file's claimed length is an estimate; its waveform has counted the samples.
            duration_ns: match self.media {
                Media::Sound(_) if self.survey.has_whole_waveform.load(Ordering::Relaxed) => waveform_ns,
                _ => self.media.duration(),
            },
            cut_short: self.media.is_cut_short(&self.path),
            frames_surveyed: self.survey.frames_seen.load(Ordering::Relaxed),
            thumbnails,
            waveform_ns,
            cuts_found,
            working: surveying || !indexed,
            problem: self.survey.failure.lock().clone().map(|problem| problem.at(&self.path).to_string()),
        }
    }

    /// When each indexed frame from `first` on starts, and then when the last ends.
    pub fn boundaries_from(&self, first: u32) -> Vec<Nanos> {
        self.media.video().map(|video| video.index().boundaries_from(first)).unwrap_or_default()
    }

    /// A frame at or near the focus, fitted to its room. None if the focus moved away before it was ready.
    pub fn frame(
        &self,
        number: u32,
        focus: Focus,
        format: FrameFormat,
    ) -> Result<Option<ServedFrame>, MediaError> {
        let (picture, damaged) = match &self.frames {
            Some(frames) => {
                let proxy =
                    self.proxy.as_ref().filter(|proxy| format == FrameFormat::Jpeg && proxy.covers(number));
                let mut kept = self.named(frames.fetch(number, focus, proxy.is_some()))?;
                if let Some(proxy) = proxy.filter(|_| kept.is_none()) {
                    if let Some(bytes) = proxy.jpeg(number) {
                        let size = self.media.size().fit(focus.room);
                        return Ok(Some(ServedFrame { number, size, damaged: false, draft: true, bytes }));
                    }
                    kept = self.named(frames.fetch(number, focus, false))?;
                }
                let Some(kept) = kept else { return Ok(None) };
                (kept.picture.to_rgba(), kept.damaged)
            }
            None => (self.media.frame(&self.path, number, Some(focus.room))?, false),
        };
        let size = picture.size;
        let bytes = match format {
            FrameFormat::Rgba => picture.bytes,
            FrameFormat::Jpeg => self.named(self.motion_encoder.lock().encode(picture))?,
        };
        Ok(Some(ServedFrame { number, size, damaged, draft: false, bytes }))
    }

    /// A small JPEG of the frame or of one near it, whichever is at hand; it never waits for a decoder.
    pub fn thumbnail(&self, frame: u32) -> Option<ServedFrame> {
        let near = self.survey.thumbnail_near(frame);
        let size = self.media.size().fit(THUMBNAIL);
        let exact = || {
            let picture = match self.frames.as_ref()?.peek(frame) {
                Some(kept) => kept.picture.to_rgba().fitted(THUMBNAIL),
                None => from_compact_jpeg(self.proxy.as_ref()?.jpeg(frame)?, size).ok()?.to_rgba(),
            };
            Some((frame, JpegEncoder::new(THUMBNAIL_QUALITY).encode(picture).ok()?))
        };
        let (number, bytes) =
            if near.as_ref().is_some_and(|near| near.0 == frame) { near } else { exact().or(near) }?;
        Some(ServedFrame { number, size, damaged: false, draft: false, bytes })
    }

    /// Exactly these frames as JPEGs, decoded apart from playback.
    pub fn exact_frames(&self, numbers: &[u32], within: Size) -> Result<Vec<ServedFrame>, MediaError> {
        let mut reader =
            FrameReader::new(self.media.video().ok_or_else(|| Problem::NoVideo.at(&self.path))?)?;
        let mut encoder = JpegEncoder::new(MOTION_QUALITY);
        let exact = |&number: &u32| {
            let frame = self.named(reader.frame(number))?;
            let picture = self.named(reader.video().picture(&frame, Some(within)))?.to_rgba();
            let (size, bytes) = (picture.size, self.named(encoder.encode(picture))?);
            Ok(ServedFrame { number, size, damaged: frame.damaged, draft: false, bytes })
        };
        numbers.iter().map(exact).collect()
    }

    pub fn sample(&self, span: Span, sampling: Sampling) -> Sampled {
        sampling::sample(&self.boundaries_from(0), span, sampling)
    }

    /// What has been found so far, with people's corrections. Until the search ends, the last shot is all the rest.
    pub fn shots(&self, edits: &[CutEdit]) -> ShotList {
        let Some(video) = self.media.video() else { return ShotList::default() };
        let findings = self.survey.shots.lock().clone();
        findings.shots(&self.boundaries_from(0), video.stream(), edits)
    }

    /// At full size.
    pub fn frame_as_png(&self, number: u32) -> Result<Vec<u8>, MediaError> {
        self.named(self.media.frame(&self.path, number, None)?.to_png())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn waveform(&self, span: Span, columns: u32) -> Vec<[i8; 2]> {
        self.survey.waveform.lock().columns(span, columns.min(16_384))
    }

    pub fn is_making_proxy(&self) -> bool {
        self.proxy.as_ref().is_some_and(|proxy| proxy.is_being_made())
    }

    /// Ends the search for cuts and the making of the proxy; what they have done stays.
    pub fn stop_survey(&self) {
        self.survey.stop();
        self.proxy.iter().for_each(|proxy| proxy.stop());
    }

    /// Returns once the sound has started, or false if the file or the machine has none.
    pub fn play_sound(&self, from: Nanos, until: Option<Nanos>, rate: f64) -> Result<bool, MediaError> {
        let mut slot = self.output.lock();
        if slot.is_none() {
            *slot = Some(self.named(self.media.sound().map_or(Ok(None), |sound| SoundOutput::open(&sound)))?);
        }
        let Some(Some(output)) = &*slot else { return Ok(false) };
        output.set_volume(*self.volume.lock());
        let played = output.play(from, until, if rate > 0.0 { rate.clamp(0.25, 4.0) } else { 1.0 });
        if played.is_err() {
            // The device may have been unplugged; the next try looks for one again.
            *slot = None;
        }
        self.named(played).map(|()| true)
    }

    pub fn pause_sound(&self) -> Result<(), MediaError> {
        self.named(self.with_output(|output| Some(output.pause())).unwrap_or(Ok(())))
    }

    /// From 0 to 1.
    pub fn set_volume(&self, volume: f64) {
        *self.volume.lock() = volume;
        self.output.lock().iter().flatten().for_each(|output| output.set_volume(volume));
    }

    /// What is being heard now, if anything is.
    pub fn sound_position(&self) -> Option<Nanos> {
        self.with_output(SoundOutput::position)
    }

    /// Ends all work and wakes whoever waits for a frame. Dropping does the same.
    pub fn close(&self) {
        self.stop_survey();
        self.frames.iter().for_each(|frames| frames.close());
        *self.output.lock() = Some(None);
    }

    fn with_output<T>(&self, act: impl FnOnce(&SoundOutput) -> Option<T>) -> Option<T> {
        act(self.output.lock().as_ref()?.as_ref()?)
    }

    fn named<T>(&self, result: Result<T>) -> Result<T, MediaError> {
        result.map_err(|problem| problem.at(&self.path))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.close();
    }
}
