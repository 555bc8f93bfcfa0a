//! The media crate against ffmpeg, on the shared footage and on files that ffmpeg makes for each hard case.

mod animation;
mod bad_input;
mod exact;
mod ffmpeg;
mod fields;
mod proxy;
mod shots;
mod sound;
