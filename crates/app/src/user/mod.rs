//! The person at this computer: who they are, their folders, and the media that they let go out.

mod media_permission;
mod profile;

pub(crate) use self::media_permission::{Gate, Whereabouts};
pub use self::profile::Profile;
