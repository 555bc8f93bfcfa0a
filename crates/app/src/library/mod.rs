//! The project's videos, stills and sound files.

mod adding;
mod clips;
pub mod dropped;
pub(crate) mod locate;
pub mod playback;
pub mod shots;
mod sources;

pub use self::{
    adding::{MediaAdded, inspect, vetted},
    clips::Clip,
    sources::{Relinked, SourceCard, search},
};
pub(crate) use self::{
    adding::{Probed, media_files, probe_all},
    sources::informed,
};
