//! The `clipwright` command, run as people and scripts run it.

mod agreement;
mod assistant;
mod cut;
mod desk;
mod evidence;
mod exchange;
mod judge;
mod library;
mod project_file;
mod refine;
mod shotbench;
mod speech;
mod team;
mod transcripts;
