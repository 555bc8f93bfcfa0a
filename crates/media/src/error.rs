//! What can go wrong with a media file, in words that say what to do about it.

use std::{
    io,
    path::{Path, PathBuf},
};

use clipwright_core::time::Nanos;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct MediaError {
    pub path: PathBuf,
    pub problem: Problem,
}

/// Serialisable, so that the worker process can hand it back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Problem {
    #[error("it can't be read ({0}). Check that it is there and that you may open it")]
    Unreadable(String),
    #[error("it can't be written ({0}). Check that the folder exists and has room")]
    Unwritable(String),
    #[error("it is empty. Copy or download it again")]
    Empty,
    #[error("it is not a video, a picture or a sound file")]
    NotMedia,
    #[error("it has no video stream")]
    NoVideo,
    #[error("it has no sound")]
    NoSound,

    #[error("stream {asked} is not one of its video streams, which are: {available}")]
    NoSuchStream { asked: u32, available: String },
    #[error("there is no frame {asked}: frames count from 0 and the last is {last}")]
    NoSuchFrame { asked: u32, last: u32 },
    #[error("the first frame, {first}, comes after the last, {last}. Swap them")]
    Backwards { first: u32, last: u32 },
    #[error("the span starts after the file has ended. Mark it again")]
    PastTheEnd,
    #[error(
        "it ends at {}, but the span goes on to {}. If the file is incomplete, copy or download it again; if not, \
         mark the span again",
        seconds(*length),
        seconds(*asked)
    )]
    EndsEarly { length: Nanos, asked: Nanos },
    #[error("it is damaged or incomplete, and breaks off at {}. Copy or download it again", seconds(*.0))]
    BreaksOff(Nanos),
    #[error("its {what} is damaged at {}. Copy or download it again, or choose another span", seconds(*at))]
    Undecodable { what: String, at: Nanos },
    #[error("frame {0} is damaged and can't be decoded. Try a frame near it")]
    DamagedFrame(u32),
    #[error("GStreamer's {element} plugin is missing. {}", on_linux(&format!("Install it (on Debian: {package})"), "Install Clipwright again"))]
    MissingPlugin { element: String, package: String },
    #[error(
        "GStreamer has no decoder for {0}. {advice} the file to H.264 in MP4",
        advice = on_linux(
            "Install one (on Debian: gstreamer1.0-libav and gstreamer1.0-plugins-bad), or convert",
            "Convert"
        )
    )]
    MissingDecoder(String),
    #[error(
        "no font here has some of the subtitles' letters, which would be drawn as boxes. Install one{}",
        on_linux(" (on Debian: fonts-noto-cjk or fonts-noto-core)", ", such as Noto Sans for their script")
    )]
    MissingFont,
    #[error("it is damaged or incomplete ({0}). Copy or download it again")]
    Damaged(String),
    #[error("its picture of {width}×{height} is past the limit of {limit} pixels a side. Scale it down")]
    TooLarge { width: u32, height: u32, limit: u32 },
    #[error("reading it took more than {0} seconds. It may be damaged, or on a very slow disk")]
    TimedOut(u64),
    #[error("the decoder crashed on it ({0}). It may be damaged; try converting it to H.264 in MP4")]
    Crashed(String),
    #[error("GStreamer failed ({0}). Check its installation")]
    Gstreamer(String),
    #[error("the work on it was cancelled")]
    Cancelled,
}

/// Elsewhere GStreamer comes with Clipwright, and there are no packages to name.
fn on_linux<'a>(advice: &'a str, elsewhere: &'a str) -> &'a str {
    if cfg!(target_os = "linux") { advice } else { elsewhere }
}

fn seconds(time: Nanos) -> String {
    format!("{:.2} s", time.max(0) as f64 / 1e9)
}

impl Problem {
    pub fn at(self, path: &Path) -> MediaError {
        MediaError { path: path.to_owned(), problem: self }
    }

    pub(crate) fn gstreamer(error: impl ToString) -> Self {
        Self::Gstreamer(error.to_string())
    }

    pub(crate) fn damaged(why: impl ToString) -> Self {
        Self::Damaged(why.to_string().trim_end_matches('.').to_owned())
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl From<gstreamer::glib::BoolError> for Problem {
    fn from(error: gstreamer::glib::BoolError) -> Self {
        Self::gstreamer(error)
    }
}

/// Inside the crate a problem travels without its path, which the public functions add.
pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;
