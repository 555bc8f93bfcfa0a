//! One thin command for each use case of `clipwright_app`.

pub mod assistant;
pub mod audit;
pub mod authoring;
pub mod checks;
pub mod evidence;
pub mod exchange;
pub mod history;
pub mod items;
pub mod library;
pub mod project;
pub mod refine;
pub mod results;
pub mod review;
pub mod speech;
pub mod taxonomy;
pub mod team;
pub mod transcripts;

pub type Open<'a> = tauri::State<'a, crate::session::Session>;
