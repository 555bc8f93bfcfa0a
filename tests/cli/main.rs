//! The `clipwright` command, run as people and scripts run it.

mod agreement;
mod assistant;
mod cut;
mod desk;
mod evidence;
mod export;
mod import;
mod judge;
mod library;
mod narrator;
mod private;
mod project_file;
mod ready;
mod refine;
mod releases;
mod review;
mod scoring;
mod shotbench;
mod speech;
mod team;
mod transcripts;
mod writing;
