//! From a file to numbered pictures: container → packets → index → decoder → reader.

pub mod animation;
pub mod bitstream;
pub mod container;
pub mod decoder;
pub mod edit_list;
mod fields;
#[cfg(target_os = "linux")]
pub mod hosted;
pub mod index;
pub mod indexer;
mod local;
pub mod lone_element;
pub mod packets;
pub mod reader;

use gstreamer as gst;

use crate::error::{Problem, Result};

pub fn init() -> Result<()> {
    // The plugins that come with Clipwright are few and known, so no scanner is shipped to try them in.
    if !cfg!(target_os = "linux") {
        do_without_scanner();
    }
    gst::init().map_err(Problem::gstreamer)
}

/// Before [`init`]. New plugins are then tried in this process, which is quicker, but a broken one ends it.
pub fn do_without_scanner() {
    // SAFETY: only sets a flag.
    unsafe { gst::ffi::gst_registry_fork_set_enabled(0) }
}

/// Makes an element, or says which package has it.
pub fn element(name: &str) -> Result<gst::Element> {
    init()?;
    gst::ElementFactory::make(name).build().map_err(|_| {
        let package = match name {
            "appsink" | "audioconvert" | "audioresample" | "decodebin" | "oggdemux" | "volume" => {
                "plugins-base"
            }
            "av1parse" | "h264parse" | "h265parse" | "ivfparse" | "mpeg4videoparse" | "mpegpsdemux"
            | "mpegvideoparse" | "mxfdemux" | "rsvgdec" | "tsdemux" => "plugins-bad",
            "asfdemux" => "plugins-ugly",
            _ => "plugins-good",
        };
        Problem::MissingPlugin { element: name.to_owned(), package: format!("gstreamer1.0-{package}") }
    })
}
