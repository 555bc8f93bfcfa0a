//! Opens a file as whatever its content says it is.

use std::{path::Path, sync::Arc};

use clipwright_core::{source::MediaKind, time::Nanos};

use crate::{
    decode::{
        container::{Container, Stream, default_sound},
        reader::FrameReader,
    },
    error::{MediaError, Problem, Result},
    picture::{Rgba, Size},
    sound::Sound,
    still,
    truncation::is_truncated,
    video::Video,
};

pub enum Media {
    Video(Arc<Video>),
    Still(Rgba),
    Sound(Sound),
}

impl Media {
    /// `stream` chooses among several video streams; the default is the largest.
    pub fn open(path: &Path, stream: Option<u32>) -> Result<Self, MediaError> {
        Self::recognise(path, stream).map_err(|problem| problem.at(path))
    }

    fn recognise(path: &Path, stream: Option<u32>) -> Result<Self> {
        if let Some(still) = still::read(path)? {
            return Ok(Self::Still(still));
        }
        let streams = Container::streams(path)?;
        if streams.iter().any(Stream::is_video) {
            return Video::among(path, &streams, stream).map(Self::Video);
        }
        Ok(Self::Sound(Sound::alone(path, default_sound(&streams).ok_or(Problem::NotMedia)?)?))
    }

    pub fn kind(&self) -> MediaKind {
        match self {
            Self::Video(_) => MediaKind::Video,
            Self::Still(_) => MediaKind::Still,
            Self::Sound(_) => MediaKind::Audio,
        }
    }

    /// As displayed; zero for sound.
    pub fn size(&self) -> Size {
        match self {
            Self::Video(video) => video.size(),
            Self::Still(still) => still.size,
            Self::Sound(_) => Size::default(),
        }
    }

    /// For a video, exact once its index is complete.
    pub fn duration(&self) -> Nanos {
        match self {
            Self::Video(video) => video.duration(),
            Self::Still(_) => 0,
            Self::Sound(sound) => sound.duration,
        }
    }

    /// Waits for a video's whole index.
    pub fn frame_count(&self) -> u32 {
        match self {
            Self::Video(video) => video.index().frame_count(),
            Self::Still(_) => 1,
            Self::Sound(_) => 0,
        }
    }

    /// Whether the file breaks off before its end.
    pub fn is_cut_short(&self, path: &Path) -> bool {
        self.video().map_or_else(|| is_truncated(path), |video| video.is_cut_short())
    }

    pub fn video(&self) -> Option<&Arc<Video>> {
        if let Self::Video(video) = self { Some(video) } else { None }
    }

    pub fn sound(&self) -> Option<Sound> {
        match self {
            Self::Video(video) => Sound::of(video),
            Self::Still(_) => None,
            Self::Sound(sound) => Some(sound.clone()),
        }
    }

    /// One frame as displayed, at full size or fitted `within` a smaller one. `path` names the file in errors.
    pub fn frame(&self, path: &Path, number: u32, within: Option<Size>) -> Result<Rgba, MediaError> {
        match self {
            Self::Video(video) => Ok(FrameReader::new(video)?.picture(number, within)?.to_rgba()),
            Self::Still(still) if number == 0 => Ok(still.fitted(within.unwrap_or(still.size))),
            Self::Still(_) => Err(Problem::NoSuchFrame { asked: number, last: 0 }.at(path)),
            Self::Sound(_) => Err(Problem::NoVideo.at(path)),
        }
    }
}
