//! The project's videos, stills and sound files.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use clipwright_core::{
    clips::Caption,
    cue::Cue,
    id::SourceId,
    item::Item,
    shot_labels::ShotLabel,
    source::{MediaKind, Source, Vetting},
    text::{count, fold},
    voices::{VoiceFinding, VoiceMark},
};
use clipwright_media::{Cache, Probe, fingerprint, poster, probe, probe_afresh, probe_once};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    AppError, Progress, Project, Result,
    diagnostic::{Code, Diagnostic},
    fs,
    library::{locate, sources},
    project::Snapshot,
};

/// Files that have been looked at, which is slow and needs no project, and are ready to be added.
#[derive(Default)]
pub struct Inspected {
    readable: Vec<(PathBuf, Probe)>,
    failures: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct MediaAdded {
    pub added: usize,
    /// Sources that were missing and now have their file.
    pub relinked: usize,
    pub already_there: usize,
    /// One message for each file that could not be read.
    pub failures: Vec<Diagnostic>,
    /// Details that could not be read from beside a file that was added.
    pub warnings: Vec<Diagnostic>,
    /// The source of each readable file, in the order given.
    pub sources: Vec<SourceId>,
    pub summary: String,
}

/// Probes files, and the media in folders at any depth. One that fails costs only itself.
pub fn inspect(paths: &[PathBuf], cache: &Cache, progress: &impl Progress) -> Result<Inspected> {
    let mut inspected = Inspected::default();
    let files = media_files(paths, &mut inspected.failures, progress)?;
    for (done, path) in files.iter().enumerate() {
        progress.step(done, files.len())?;
        if path.to_str().is_none() {
            let why = "its name is not valid Unicode. Rename it.";
            inspected.failures.push(Code::Unreadable.about_file(path, why).headed(path.display()));
            continue;
        }
        match probe_afresh(path, cache) {
            Ok(probed) => inspected.readable.push((path.clone(), probed)),
            Err(error) => inspected.failures.push(Code::Unreadable.about_file(path, error)),
        }
    }
    Ok(inspected)
}

/// What each file is, or why it can't be read.
pub(crate) type Probed = HashMap<PathBuf, Result<Probe, String>>;

pub(crate) fn probe_all(files: Vec<PathBuf>, cache: &Cache, progress: &impl Progress) -> Result<Probed> {
    let (done, total) = (AtomicUsize::new(0), files.len());
    let probed = files.into_par_iter().with_max_len(1).map(|file| {
        progress.step(done.fetch_add(1, Relaxed), total)?;
        let probed = probe(&file, cache).map_err(|error| error.to_string());
        Ok((file, probed))
    });
    probed.collect()
}

pub(crate) fn media_files(
    paths: &[PathBuf],
    failures: &mut Vec<Diagnostic>,
    progress: &impl Progress,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths.iter().map(|path| fs::absolute(path)) {
        fs::shares::allow(&path);
        if !path.is_dir() {
            files.push(path);
            continue;
        }
        let before = files.len();
        let walk = walkdir::WalkDir::new(&path).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !fs::name_of(entry.path()).starts_with('.'))
        {
            progress.step(0, files.len())?;
            match entry.map(walkdir::DirEntry::into_path) {
                Ok(file) if MediaKind::usual_for(&fs::name_of(&file)).is_some() && file.is_file() => {
                    files.push(file)
                }
                Ok(_) => {}
                Err(error) => failures.push(Code::Unreadable.about_file(&path, error)),
            }
        }
        if files.len() == before {
            let why = "this folder holds no video, picture or sound files.";
            failures.push(Code::Unreadable.about_file(&path, why).headed(path.display()));
        }
    }
    Ok(files)
}

/// Fails for a file that crashes or hangs its decoder. Media that came with a benchmark or with someone's project
/// has not been probed, so the window asks this before it decodes any.
pub fn vetted(path: PathBuf, cache: &Cache) -> Result<PathBuf> {
    poster(&path, &fingerprint(&path).map_err(AppError::io(&path))?, cache)?;
    Ok(path)
}

impl Snapshot {
    /// The sources whose name, title, author or category holds `search`; by name, those that have been seen first.
    pub fn source_ids(&self, search: &str, vetting: Option<Vetting>) -> Vec<SourceId> {
        let search = fold(search);
        let text = |source: &Source| {
            fold(
                &[&source.name, &source.title, &source.author, &source.category]
                    .map(String::as_str)
                    .join(" "),
            )
        };
        let vetted = self.sources().filter(|source| vetting.is_none_or(|wanted| source.vetting == wanted));
        let named = vetted.map(|source| (source.facts.is_none(), text(source), source.id));
        let mut matching: Vec<_> = named.filter(|(_, name, _)| name.contains(&search)).collect();
        matching.sort();
        matching.into_iter().map(|(.., id)| id).collect()
    }

    /// What each source is called: the path that its benchmark gave, or else its file's name.
    pub fn media_names(&self) -> HashMap<SourceId, String> {
        let name =
            |source: &Source| (source.id, source.imported_path.as_ref().unwrap_or(&source.name).clone());
        self.sources().map(name).collect()
    }

    pub fn media_path(&self, id: SourceId) -> Result<PathBuf> {
        let folder = self.folder();
        let source = self.source(id)?;
        locate::find(&folder, source)
            .ok_or_else(|| AppError::MediaMissing(source.location.absolute.clone().into()))
    }

    /// The source that a person means by a path, or by a name that only one source has.
    pub fn source_meant(&self, path: &Path) -> Option<SourceId> {
        let (absolute, print) = (fs::absolute(path), fingerprint(path).ok());
        let by_content = |source: &&Source| {
            source.facts.as_ref().is_some_and(|facts| Some(&facts.fingerprint) == print.as_ref())
        };
        let by_path = |source: &&Source| Path::new(&source.location.absolute) == absolute;
        let is_called = |source: &Source| {
            source.imported_path.iter().chain([&source.name]).any(|name| Path::new(name) == path)
        };
        let namesakes: Vec<_> =
            self.sources().filter(|source| print.is_none() && is_called(source)).collect();
        let found =
            self.sources().filter(by_content).max_by_key(by_path).or_else(|| self.sources().find(by_path));
        let found = found.or(namesakes.first().copied().filter(|_| namesakes.len() == 1));
        found.map(|source| source.id)
    }

    /// As [`Self::source_meant`], for a source that has to be in the library.
    pub fn source_named(&self, path: &Path) -> Result<SourceId> {
        self.source_meant(path).ok_or_else(|| AppError::NotInLibrary(path.to_owned()))
    }
}

impl Project {
    /// One undo step. A file that the project already knows, by content or by an imported path, is not added twice.
    pub fn add_media(&self, inspected: Inspected) -> Result<MediaAdded> {
        let folder = self.folder();
        self.edit("", |snapshot, edit| {
            let mut chosen = Vec::new();
            let mut report = MediaAdded { failures: inspected.failures, ..MediaAdded::default() };
            let mut known = Known::new(snapshot, &folder);
            for (path, Probe { kind, facts }) in inspected.readable {
                let location = locate::location(&folder, &path);
                let waiting = known.take_waiting(&path, &facts.fingerprint);
                if let Some(&id) = known.by_content.get(&facts.fingerprint).filter(|_| waiting.is_empty()) {
                    report.already_there += 1;
                    report.sources.push(id);
                    chosen.push((id, path));
                    continue;
                }
                report.relinked += waiting.len();
                report.added += usize::from(waiting.is_empty());
                let mut source =
                    Source { id: SourceId::random(), name: fs::name_of(&path), ..Source::default() };
                let fresh = waiting.is_empty().then(|| source.clone());
                for found in waiting.into_iter().cloned().chain(fresh) {
                    source = Source { kind, location: location.clone(), facts: Some(facts.clone()), ..found };
                    report.warnings.extend(sources::take_details(&mut source, &path));
                    edit.put(&source)?;
                    chosen.push((source.id, path.clone()));
                }
                known.by_content.insert(facts.fingerprint, source.id);
                report.sources.push(source.id);
                edit.label = format!("Add {}", source.name);
            }
            if report.added + report.relinked > 1 {
                edit.label = format!("Add {}", count(report.added + report.relinked, "media file"));
            }
            snapshot.permission().allow_files(&chosen)?;
            report.summary = summary(&report);
            Ok(report)
        })
    }

    /// For a file that has to be readable for anything else to go on.
    pub fn add_one(&self, path: &Path) -> Result<SourceId> {
        fs::shares::allow(path);
        let readable = vec![(fs::absolute(path), probe_once(path, &self.media_cache())?)];
        Ok(self.add_media(Inspected { readable, failures: Vec::new() })?.sources[0])
    }

    /// Takes the source with its transcript, captions and labels out of the project. The file itself stays where it is.
    pub fn remove_source(&self, id: SourceId) -> Result<()> {
        self.edit("", |snapshot, edit| {
            let name = snapshot.source(id)?.name.clone();
            let items = edit.read().children::<Item>(id)?.len();
            if items > 0 {
                return Err(AppError::SourceInUse { name, items });
            }
            for cue in edit.read().children::<Cue>(id)? {
                edit.remove::<Cue>(cue.id)?;
            }
            for finding in snapshot.records.voice_findings.of(id) {
                edit.remove::<VoiceFinding>(finding.id)?;
            }
            for mark in snapshot.records.voice_marks.of(id) {
                edit.remove::<VoiceMark>(mark.id)?;
            }
            for caption in edit.read().children::<Caption>(id)? {
                edit.remove::<Caption>(caption.id)?;
            }
            for label in edit.read().children::<ShotLabel>(id)? {
                edit.remove::<ShotLabel>(label.id)?;
            }
            edit.label = format!("Remove {name}");
            edit.remove::<Source>(id)?;
            Ok(())
        })
    }
}

/// The ways in which a file can turn out to be a source that the project has.
struct Known<'a> {
    folder: &'a Path,
    by_content: HashMap<String, SourceId>,
    /// By fingerprint, and, for those never seen whole, by file name.
    candidates: HashMap<&'a str, Vec<&'a Source>>,
    linked: HashSet<SourceId>,
}

impl<'a> Known<'a> {
    fn new(snapshot: &'a Snapshot, folder: &'a Path) -> Self {
        let mut known =
            Self { folder, by_content: HashMap::new(), candidates: HashMap::new(), linked: HashSet::new() };
        for source in snapshot.sources() {
            let print = source.facts.as_ref().map(|facts| &facts.fingerprint);
            known.by_content.extend(print.map(|print| (print.clone(), source.id)));
            let name = sources::may_have_news(source).then_some(&source.name);
            for key in print.into_iter().chain(name) {
                known.candidates.entry(key).or_default().push(source);
            }
        }
        known
    }

    /// The sources that lack this very file.
    fn take_waiting(&mut self, path: &Path, fingerprint: &str) -> Vec<&'a Source> {
        let listed = |key: &str| self.candidates.get(key).into_iter().flatten().copied();
        let is_missing = |source: &&Source| locate::find(self.folder, source).is_none();
        let is_named = |source: &&Source| {
            if source.facts.is_some() {
                let is_elsewhere = |file: PathBuf| file != path && locate::has_grown_into(source, &file);
                return locate::has_grown_into(source, path)
                    && !locate::find(self.folder, source).is_some_and(is_elsewhere);
            }
            Path::new(&source.location.absolute) == path
                || locate::is_as_imported(source, path) && is_missing(source)
        };
        let waiting =
            listed(fingerprint).filter(is_missing).chain(listed(&fs::name_of(path)).filter(is_named));
        let mut waiting: Vec<_> = waiting.collect();
        waiting.retain(|source| self.linked.insert(source.id));
        waiting
    }
}

fn summary(report: &MediaAdded) -> String {
    let parts = [
        (report.added, "added"),
        (report.relinked, "found again"),
        (report.already_there, "already in the library"),
        (report.failures.len(), "could not be read"),
    ];
    let parts = parts.into_iter().filter(|(files, _)| *files > 0);
    parts.map(|(files, fate)| format!("{} {fate}", count(files, "file"))).collect::<Vec<_>>().join(", ")
}
