//! The media crate against ffmpeg, on the shared footage and on files that ffmpeg makes for each hard case.

mod bad_input;
mod exact;
mod ffmpeg;
mod shots;
mod sound;
