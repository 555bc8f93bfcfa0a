//! Everything that reads pictures and sound: probing, the frame index, the player, shots and waveforms.
//!
//! Frame N is the Nth picture in presentation order. [`Video`] learns that order from the file's packets,
//! and [`FrameReader`] labels every packet on its way into the decoder, so no frame number ever comes from
//! arithmetic on a frame rate or from trust in a seek.

mod cache;
pub mod cut;
mod decode;
mod error;
mod fingerprint;
#[cfg(target_os = "linux")]
mod head_start;
mod holes;
mod media;
mod mp4;
mod picture;
mod player;
mod probing;
mod shots;
mod snapshot;
mod sound;
mod still;
mod subtitles;
mod svg;
mod system;
mod truncation;
mod unfinished;
mod video;
mod worker;

pub use cache::Cache;
pub use decode::{
    animation::is_animated,
    index::FrameIndex,
    reader::{Frame, FrameReader},
};
pub use error::{MediaError, Problem};
pub use fingerprint::fingerprint;
#[cfg(target_os = "linux")]
pub use head_start::start_processes;
pub use media::Media;
pub use picture::{Picture, Rgba, Size};
pub use player::{
    Focus, FrameFormat, Motion, Opened, Player, PlayerProgress, Sampled, Sampling, ServedFrame,
};
pub use probing::{Probe, has_poster, poster, probe, probe_afresh, probe_once};
pub use shots::{Findings, FoundTransition, find_shots, known_shots};
pub use snapshot::snapshot;
pub use sound::{MonoSamples, Sound, Waveform};
pub use subtitles::{SubtitleCoding, SubtitleStream, subtitle_packets, subtitle_streams};
pub use svg::svg_to_png;
pub use system::share_memory_between_threads;
pub use unfinished::has_grown;
pub use video::{StreamInfo, Video};
pub use worker::run_worker_if_asked;
