//! Animated GIF, WebP and PNG, which GStreamer can't play, as a stream of uncompressed pictures.

use std::{
    io::BufReader,
    path::Path,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use clipwright_core::time::{NANOS_PER_MS, Nanos};
use gstreamer as gst;
use gstreamer_video::{VideoFormat, VideoInfo};
use image::{
    AnimationDecoder, Frame, Frames, ImageDecoder, ImageFormat, ImageReader, Limits,
    codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder},
};

use super::{init, packets::Packet};
use crate::{
    error::{Problem, Result},
    fingerprint::open_regular,
    picture::Size,
    still::make_opaque,
};

/// Browsers and ffmpeg show a GIF's frame for the longer time if it asks for no more than the shorter.
const NO_DELAY: Nanos = 10 * NANOS_PER_MS;
const USUAL_DELAY: Nanos = 100 * NANOS_PER_MS;

/// Whether the file is a picture with more than one frame.
pub fn is_animated(path: &Path) -> bool {
    frames(path).ok().flatten().is_some_and(|frames| frames.take(2).flatten().count() == 2)
}

/// Each frame is drawn over those before it, so there is no seeking.
pub struct Animation {
    /// The decoder can't move between threads, so it has its own. None marks the end.
    frames: Receiver<Result<Option<Frame>>>,
    time: Nanos,
    has_ended: bool,
}

impl Animation {
    /// None for a file of another kind.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        if !matches!(frames(path), Ok(Some(_))) {
            return Ok(None);
        }
        init()?;
        let (path, (sender, received)) = (path.to_owned(), mpsc::sync_channel(1));
        thread::spawn(move || {
            let send_all = || {
                for frame in frames(&path)?.into_iter().flatten() {
                    sender
                        .send(Ok(Some(frame.map_err(Problem::damaged)?)))
                        .map_err(|_| Problem::Cancelled)?;
                }
                Ok(None)
            };
            sender.send(send_all()).ok();
        });
        Ok(Some(Self { frames: received, time: 0, has_ended: false }))
    }

    pub fn read(&mut self) -> Result<Option<Packet>> {
        if self.has_ended {
            return Ok(None);
        }
        let next = self.frames.recv().map_err(|_| Problem::damaged("one of its frames can't be read"));
        self.has_ended = !matches!(next, Ok(Ok(Some(_))));
        next??.map(|frame| self.packet(frame)).transpose()
    }

    fn packet(&mut self, frame: Frame) -> Result<Packet> {
        let delay = Duration::from(frame.delay()).as_nanos() as Nanos;
        let (start, delay) = (self.time, if delay <= NO_DELAY { USUAL_DELAY } else { delay });
        self.time += delay;
        let picture = frame.into_buffer();
        let caps =
            VideoInfo::builder(VideoFormat::Rgbx, picture.width(), picture.height()).build()?.to_caps()?;
        let mut bytes = picture.into_raw();
        make_opaque(&mut bytes);
        let mut buffer = gst::Buffer::from_mut_slice(bytes);
        let writable = buffer.make_mut();
        writable.set_duration(gst::ClockTime::from_nseconds(delay as u64));
        if start > 0 {
            writable.set_flags(gst::BufferFlags::DELTA_UNIT);
        }
        Ok(Packet { buffer, caps, shown_at: Some(start), decoded_at: None })
    }
}

/// None unless the file's header allows for several frames.
fn frames(path: &Path) -> Result<Option<Frames<'static>>> {
    let reader = ImageReader::new(BufReader::new(open_regular(path)?)).with_guessed_format()?;
    let (format, file) = (reader.format(), reader.into_inner());
    Ok(match format {
        Some(ImageFormat::Gif) => Some(limited(GifDecoder::new(file))?.into_frames()),
        Some(ImageFormat::WebP) => Some(limited(WebPDecoder::new(file))?)
            .filter(WebPDecoder::has_animation)
            .map(WebPDecoder::into_frames),
        Some(ImageFormat::Png) => {
            let decoder = limited(PngDecoder::with_limits(file, Limits::default()))?;
            match decoder.is_apng().map_err(Problem::damaged)? {
                true => Some(decoder.apng().map_err(Problem::damaged)?.into_frames()),
                false => None,
            }
        }
        _ => None,
    })
}

fn limited<D: ImageDecoder>(decoder: image::ImageResult<D>) -> Result<D> {
    let mut decoder = decoder.map_err(Problem::damaged)?;
    let (width, height) = decoder.dimensions();
    Size { width, height }.check_limit()?;
    if width == 0 || height == 0 {
        return Err(Problem::damaged("the picture has no pixels"));
    }
    decoder.set_limits(Limits::default()).map_err(Problem::damaged)?;
    Ok(decoder)
}
