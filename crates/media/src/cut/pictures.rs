//! A video's frames as they go out: upright, covered and subtitled.

use std::sync::Arc;

use clipwright_core::{cover::Cover, time::Nanos};
use gstreamer_video::VideoColorimetry;

use super::{Treatment, subtitles::Subtitler};
use crate::{
    decode::reader::{Frame, FrameReader},
    error::{Problem, Result},
    picture::{Rgba, Size},
    video::Video,
};

const BLACK: [u8; 4] = [0, 0, 0, 255];

pub struct Pictures<'a> {
    reader: FrameReader,
    /// Kept, since the reader gives each frame once and would seek to give it again.
    latest: Option<Frame>,
    size: Size,
    covers: &'a [Cover],
    subtitler: Subtitler<'a>,
}

impl<'a> Pictures<'a> {
    pub fn new(video: &Arc<Video>, size: Size, treatment: &'a Treatment) -> Result<Self> {
        let reader = FrameReader::new(video).map_err(|error| error.problem)?;
        let subtitler = Subtitler::new(&treatment.subtitles);
        Ok(Self { reader, latest: None, size, covers: &treatment.covers, subtitler })
    }

    pub fn colorimetry(&mut self, number: u32) -> Result<Option<VideoColorimetry>> {
        Ok(self.frame(number)?.raw.declared)
    }

    /// `time` is when the frame starts in the source.
    pub fn draw(&mut self, number: u32, time: Nanos) -> Result<Rgba> {
        let frame = self.frame(number)?;
        if frame.damaged || frame.follows_damage {
            return Err(Problem::Undecodable { what: "picture".into(), at: time });
        }
        let mut picture = self.reader.video().picture_at(&frame, self.size)?.to_rgba();
        cover(&mut picture, self.covers);
        self.subtitler.draw(&mut picture, time)?;
        Ok(picture)
    }

    fn frame(&mut self, number: u32) -> Result<Frame> {
        let frame = match self.latest.take().filter(|frame| frame.number == number) {
            Some(frame) => frame,
            None => self.reader.frame(number)?,
        };
        Ok(self.latest.insert(frame).clone())
    }
}

/// Black, since large letters can be read through a blur.
pub fn cover(picture: &mut Rgba, covers: &[Cover]) {
    for cover in covers {
        let (columns, rows) = cover.pixels(picture.size.width, picture.size.height);
        for row in picture.rows_mut().take(rows.end).skip(rows.start) {
            row[columns.clone()].fill(BLACK);
        }
    }
}
