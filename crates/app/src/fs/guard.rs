//! What a command may replace: never a project, one of its own inputs or the project's media, and anything else
//! only when forced.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use clipwright_core::source::Source;
use clipwright_media::fingerprint;
use file_id::{FileId, get_file_id};

use super::is_taken;
use crate::{AppError, EXTENSION, Project, Result, library::locate, project::Snapshot};

pub struct Guard {
    force: bool,
    inputs: Vec<PathBuf>,
    media: Vec<MediaPlaces>,
    /// Most writes meet nothing in their way, and need not look at every source.
    media_now: OnceLock<MediaNow>,
}

struct MediaPlaces {
    paths: Vec<PathBuf>,
    fingerprint: Option<String>,
}

#[derive(Default)]
struct MediaNow {
    /// Alike for every name of a file, whatever links lead to it.
    files: HashSet<FileId>,
    /// The fingerprints of the sources that have moved, and so could be anywhere.
    moved: HashSet<String>,
}

impl Snapshot {
    /// For whatever is written on this project's behalf.
    pub fn guard(&self, force: bool) -> Guard {
        let (guard, folder) = (Guard::new(force).with_inputs([self.path()]), self.folder());
        guard.with_media(&folder, self.sources())
    }
}

impl Guard {
    /// It knows no media. Where there is a project, ask [`Project::guard`].
    pub fn new(force: bool) -> Self {
        Self { force, inputs: Vec::new(), media: Vec::new(), media_now: OnceLock::new() }
    }

    /// For a command that names no project: it knows the media of those in the folders above `target`.
    pub fn with_projects_around(target: &Path, force: bool) -> Self {
        let mut guard = Self::new(force);
        if !target.is_file() {
            return guard;
        }
        for folder in super::folder_of(target).ancestors() {
            let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            for file in files.filter(|file| file.extension().is_some_and(|ending| ending == EXTENSION)) {
                // One that cannot be read is no reason to refuse a command that is not about it.
                let sources = Project::sources_in(&file);
                guard = guard.with_media(folder, &sources.unwrap_or_default());
            }
        }
        guard
    }

    pub fn with_inputs(mut self, inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(Into::into));
        self
    }

    /// The sources of a project in `folder`.
    fn with_media<'a>(mut self, folder: &Path, sources: impl IntoIterator<Item = &'a Source>) -> Self {
        let places = |source: &Source| MediaPlaces {
            paths: locate::usual_places(folder, source).collect(),
            fingerprint: source.facts.as_ref().map(|facts| facts.fingerprint.clone()),
        };
        for source in sources {
            self.media.extend([source].into_iter().chain(&source.clean_file()).map(places));
        }
        self
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.force
    }

    /// Whether a file may be written at `path`.
    pub(crate) fn check(&self, path: &Path) -> Result<()> {
        match path.metadata() {
            Ok(there) if there.is_dir() => {
                return Err(AppError::io(path)(io::ErrorKind::IsADirectory.into()));
            }
            Ok(there) if !there.is_file() => return Err(AppError::NotAFile(path.to_owned())),
            _ => self.protect(path)?,
        }
        if self.force || !is_taken(path) { Ok(()) } else { Err(AppError::Exists(path.to_owned())) }
    }

    /// Fails if `path` is, or holds, something that not even force may cost.
    pub(crate) fn protect(&self, path: &Path) -> Result<()> {
        let inside = walkdir::WalkDir::new(path).into_iter().flatten().map(walkdir::DirEntry::into_path);
        inside.filter(|file| file.is_file()).try_for_each(|file| self.protect_file(file))
    }

    fn protect_file(&self, file: PathBuf) -> Result<()> {
        // After a crash, a project is whole only with its journal.
        let journal_of = file.to_str().and_then(|name| name.strip_suffix("-journal")).map(Path::new);
        if Project::is_meant(&file) || journal_of.is_some_and(Project::is_meant) {
            return Err(AppError::WouldReplaceProject(file));
        }
        let id = get_file_id(&file).map_err(AppError::io(&file))?;
        if self.inputs.iter().any(|input| get_file_id(input).is_ok_and(|input| input == id)) {
            return Err(AppError::WouldReplaceInput(file));
        }
        let MediaNow { files, moved } = self.media_now.get_or_init(|| MediaNow::of(&self.media));
        let is_moved = || !moved.is_empty() && fingerprint(&file).is_ok_and(|print| moved.contains(&print));
        if files.contains(&id) || is_moved() { Err(AppError::WouldReplaceMedia(file)) } else { Ok(()) }
    }
}

impl MediaNow {
    fn of(media: &[MediaPlaces]) -> Self {
        let mut now = Self::default();
        for MediaPlaces { paths, fingerprint } in media {
            let found: Vec<_> = paths.iter().filter_map(|path| get_file_id(path).ok()).collect();
            if found.is_empty() {
                now.moved.extend(fingerprint.clone());
            }
            now.files.extend(found);
        }
        now
    }
}
