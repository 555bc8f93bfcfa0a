//! Making the evidence that goes with an export, under the names that its format wants.

use std::{
    collections::{BTreeMap, HashMap, HashSet, hash_map},
    path::{Path, PathBuf},
};

use clipwright_core::{
    id::ItemId,
    paths::is_portable,
    sampling::{FrameRate, thinned},
    source::MediaKind,
    text::count,
};
use clipwright_formats::benchmark::{
    Entry, MediaReference,
    writer::{MediaLayout, worldsense},
};

use super::{EvidenceForm, ExportError, ExportOptions, spare_clips::SpareClips};
use crate::{
    AppError, Progress, Result,
    diagnostic::{About, Code, Diagnostic},
    evidence::{FailedCut, Maker, Piece, Verdict},
    fs::{self, StagedOutput},
};

const MOST_FRAMES: usize = FrameRate::MOST_EXPORTED as usize;

pub struct Wanted {
    pub item: ItemId,
    pub piece: Piece,
    pub imported_path: Option<String>,
    /// The places of the item's entries: several where it is rotated.
    pub entries: Vec<usize>,
}

/// What making the evidence showed.
pub struct Outcome {
    pub warnings: Vec<Diagnostic>,
    /// By file, of those that had a narrator.
    pub verdicts: BTreeMap<String, Verdict>,
}

/// Gives the entries their files. If any cannot be made, the rest are kept for the next try.
pub fn make(
    mut wanted: Vec<Wanted>,
    entries: &mut [Entry],
    options: &ExportOptions,
    output: &mut StagedOutput,
    spare_clips: &SpareClips,
    progress: &impl Progress,
) -> Result<Outcome> {
    // So that each file is opened once, and in one order every time.
    wanted.sort_by(|one, other| (&one.piece.path, &one.entries).cmp(&(&other.piece.path, &other.entries)));
    let mut run = Run {
        options,
        output,
        progress,
        maker: Maker::default(),
        kept_names: HashSet::new(),
        step: (0, wanted.len()),
        thinned: 0,
        spare_clips,
        cut: Vec::new(),
        verdicts: BTreeMap::new(),
    };
    let outcome = run.fill(&wanted, entries);
    if matches!(outcome, Err(AppError::Cancelled | AppError::Export(ExportError::CannotCut(_)))) {
        spare_clips.keep(&run.cut);
    }
    outcome?;
    let thinned = format!("{} had to be thinned to {MOST_FRAMES} frames", count(run.thinned, "long clip"));
    let thinned = (run.thinned > 0).then(|| Code::EvidenceAltered.about(About::Project, thinned));
    Ok(Outcome { warnings: run.maker.warnings.into_iter().chain(thinned).collect(), verdicts: run.verdicts })
}

struct Run<'a, P> {
    options: &'a ExportOptions,
    output: &'a mut StagedOutput,
    progress: &'a P,
    maker: Maker,
    /// In lower case, as some disks compare them.
    kept_names: HashSet<String>,
    step: (usize, usize),
    thinned: usize,
    spare_clips: &'a SpareClips,
    /// Each piece that took work, with its ending and where it is.
    cut: Vec<(String, String, PathBuf)>,
    verdicts: BTreeMap<String, Verdict>,
}

impl<P: Progress> Run<'_, P> {
    fn fill(&mut self, wanted: &[Wanted], entries: &mut [Entry]) -> Result<()> {
        let (mut made, mut failed): (HashMap<String, Vec<String>>, _) = (HashMap::new(), Vec::new());
        for wanted in wanted {
            let files = wanted.piece.name().and_then(|name| match made.entry(name) {
                hash_map::Entry::Occupied(made) => Ok(&*made.into_mut()),
                hash_map::Entry::Vacant(new) => {
                    self.files_of(wanted, new.key()).map(|files| &*new.insert(files))
                }
            });
            self.step.0 += 1;
            match files {
                Ok(files) => {
                    for &at in &wanted.entries {
                        let reference = entries[at].media.take().zip(files.first());
                        entries[at].media = reference.map(|(media, first)| MediaReference {
                            path: first.clone(),
                            files: files.clone(),
                            ..media
                        });
                    }
                }
                Err(error) => failed.push(FailedCut::new(wanted.item, &wanted.piece.path, error)?),
            }
        }
        if failed.is_empty() { Ok(()) } else { Err(ExportError::CannotCut(failed).into()) }
    }

    fn files_of(&mut self, wanted: &Wanted, name: &str) -> Result<Vec<String>> {
        let kept = self.kept_name(wanted);
        if self.options.format.guide().layout == MediaLayout::ByVideo {
            return self.worldsense_files(&wanted.piece, kept.as_deref().unwrap_or(name));
        }
        let folder = folder_for(name, self.step.1);
        let file =
            self.make(&wanted.piece, |ending| kept.unwrap_or_else(|| format!("{folder}/{name}{ending}")))?;
        if self.output.staging().join(&file).is_dir() { self.frames_in(&file) } else { Ok(vec![file]) }
    }

    /// A benchmark's own media keeps its name in its own layout, if every system allows that name.
    fn kept_name(&mut self, wanted: &Wanted) -> Option<String> {
        let path = wanted.imported_path.as_ref().filter(|_| wanted.piece.copied_extension.is_some())?;
        let name = match self.options.format.guide().layout {
            MediaLayout::AsImported if MediaKind::usual_for(path).is_some() => path.clone(),
            MediaLayout::ByVideo => Path::new(&path.replace('\\', "/")).file_stem()?.to_str()?.to_owned(),
            _ => return None,
        };
        // This also refuses `..`, and a path from the root or a drive.
        let is_plain = name.split('/').all(|part| part == "." || is_portable(part));
        (is_plain && self.kept_names.insert(name.trim_start_matches("./").to_lowercase())).then_some(name)
    }

    fn worldsense_files(&mut self, piece: &Piece, id: &str) -> Result<Vec<String>> {
        let file = self.make(piece, |ending| match ending {
            ".mp4" => worldsense::video_path(id),
            ".wav" => worldsense::audio_path(id),
            _ => format!("./stills/{id}{ending}"),
        })?;
        if file == worldsense::video_path(id) && self.options.evidence_form()? == EvidenceForm::Clip {
            match self.make(&piece.sound(), |_| worldsense::audio_path(id)) {
                Ok(_) | Err(AppError::MediaLacks(_)) => {}
                Err(error) => return Err(error),
            }
            let subtitles = piece.subtitles();
            if self.options.with_captions && !subtitles.is_empty() {
                let scratch = self.output.scratch();
                std::fs::write(&scratch, subtitles).map_err(AppError::io(&scratch))?;
                self.output.add_media(&worldsense::subtitle_path(id))?;
            }
        }
        Ok(vec![file])
    }

    fn make(&mut self, piece: &Piece, named: impl FnOnce(&str) -> String) -> Result<String> {
        let scratch = self.output.scratch();
        let name = piece.copied_extension.is_none().then(|| piece.name()).transpose()?;
        let (ending, verdict) = match name.as_ref().and_then(|name| self.spare_clips.take(name, &scratch)) {
            Some(ending) => (ending, piece.verdict()),
            None => self.maker.make(piece, &scratch, self.step, self.progress)?,
        };
        let file = named(&ending);
        self.output.add_media(&file)?;
        self.verdicts.extend(verdict.map(|verdict| (file.clone(), verdict)));
        self.cut.extend(name.map(|name| (name, ending, self.output.staging().join(&file))));
        Ok(file)
    }

    fn frames_in(&mut self, folder: &str) -> Result<Vec<String>> {
        let path = self.output.staging().join(folder);
        let listed = std::fs::read_dir(&path)
            .and_then(|frames| frames.map(|frame| Ok(frame?.path())).collect::<Result<Vec<_>, _>>());
        let mut frames = listed.map_err(AppError::io(&path))?;
        frames.sort();
        let kept = thinned(&frames, MOST_FRAMES);
        self.thinned += usize::from(kept.len() < frames.len());
        for frame in frames.iter().filter(|frame| !kept.contains(frame)) {
            std::fs::remove_file(frame).map_err(AppError::io(frame))?;
        }
        Ok(kept.iter().map(|frame| format!("{folder}/{}", fs::name_of(frame))).collect())
    }
}

/// The Hugging Face Hub takes at most 10,000 files in a folder, so more pieces than that are spread over 256.
fn folder_for(name: &str, pieces: usize) -> String {
    const MOST_IN_A_FOLDER: usize = 10_000;
    match pieces {
        ..=MOST_IN_A_FOLDER => "evidence".into(),
        _ => format!("evidence/{:02x}", clipwright_core::id::RawId::derive(&[name.as_bytes()]).0[0]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_folder_has_more_files_than_the_hub_takes() {
        for (pieces, folders) in [(10_000, 1), (10_001, 256), (100_000, 256)] {
            let mut files: HashMap<String, usize> = HashMap::new();
            (0..pieces).for_each(|at| {
                *files.entry(folder_for(&format!("film~{at:012x}"), pieces)).or_default() += 1
            });
            assert!(files.len() == folders && files.values().all(|&files| files <= 10_000), "{pieces}");
        }
    }
}
