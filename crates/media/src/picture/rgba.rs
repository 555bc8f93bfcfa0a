//! A picture ready for the screen, and the files that it can become.

use gstreamer::{self as gst, prelude::*};
use gstreamer_video::{VideoFormat, VideoInfo};
use image::{
    ExtendedColorType, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use super::{Orientation, Picture, RawPicture, Size, scale::View, yuv::Yuv};
use crate::{
    decode::{element, init, lone_element::LoneElement},
    error::{Problem, Result},
};

/// Opaque, four bytes a pixel, rows from the top.
#[derive(Clone)]
pub struct Rgba {
    pub size: Size,
    pub bytes: Vec<u8>,
}

impl Rgba {
    pub(crate) fn blank(size: Size) -> Self {
        Self { size, bytes: vec![0; 4 * size.area()] }
    }

    #[inline(always)]
    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [[u8; 4]]> {
        self.bytes.as_chunks_mut().0.chunks_exact_mut(self.size.width as usize)
    }

    pub(crate) fn fitted(&self, within: Size) -> Self {
        let size = self.size.fit(within);
        if size == self.size {
            return self.clone();
        }
        let mut fitted = Self { size, bytes: vec![255; 4 * size.area()] };
        for channel in 0..3 {
            let samples: Vec<u8> = self.bytes.as_chunks::<4>().0.iter().map(|pixel| pixel[channel]).collect();
            let view =
                View { samples: &samples, stride: self.size.width as usize, size: self.size, depth: 8 };
            let pixels = fitted.bytes.as_chunks_mut::<4>().0.iter_mut();
            pixels.zip(view.scaled(size, 8).samples).for_each(|(pixel, level)| pixel[channel] = level);
        }
        fitted
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let rgb: Vec<u8> = self.bytes.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        let mut png = Vec::new();

        PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Sub)
            .write_image(&rgb, self.size.width, self.size.height, ExtendedColorType::Rgb8)
            .map_err(Problem::damaged)?;
        Ok(png)
    }
}

/// GStreamer's libjpeg-turbo, which is quick enough for every frame of a playing video.
pub struct JpegEncoder {
    quality: i32,
    running: Option<(VideoInfo, gst::Caps, LoneElement)>,
}

impl JpegEncoder {
    pub fn new(quality: i32) -> Self {
        Self { quality, running: None }
    }

    pub fn encode(&mut self, picture: Rgba) -> Result<Vec<u8>> {
        init()?;
        let info = VideoInfo::builder(VideoFormat::Rgbx, picture.size.width, picture.size.height).build()?;
        self.compress(picture.bytes, info)
    }

    /// As 4:2:0, which takes a third of the room. The sides must be multiples of 16.
    pub fn encode_compactly(&mut self, picture: &Rgba) -> Result<Vec<u8>> {
        init()?;
        let yuv = Yuv::for_jpeg(picture.size);
        self.compress(yuv.convert(picture), yuv.info(0.into())?)
    }

    fn compress(&mut self, samples: Vec<u8>, info: VideoInfo) -> Result<Vec<u8>> {
        let (_, caps, encoder) = match &mut self.running {
            Some(running) if running.0 == info => running,
            running => {
                let encoder = element("jpegenc")?;
                encoder.set_property("quality", self.quality);
                encoder.set_property_from_str("idct-method", "islow");
                let caps = info.to_caps()?;
                let encoder = LoneElement::new(encoder, &caps)?;
                running.insert((info, caps, encoder))
            }
        };
        encoder.push(gst::Buffer::from_mut_slice(samples), caps);
        let (jpeg, _) = encoder.take().ok_or_else(|| Problem::gstreamer("the JPEG encoder gave nothing"))?;
        Ok(jpeg.map_readable()?.to_vec())
    }
}

/// Reads back, at this size, what [`JpegEncoder::encode_compactly`] wrote.
pub fn from_compact_jpeg(jpeg: Vec<u8>, size: Size) -> Result<Picture> {
    let decoder = element("jpegdec")?;
    let caps = gst::Caps::builder("image/jpeg").field("parsed", true).build();
    let mut decoder = LoneElement::new(decoder, &caps)?;
    decoder.push(gst::Buffer::from_mut_slice(jpeg), &caps);
    let (buffer, caps) = decoder.take().ok_or_else(|| Problem::gstreamer("the JPEG decoder gave nothing"))?;
    RawPicture { buffer, caps, declared: Some(Yuv::for_jpeg(size).colorimetry()) }
        .prepare(size, Orientation::default())
}
