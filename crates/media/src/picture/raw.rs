//! A picture as the decoder left it.

use gstreamer as gst;
use gstreamer_video::{
    VideoBufferFlags, VideoColorimetry, VideoConverter, VideoFormat, VideoFrame, VideoInfo,
    VideoInterlaceMode, prelude::*, video_frame::Readable,
};

use super::{
    Orientation, Picture, Planes, Size,
    colour::{Colour, Transfer},
    scale::{Plane, Sample, View},
    tone_map, vectorised,
};
use crate::{
    decode::container::field,
    error::{Problem, Result},
};

#[derive(Clone)]
pub struct RawPicture {
    pub buffer: gst::Buffer,
    pub caps: gst::Caps,
    pub declared: Option<VideoColorimetry>,
}

impl RawPicture {
    /// Pixel aspect changes the width, never the height.
    pub fn size_with_square_pixels(&self) -> Result<Size> {
        let info = VideoInfo::from_caps(&self.caps)?;
        let aspect = f64::from(info.par().numer()) / f64::from(info.par().denom());
        let aspect = if aspect.is_normal() { aspect.abs() } else { 1.0 };
        Ok(Size { width: ((f64::from(info.width()) * aspect).round() as u32).max(1), height: info.height() })
    }

    /// `shown` is the size after turning.
    pub fn prepare(&self, shown: Size, orientation: Orientation) -> Result<Picture> {
        let (frame, colour) = self.planar()?;
        let size = orientation.turn(shown);
        let first_field = self.first_field_is_top(frame.info());
        let planes = match colour.transfer {
            Transfer::Standard => Planes::Standard(scale_planes(&frame, size, 8, first_field)?),
            _ => Planes::HighRange(scale_planes(&frame, size, tone_map::DEPTH, first_field)?),
        };
        Ok(Picture { planes, colour, orientation, reduced: size.height < frame.height() })
    }

    /// The mean of Y, U and V, from 0 to 255, in each cell of their grids; from a few rows of each, for speed.
    pub fn cell_means(&self, grids: [(usize, usize); 3]) -> Result<[Vec<u8>; 3]> {
        let (frame, _) = self.planar()?;
        let means = |plane: u32| {
            let (columns, rows) = grids[plane as usize];
            Ok::<_, Problem>(match component(&frame, plane)? {
                Component::Narrow(view) => cell_means(view, columns, rows),
                Component::Wide(view) => cell_means(view, columns, rows),
            })
        };
        Ok([means(0)?, means(1)?, means(2)?])
    }

    /// None for a progressive picture.
    fn first_field_is_top(&self, info: &VideoInfo) -> Option<bool> {
        let flags = self.buffer.video_flags();
        let interlaced = match info.interlace_mode() {
            VideoInterlaceMode::Progressive => false,
            VideoInterlaceMode::Mixed => flags.contains(VideoBufferFlags::INTERLACED),
            _ => true,
        };
        let top = flags.contains(VideoBufferFlags::TFF)
            || field(&self.caps, "field-order") == Some("top-field-first");
        interlaced.then_some(top)
    }

    /// As three planes of YUV, which nearly every decoder gives. GStreamer converts the rest.
    fn planar(&self) -> Result<(VideoFrame<Readable>, Colour)> {
        let info = VideoInfo::from_caps(&self.caps)?;
        let unreadable = |_| Problem::damaged("a decoded picture can't be read");
        let frame = VideoFrame::from_buffer_readable(self.buffer.clone(), &info).map_err(unreadable)?;
        let declared = self.declared;
        let format = info.format_info();
        let plain = format.is_yuv()
            && format.n_planes() >= 3
            && !format.is_tiled()
            && format.w_sub()[1] <= 1
            && format.h_sub()[1] <= 1
            && (format.depth()[0] == 8 || format.is_le() && cfg!(target_endian = "little"));
        if plain {
            return Ok((frame, Colour::declared(declared)));
        }
        let colorimetry: VideoColorimetry =
            if format.is_yuv() { info.colorimetry() } else { "1:3:0:0".parse()? };
        let deep = format.depth()[0] > 8;
        let target = VideoInfo::builder(
            if deep { VideoFormat::Y44410le } else { VideoFormat::Y444 },
            info.width(),
            info.height(),
        )
        .colorimetry(&colorimetry)
        .fps(info.fps())
        .interlace_mode(info.interlace_mode())
        .build()?;
        let buffer = gst::Buffer::with_size(target.size())?;
        let mut converted = VideoFrame::from_buffer_writable(buffer, &target).map_err(unreadable)?;
        VideoConverter::new(&info, &target, None)?.frame(&frame, &mut converted);
        let frame = VideoFrame::from_buffer_readable(converted.into_buffer(), &target).map_err(unreadable)?;
        Ok((frame, Colour::declared(if format.is_yuv() { declared } else { Some(colorimetry) })))
    }
}

enum Component<'a> {
    Narrow(View<'a, u8>),
    Wide(View<'a, u16>),
}

fn component(frame: &VideoFrame<Readable>, number: u32) -> Result<Component<'_>> {
    let bytes = frame.comp_data(number)?;
    let size = Size { width: frame.comp_width(number), height: frame.comp_height(number) };
    let (stride, depth) = (frame.comp_stride(number) as usize, frame.comp_depth(number));
    if depth <= 8 {
        return Ok(Component::Narrow(View { samples: bytes, stride, size, depth }));
    }
    let samples = bytemuck::try_cast_slice(bytes).map_err(Problem::gstreamer)?;
    Ok(Component::Wide(View { samples, stride: stride / 2, size, depth }))
}

fn scale_planes<D: Sample>(
    frame: &VideoFrame<Readable>,
    size: Size,
    depth: u32,
    top_first: Option<bool>,
) -> Result<[Plane<D>; 3]> {
    fn scale<S: Sample, D: Sample>(
        view: View<S>,
        size: Size,
        depth: u32,
        top_first: Option<bool>,
    ) -> Plane<D> {
        let Some(top_first) = top_first else { return view.scaled(size, depth) };
        let whole = view.without_combing(top_first);
        View { samples: &whole.samples, stride: view.size.width as usize, ..view }.scaled(size, depth)
    }
    let format = frame.format_info();
    let plane = |number: u8| {
        let size = Size {
            width: format.scale_width(number, size.width),
            height: format.scale_height(number, size.height),
        };
        Ok::<_, Problem>(match component(frame, number.into())? {
            Component::Narrow(view) => scale(view, size, depth, top_first),
            Component::Wide(view) => scale(view, size, depth, top_first),
        })
    };
    Ok([plane(0)?, plane(1)?, plane(2)?])
}

fn cell_means<S: Sample>(view: View<S>, columns: usize, rows: usize) -> Vec<u8> {
    const LINES: usize = 3;
    let (width, height) = (view.size.width as usize, view.size.height as usize);
    let cells: Vec<_> = (0..columns)
        .map(|column| {
            let start = column * width / columns;
            let end = ((column + 1) * width / columns).max(start + 1);
            (start..end, 1.0 / ((((end - start) * LINES) << (view.depth - 8)) as f32))
        })
        .collect();
    let (mut means, mut sums) = (Vec::with_capacity(columns * rows), vec![0u32; width]);
    vectorised(
        #[inline(always)]
        || {
            for row in 0..rows {
                sums.fill(0);
                for line in 0..LINES {
                    let y = (2 * (row * LINES + line) + 1) * height / (2 * rows * LINES);
                    sums.iter_mut().zip(view.row(y)).for_each(|(sum, &sample)| *sum += sample.into());
                }
                for (cell, share) in &cells {
                    means.push((sums[cell.clone()].iter().sum::<u32>() as f32 * share + 0.5) as u8);
                }
            }
        },
    );
    means
}
