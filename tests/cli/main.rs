//! The `clipwright` command, run as people and scripts run it.

mod desk;
mod exchange;
mod library;
mod project_file;
mod refine;
mod shotbench;
mod speech;
mod transcripts;
