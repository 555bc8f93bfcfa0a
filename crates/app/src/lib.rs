//! The use cases, each written once for both the window and the command line, in a folder for each feature.
//!
//! A query is a method of [`Snapshot`], and a change is a method of [`Project`].

pub mod assistant;
pub mod diagnostic;
mod error;
pub mod evaluation;
pub mod evidence;
pub mod exchange;
pub mod fs;
pub mod items;
pub mod jobs;
pub mod labels;
pub mod library;
pub mod models;
pub mod project;
pub mod quality;
pub mod review;
pub mod taxonomy;
pub mod team;
pub mod transcript;
pub mod user;

pub use clipwright_core::progress::Progress;
pub use clipwright_media as media;
pub use error::{AppError, Result};
pub use project::{EXTENSION, FileCheck, Project, Snapshot};
pub use user::Profile;
