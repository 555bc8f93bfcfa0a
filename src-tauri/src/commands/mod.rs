//! One thin command for each use case of `clipwright_app`, in a file for each of its folders.

pub mod assistant;
pub mod evaluation;
pub mod evidence;
pub mod exchange;
pub mod items;
pub mod jobs;
pub mod labels;
pub mod library;
pub mod log;
pub mod models;
pub mod project;
pub mod quality;
pub mod review;
pub mod taxonomy;
pub mod team;
pub mod transcript;

pub type Open<'a> = tauri::State<'a, crate::state::Session>;
