//! A drawing as a picture, lettered with the system's fonts.

use gstreamer::{self as gst, prelude::*};
use gstreamer_app::{AppSink, AppSrc};

use crate::{
    decode::element,
    error::{Problem, Result},
};

const TIME_LIMIT: gst::ClockTime = gst::ClockTime::from_seconds(30);

/// At the size that the drawing states. For our own drawings only: one from elsewhere could name files to load.
pub fn svg_to_png(svg: String) -> Result<Vec<u8>> {
    let steps = [element("rsvgdec")?, element("videoconvert")?, element("pngenc")?];
    let source = AppSrc::builder().caps(&gst::Caps::new_empty_simple("image/svg+xml")).build();
    let sink = AppSink::builder().sync(false).build();
    let chain: Vec<&gst::Element> =
        [source.upcast_ref()].into_iter().chain(&steps).chain([sink.upcast_ref()]).collect();
    let pipeline = gst::Pipeline::new();
    pipeline.add_many(&chain)?;
    gst::Element::link_many(&chain)?;
    let draw = || {
        pipeline.set_state(gst::State::Playing).map_err(Problem::gstreamer)?;
        source.push_buffer(gst::Buffer::from_slice(svg.into_bytes())).map_err(Problem::gstreamer)?;
        source.end_of_stream().map_err(Problem::gstreamer)?;
        let picture = sink.try_pull_sample(TIME_LIMIT).and_then(|sample| sample.buffer_owned());
        Ok(picture.ok_or_else(|| Problem::gstreamer("the plot was not drawn"))?.map_readable()?.to_vec())
    };
    let png = draw();
    let _ = pipeline.set_state(gst::State::Null);
    png
}
