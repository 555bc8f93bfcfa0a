//! What is known of one source: its details, its state, how far the work on it is, and finding it again.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use clipwright_core::{
    authoring::{self, Step, Work},
    cue::timing::{self, Misfit},
    id::SourceId,
    narration::Search,
    source::Source,
    text::count,
};
use clipwright_formats::info_json;
use clipwright_media::{Cache, Probe, fingerprint, probe, probe_afresh};
use serde::Serialize;

use crate::{
    AppError, Progress, Project, Result,
    diagnostic::{About, Code, Diagnostic},
    fs,
    library::{adding, locate},
    project::Snapshot,
};

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct SourceCard {
    pub source: Source,
    pub missing: bool,
    /// The file in its place is not the one that was added, so spans may point at other pictures.
    pub replaced: bool,
    /// The names of other sources with the same content or the same link.
    pub duplicates: Vec<String>,
    pub items: usize,
    pub cues: usize,
    /// The cues whose times are only guesses.
    pub guessed_cues: usize,
    pub misfit: Option<Misfit>,
    pub steps: Vec<Step>,
}

/// The media files of a folder with their fingerprints, which is slow to find out and needs no project.
pub struct Searched {
    files: Vec<(PathBuf, String)>,
    probed: adding::Probed,
}

/// What a search needs to know of the project.
pub struct Sought {
    /// Of the sources that have not been seen whole. Files with these names are probed.
    names: HashSet<String>,
    cache: Cache,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type)]
pub struct Relinked {
    pub relinked: usize,
    pub still_missing: usize,
    /// Files that have a missing source's name and other content. They were not linked. Also those that can't be read.
    pub warnings: Vec<Diagnostic>,
    pub summary: String,
}

pub fn search(folder: &Path, sought: &Sought, progress: &impl Progress) -> Result<Searched> {
    folder.metadata().map_err(AppError::io(folder))?;
    let paths = adding::media_files(&[folder.to_owned()], &mut Vec::new(), progress)?;
    let mut files = Vec::new();
    for (done, path) in paths.iter().enumerate() {
        progress.step(done, paths.len())?;
        files.extend(
            fingerprint(path).ok().filter(|_| path.to_str().is_some()).map(|print| (path.clone(), print)),
        );
    }
    let wanted = files.iter().map(|(path, _)| path).filter(|path| sought.names.contains(&fs::name_of(path)));
    let probed = adding::probe_all(wanted.cloned().collect(), &sought.cache, progress)?;
    Ok(Searched { files, probed })
}

pub(crate) fn may_have_news(source: &Source) -> bool {
    source.facts.as_ref().is_none_or(|facts| facts.unfinished.is_some())
}

/// The source with what probing found of its `file`, where that is news.
pub(crate) fn informed(source: &Source, file: &Path, probed: &adding::Probed) -> Source {
    match probed.get(file) {
        Some(Ok(Probe { kind, facts })) if locate::has_news(source, file) => {
            Source { kind: *kind, facts: Some(facts.clone()), ..source.clone() }
        }
        _ => source.clone(),
    }
}

/// Fills in the details that the source lacks from a `.info.json` beside its file, and says if one is unreadable.
pub(crate) fn take_details(source: &mut Source, media: &Path) -> Option<Diagnostic> {
    let beside = [media.with_extension("info.json"), media.with_added_extension("info.json")];
    let info =
        match fs::read(beside.iter().find(|path| path.is_file())?, info_json::MAX_BYTES, info_json::read) {
            Ok(read) => read.content,
            Err(error) => return Some(Code::Unreadable.about(About::Source(source.id), error.to_string())),
        };
    let Source { title, author, link, licence, category, .. } = source;
    for (field, found) in [
        (title, info.title),
        (author, info.author),
        (link, info.link),
        (licence, info.licence),
        (category, info.category),
    ] {
        if field.is_empty() {
            *field = found;
        }
    }
    None
}

impl Snapshot {
    /// Absent if the source has been removed.
    pub fn source_card(&self, id: SourceId) -> Result<Option<SourceCard>> {
        let Ok(source) = self.source(id).cloned() else { return Ok(None) };
        let mut duplicates: Vec<_> =
            self.sources().filter(|other| source.duplicates(other)).map(|other| other.name.clone()).collect();
        duplicates.sort();
        let (source, file) = (self.source_as_grown(id)?, locate::find(&self.folder(), &source));

        let (items, cues, clips) =
            (self.items().on_source(id).collect::<Vec<_>>(), self.cues(id), self.clips(id)?);
        let guessed_cues = timing::guesses(&source, cues).filter(|&guessed| guessed).count();
        let misfit = timing::misfit_of(&source, cues);
        let speech = self.speech(id);
        let work = Work {
            mistimed_cues: misfit.map_or(guessed_cues, |misfit| misfit.cues),
            cues: cues.len(),
            voiced_cues: cues.iter().filter(|cue| cue.voice.is_some()).count(),
            open_voices: (speech.search != Search::NotMade)
                .then(|| speech.unsure().len() + usize::from(speech.search == Search::Proposed)),
            clips: clips.len(),
            captions: clips.iter().filter(|clip| clip.captioned).count(),
            finished_items: items.iter().filter(|item| item.is_finished()).count(),
        };
        Ok(Some(SourceCard {
            missing: file.is_none(),
            replaced: file.is_some_and(|file| locate::is_replaced(&source, &file)),
            duplicates,
            items: items.len(),
            cues: cues.len(),
            guessed_cues,
            misfit,
            steps: authoring::steps(&source, work),
            source,
        }))
    }

    /// With what its file tells now, if that had never been seen or was still on its way. Changes nothing.
    pub fn source_as_it_is(&self, id: SourceId) -> Result<Source> {
        let source = self.source(id)?.clone();
        let file = locate::find(&self.folder(), &source).filter(|file| locate::has_news(&source, file));
        Ok(match file.and_then(|file| probe(&file, &self.media_cache()).ok()) {
            Some(Probe { kind, facts }) => Source { kind, facts: Some(facts), ..source },
            None => source,
        })
    }

    /// As [`Self::source_as_it_is`], but quick for a source that was never seen, which stays so.
    pub(crate) fn source_as_grown(&self, id: SourceId) -> Result<Source> {
        match self.source(id)? {
            Source { facts: Some(facts), .. } if facts.unfinished.is_some() => self.source_as_it_is(id),
            source => Ok(source.clone()),
        }
    }

    pub fn sought(&self) -> Sought {
        let unseen = self.sources().filter(|source| may_have_news(source));
        Sought { names: unseen.map(|source| source.name.clone()).collect(), cache: self.media_cache() }
    }
}

impl Project {
    /// Links missing or replaced sources to the files that have their content, or, for those never seen, the path
    /// that their benchmark gave. Notes what those files are. Adds nothing. One undo step.
    pub fn relink(&self, searched: &Searched) -> Result<Relinked> {
        let folder = self.folder();
        let by_content: HashMap<&str, &PathBuf> =
            searched.files.iter().map(|(path, print)| (print.as_str(), path)).collect();
        let mut by_name: HashMap<String, Vec<&PathBuf>> = HashMap::new();
        for (path, _) in &searched.files {
            by_name.entry(fs::name_of(path)).or_default().push(path);
        }
        self.edit("Relink media", |snapshot, edit| {
            let (mut report, mut chosen) = (Relinked::default(), Vec::new());
            for source in snapshot.sources() {
                if let Some(file) =
                    locate::find(&folder, source).filter(|file| !locate::is_replaced(source, file))
                {
                    let informed = informed(source, &file, &searched.probed);
                    if informed != *source {
                        edit.put(&informed)?;
                    }
                    continue;
                }
                let namesakes = by_name.get(&source.name).map_or(&[][..], Vec::as_slice);
                let found = match &source.facts {
                    Some(facts) => by_content
                        .get(facts.fingerprint.as_str())
                        .or_else(|| namesakes.iter().find(|path| locate::has_grown_into(source, path))),
                    None => namesakes
                        .iter()
                        .find(|path| locate::is_as_imported(source, path))
                        .or(namesakes.first().filter(|_| namesakes.len() == 1)),
                };
                if let Some(path) = found {
                    edit.put(&Source {
                        location: locate::location(&folder, path),
                        ..informed(source, path, &searched.probed)
                    })?;
                    let fault = searched.probed.get(*path).and_then(|probed| probed.clone().err());
                    report
                        .warnings
                        .extend(fault.map(|fault| Code::Unreadable.about(About::Source(source.id), fault)));
                    chosen.push((source.id, path.to_path_buf()));
                    report.relinked += 1;
                    continue;
                }
                report.still_missing += 1;
                let doubt = if source.facts.is_some() {
                    "has the name of a missing source, but other content"
                } else {
                    "is one of several files with that name"
                };
                let doubt =
                    namesakes.first().map(|path| format!("{} {doubt}, and was not linked", path.display()));
                report
                    .warnings
                    .extend(doubt.map(|doubt| Code::NotLinked.about(About::Source(source.id), doubt)));
            }
            snapshot.permission().allow_files(&chosen)?;
            report.warnings.sort_by(|one, other| one.message.cmp(&other.message));
            report.summary =
                format!("Found {}; {} still missing.", count(report.relinked, "file"), report.still_missing);
            Ok(report)
        })
    }

    /// Takes the file that is now in the source's place as the source.
    pub fn accept_replacement(&self, id: SourceId) -> Result<()> {
        let Probe { kind, facts } = probe_afresh(&self.snapshot()?.media_path(id)?, &self.media_cache())?;
        self.edit("Accept a replaced file", |snapshot, edit| {
            Ok(edit.put(&Source { kind, facts: Some(facts), ..snapshot.source(id)?.clone() }).map(drop)?)
        })
    }
}
