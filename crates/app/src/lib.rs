//! The use cases, each written once for both the window and the command line.
//!
//! Nearly all are methods of [`Project`], in the module named after their job.

pub mod assistant;
pub mod audit;
pub mod backups;
mod catalog;
pub mod clips;
pub mod cues;
pub mod cut_from;
mod demo;
pub mod diagnostic;
pub mod dropped;
mod error;
pub mod evidence;
pub mod export;
mod findings;
pub mod fs;
pub mod history;
pub mod import;
pub mod item_edits;
mod item_names;
pub mod item_table;
pub mod items;
mod label_columns;
pub mod library;
pub mod lint;
mod locate;
pub mod narrator;
mod permission;
pub mod playback;
mod profile;
mod project;
pub mod quality;
pub mod queue;
pub mod refine;
pub mod release;
pub mod results;
pub mod review;
pub mod revisions;
pub mod runs;
pub mod shown;
pub mod signals;
pub mod sources;
pub mod speech;
pub mod taxonomy;
pub mod taxonomy_editor;
pub mod team;
pub mod transcripts;
pub mod upkeep;

pub use clipwright_core::progress::Progress;
pub use clipwright_media as media;
pub use error::{AppError, Result};
pub use profile::Profile;
pub use project::{EXTENSION, FileCheck, Project};
