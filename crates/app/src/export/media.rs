//! Making the evidence that goes with an export, under the names that its format wants.

use std::{
    collections::{HashMap, HashSet},
    path::{Component, Path},
};

use clipwright_core::{source::MediaKind, text::count};
use clipwright_formats::benchmark::{
    Entry, MediaReference,
    writer::{Format, worldsense},
};
use clipwright_media::Problem;

use super::{EvidenceForm, ExportError, ExportOptions};
use crate::{
    AppError, Progress, Result,
    evidence::{Maker, Piece},
    fs::{self, StagedOutput},
    release::Remarks,
};

/// A question takes no more pictures than this: a longer clip is sampled more thinly than once a second.
const MOST_FRAMES: usize = 64;

pub struct Wanted {
    pub piece: Piece,
    pub imported_path: Option<String>,
    /// The places of the item's entries: several where it is rotated.
    pub entries: Vec<usize>,
}

/// Gives the entries their files. Returns warnings.
pub fn make(
    mut wanted: Vec<Wanted>,
    entries: &mut [Entry],
    options: &ExportOptions,
    output: &mut StagedOutput,
    progress: &impl Progress,
) -> Result<Vec<String>> {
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
    };
    let (mut made, mut lacking): (HashMap<String, Vec<String>>, _) = (HashMap::new(), 0);
    for wanted in &wanted {
        let name = wanted.piece.name()?;
        if !made.contains_key(&name) {
            made.insert(name.clone(), run.files_of(wanted, &name).map_err(with_way_out)?);
        }
        let files = &made[&name];
        lacking += usize::from(files.is_empty());
        for &at in &wanted.entries {
            let reference = entries[at].media.take().zip(files.first());
            entries[at].media = reference.map(|(media, first)| MediaReference {
                path: first.clone(),
                files: files.clone(),
                ..media
            });
        }
        run.step.0 += 1;
    }
    let mut remarks = Remarks(run.maker.warnings);
    remarks
        .add(lacking, "the media turned out to lack that form of evidence, so the question goes without any");
    if run.thinned > 0 {
        remarks
            .0
            .push(format!("{} had to be thinned to {MOST_FRAMES} frames", count(run.thinned, "long clip")));
    }
    Ok(remarks.0)
}

fn with_way_out(error: AppError) -> AppError {
    match error {
        AppError::Media(error) if !matches!(error.problem, Problem::Unwritable(_)) => {
            ExportError::BadMedia(error).into()
        }
        other => other,
    }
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
}

impl<P: Progress> Run<'_, P> {
    fn files_of(&mut self, wanted: &Wanted, name: &str) -> Result<Vec<String>> {
        let kept = self.kept_name(wanted);
        if self.options.format == Format::Worldsense {
            return self.worldsense_files(&wanted.piece, kept.as_deref().unwrap_or(name));
        }
        let file =
            self.make(&wanted.piece, |ending| kept.unwrap_or_else(|| format!("evidence/{name}{ending}")))?;
        match file {
            Some(folder) if self.output.staging().join(&folder).is_dir() => self.frames_in(&folder),
            file => Ok(file.into_iter().collect()),
        }
    }

    /// A benchmark's own media keeps its name in its own layout.
    fn kept_name(&mut self, wanted: &Wanted) -> Option<String> {
        let path = wanted.imported_path.as_ref().filter(|_| wanted.piece.copied_extension.is_some())?;
        let is_plain =
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let name = match self.options.format {
            Format::Shotbench
                if is_plain && !path.contains(['\\', ':']) && MediaKind::usual_for(path).is_some() =>
            {
                path.clone()
            }
            Format::Worldsense => Path::new(&path.replace('\\', "/")).file_stem()?.to_str()?.to_owned(),
            _ => return None,
        };
        self.kept_names.insert(name.trim_start_matches("./").to_lowercase()).then_some(name)
    }

    fn worldsense_files(&mut self, piece: &Piece, id: &str) -> Result<Vec<String>> {
        let file = self.make(piece, |ending| match ending {
            ".mp4" => worldsense::video_path(id),
            ".wav" => worldsense::audio_path(id),
            _ => format!("./stills/{id}{ending}"),
        })?;
        if file == Some(worldsense::video_path(id)) && self.options.evidence_form()? == EvidenceForm::Clip {
            self.make(&piece.sound(), |_| worldsense::audio_path(id))?;
            let subtitles = piece.subtitles();
            if self.options.with_captions && !subtitles.is_empty() {
                let scratch = self.output.scratch();
                std::fs::write(&scratch, subtitles).map_err(AppError::io(&scratch))?;
                self.output.add_media(&worldsense::subtitle_path(id))?;
            }
        }
        Ok(file.into_iter().collect())
    }

    fn make(&mut self, piece: &Piece, named: impl FnOnce(&str) -> String) -> Result<Option<String>> {
        let ending = self.maker.make(piece, &self.output.scratch(), self.step, self.progress)?;
        let file = ending.as_deref().map(named);
        file.iter().try_for_each(|file| self.output.add_media(file))?;
        Ok(file)
    }

    fn frames_in(&mut self, folder: &str) -> Result<Vec<String>> {
        let path = self.output.staging().join(folder);
        let listed = std::fs::read_dir(&path)
            .and_then(|frames| frames.map(|frame| Ok(frame?.path())).collect::<Result<Vec<_>, _>>());
        let mut frames = listed.map_err(AppError::io(&path))?;
        frames.sort();
        let taken = frames.len().min(MOST_FRAMES);
        self.thinned += usize::from(taken < frames.len());
        let kept: Vec<_> = (0..taken).map(|nth| &frames[nth * frames.len() / taken]).collect();
        for frame in frames.iter().filter(|frame| !kept.contains(frame)) {
            std::fs::remove_file(frame).map_err(AppError::io(frame))?;
        }
        Ok(kept.into_iter().map(|frame| format!("{folder}/{}", fs::name_of(frame))).collect())
    }
}
