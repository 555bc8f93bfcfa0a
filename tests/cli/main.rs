//! The `clipwright` command, run as people and scripts run it.

mod agreement;
mod animations;
mod assistant;
mod backups;
#[cfg(target_os = "linux")]
mod crash;
mod cut;
mod damage;
mod desk;
mod evidence;
mod export;
mod import;
#[cfg(unix)]
mod interrupt;
mod judge;
mod labels;
mod library;
mod long_texts;
mod meaning;
mod narrator;
mod ordinary_files;
mod own_sheets;
mod private;
mod project_file;
mod ready;
mod refine;
mod releases;
mod scoring;
mod shotbench;
mod shots;
mod silence;
mod speech;
mod team;
mod transcripts;
mod voices;
mod writing;
