//! The use cases, each written once for both the window and the command line.
//!
//! Nearly all are methods of [`Project`], in the module named after their job.

mod catalog;
mod demo;
pub mod dropped;
mod error;
pub mod export;
mod files;
pub mod history;
pub mod import;
pub mod item_table;
pub mod items;
pub mod library;
mod locate;
pub mod playback;
mod profile;
mod progress;
mod project;
pub mod refine;
pub mod taxonomy;
pub mod transcripts;

pub use clipwright_media as media;
pub use error::{AppError, Result};
pub use profile::Profile;
pub use progress::Progress;
pub use project::{EXTENSION, Project};
