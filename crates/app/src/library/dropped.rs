//! What to do with files that are dropped on the window.

use std::path::PathBuf;

use clipwright_core::source::MediaKind;
use clipwright_formats::{benchmark, taxonomy, transcript};
use serde::Serialize;

use crate::{Project, exchange::import, fs, transcript::Reading};

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Dropped {
    pub projects: Vec<PathBuf>,
    pub transcripts: Vec<PathBuf>,
    pub taxonomies: Vec<PathBuf>,
    pub benchmarks: Vec<PathBuf>,
    /// Everything else, folders too. Probing will say what it is.
    pub media: Vec<PathBuf>,
}

pub fn sort(paths: Vec<PathBuf>) -> Dropped {
    let mut dropped = Dropped::default();
    for path in paths {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let list = match extension.as_str() {
            _ if import::is_data_set(&path) => &mut dropped.benchmarks,
            _ if path.is_dir() => &mut dropped.media,
            _ if Project::is_meant(&path) => &mut dropped.projects,
            "json" | "csv" | "tsv" if fs::read(&path, taxonomy::MAX_BYTES, taxonomy::read).is_ok() => {
                &mut dropped.taxonomies
            }
            "json" | "csv" | "tsv" if crate::transcript::read(&path, &Reading::default()).is_ok() => {
                &mut dropped.transcripts
            }
            // The details of a download, which are read when its video is added.
            "json" if fs::name_of(&path).ends_with(".info.json") => continue,
            name if benchmark::EXTENSIONS.contains(&name) => &mut dropped.benchmarks,
            name if transcript::EXTENSIONS.contains(&name) => &mut dropped.transcripts,
            _ => &mut dropped.media,
        };
        list.push(path);
    }
    dropped
}

/// What each file dialog offers.
#[derive(Serialize)]
pub struct Extensions {
    project: [&'static str; 1],
    media: Vec<&'static str>,
    transcript: &'static [&'static str],
    benchmark: &'static [&'static str],
    table: &'static [&'static str],
}

pub fn extensions() -> Extensions {
    Extensions {
        project: [crate::EXTENSION],
        media: [MediaKind::Video, MediaKind::Still, MediaKind::Audio].map(MediaKind::extensions).concat(),
        transcript: &transcript::EXTENSIONS,
        benchmark: &benchmark::EXTENSIONS,
        table: &clipwright_formats::sheet::EXTENSIONS,
    }
}
