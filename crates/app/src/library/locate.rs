//! Where a source's file is now.

use std::path::{Path, PathBuf};

use clipwright_core::source::{Location, MediaKind, Source};
use clipwright_media::{fingerprint, has_grown, is_animated};

use crate::fs::{absolute, relative, shares};

/// How a project in `folder` remembers `file`.
pub fn location(folder: &Path, file: &Path) -> Location {
    let file = absolute(file);
    Location { relative: relative(folder, &file), absolute: file.to_string_lossy().into_owned() }
}

/// Where it is if it has moved with the project in `folder`, and where it was last seen.
pub fn usual_places(folder: &Path, source: &Source) -> impl Iterator<Item = PathBuf> {
    let beside = source.location.relative.as_ref().map(|relative| absolute(&folder.join(relative)));
    beside.filter(|path| shares::is_allowed(path)).into_iter().chain(last_place(source))
}

pub fn last_place(source: &Source) -> Option<PathBuf> {
    Some(PathBuf::from(&source.location.absolute)).filter(|path| shares::is_allowed(path))
}

/// The relative path, then the absolute one, then the same content in or below the project's folder.
/// Content is read only where the paths leave doubt.
pub fn find(folder: &Path, source: &Source) -> Option<PathBuf> {
    let mut found: Vec<PathBuf> = usual_places(folder, source).filter(|path| path.is_file()).collect();
    found.dedup();
    let Some(facts) = source.facts.as_ref().filter(|_| found.len() != 1) else {
        return found.into_iter().next();
    };

    let parts: Vec<&str> = source.location.absolute.split(['/', '\\']).collect();
    let tails = (1..parts.len().min(4))
        .map(|length| folder.join(parts[parts.len() - length..].join("/")))
        .filter(|path| path.starts_with(folder));
    let is_same =
        |path: &PathBuf| path.is_file() && fingerprint(path).is_ok_and(|print| print == facts.fingerprint);
    found.iter().cloned().chain(tails).find(is_same).or_else(|| found.into_iter().next())
}

pub fn is_replaced(source: &Source, file: &Path) -> bool {
    source.facts.as_ref().is_some_and(|facts| fingerprint(file).is_ok_and(|print| print != facts.fingerprint))
        && !has_grown_into(source, file)
}

/// Whether `file` is the source's own, of which more has come since it was added.
pub fn has_grown_into(source: &Source, file: &Path) -> bool {
    let facts = source.facts.as_ref();
    facts.is_some_and(|facts| {
        facts.unfinished.as_ref().is_some_and(|was| has_grown(file, &facts.fingerprint, was))
    })
}

/// Whether `file`, which is the source's, can tell what the project doesn't know of it.
pub fn has_news(source: &Source, file: &Path) -> bool {
    source.facts.is_none()
        || has_grown_into(source, file)
        || kind_of(source, file) != source.kind && !is_replaced(source, file)
}

/// An animation is noted as a still where only its name was known, and in projects of 0.1.0.
pub fn kind_of(source: &Source, file: &Path) -> MediaKind {
    if source.kind == MediaKind::Still && is_animated(file) { MediaKind::Video } else { source.kind }
}

/// Whether `file` ends in the path that the source's benchmark gave.
pub fn is_as_imported(source: &Source, file: &Path) -> bool {
    source
        .imported_path
        .as_ref()
        .is_some_and(|tail| file.ends_with(tail.replace('\\', "/").trim_start_matches("./")))
}
