//! Where an export goes. It is made out of sight beside its place, and moved there when it is complete.

use std::{
    fs::File,
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use clipwright_formats::benchmark::writer::Document;
use clipwright_media::fingerprint;
use clipwright_store::is_project;
use tempfile::TempDir;

use super::{checksum_line, moves::Moves};
use crate::{
    AppError, Progress, Result,
    evidence::is_piece_name,
    export::{ExportError, FormatGuide},
    fs, locate,
};

/// Lists what an export put in its folder, so that the next one replaces that and nothing else.
const CONTENTS: &str = ".clipwright-export";

/// What the name that a person gave stands for.
pub struct Destination {
    pub path: PathBuf,
    is_folder: bool,
}

impl Destination {
    pub fn new(given: &Path, guide: &FormatGuide, replace: bool) -> Result<Self> {
        let extension = given.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named_as_file = !guide.is_folder || guide.extensions.contains(&extension.as_str());
        let is_folder =
            given.is_dir() || given.to_string_lossy().ends_with(std::path::is_separator) || !is_named_as_file;
        let out = Self { path: locate::absolute(given), is_folder };
        out.check_way(replace)?;
        Ok(out)
    }

    fn check_way(&self, replace: bool) -> Result<()> {
        let is_free = self.path.symlink_metadata().is_err()
            || self.path.read_dir().is_ok_and(|mut inside| inside.next().is_none());
        if is_project(&self.path) {
            return Err(AppError::WouldReplaceProject(self.path.clone()));
        }
        if is_free || replace { Ok(()) } else { Err(AppError::Exists(self.path.clone())) }
    }

    /// The folder that paths in the export count from.
    pub fn media_folder(&self) -> PathBuf {
        if self.is_folder { self.path.clone() } else { locate::folder_of(&self.path) }
    }

    /// Makes it a folder if one file cannot hold this many documents, and says whether that is a change.
    pub fn needs_folder_for(&mut self, documents: usize) -> bool {
        documents > 1 && !std::mem::replace(&mut self.is_folder, true)
    }
}

pub struct StagedOutput {
    out: Destination,
    replace: bool,
    /// The project's media, which nothing may replace.
    /// Sorted.
    inputs: Vec<PathBuf>,
    workbench: TempDir,
    media: Vec<String>,
}

impl StagedOutput {
    pub fn new(out: Destination, replace: bool, mut inputs: Vec<PathBuf>) -> Result<Self> {
        inputs.sort_unstable();
        let beside = if out.path.is_dir() { out.path.clone() } else { locate::folder_of(&out.path) };
        let workbench = tempfile::Builder::new().prefix(".clipwright-").suffix(".part").tempdir_in(&beside);
        let output = Self {
            workbench: workbench.map_err(AppError::io(&beside))?,
            out,
            replace,
            inputs,
            media: Vec::new(),
        };
        std::fs::create_dir(output.staging()).map_err(AppError::io(&beside))?;
        Ok(output)
    }

    /// What stands for the folder that paths count from.
    pub fn staging(&self) -> PathBuf {
        self.workbench.path().join("export")
    }

    /// A free path, for [`Self::add_media`] to take a file or a folder from.
    pub fn scratch(&self) -> PathBuf {
        self.workbench.path().join("new")
    }

    pub fn add_media(&mut self, file: &str) -> Result<()> {
        let path = self.staging().join(file);
        let moved = std::fs::create_dir_all(locate::folder_of(&path))
            .and_then(|()| std::fs::rename(self.scratch(), &path));
        self.media.push(file.to_owned());
        moved.map_err(AppError::io(&self.out.media_folder().join(file)))
    }

    /// `keeps_media` is false where the documents hold it themselves. Gives the path of the first document.
    pub fn finish(
        mut self,
        documents: Vec<Document<'_>>,
        keeps_media: bool,
        progress: &impl Progress,
    ) -> Result<PathBuf> {
        let names: Vec<String> = documents.iter().map(|document| document.name.clone()).collect();
        for (at, Document { name, write }) in documents.into_iter().enumerate() {
            if progress.is_cancelled() {
                return Err(AppError::Cancelled);
            }
            let written = || {
                let mut out = BufWriter::with_capacity(1 << 16, File::create(self.staging().join(&name))?);
                write(&mut out)?;
                let file = out.into_inner().map_err(io::IntoInnerError::into_error)?;
                if at == 0 { file.sync_all() } else { Ok(()) }
            };
            written().map_err(AppError::io(&self.out.path))?;
        }
        if !keeps_media && !std::mem::take(&mut self.media).is_empty() {
            std::fs::remove_dir_all(self.staging().join("evidence")).map_err(AppError::io(&self.out.path))?;
        }
        let mut moves = Moves::new(self.workbench.path());
        let first = if self.out.is_folder {
            self.place_folder(&names[0], &mut moves)
        } else {
            self.place_file(&names, &mut moves)
        }?;
        moves.keep();
        Ok(first)
    }

    /// Refuses to lose what no export could bring back.
    fn may_replace(&self, path: &Path) -> Result<()> {
        let mut inside = walkdir::WalkDir::new(path).into_iter().flatten();
        if let Some(project) = inside.find(|entry| is_project(entry.path())) {
            return Err(AppError::WouldReplaceProject(project.into_path()));
        }
        let from_here = &self.inputs[self.inputs.partition_point(|input| input.as_path() < path)..];
        match from_here.iter().take_while(|input| input.starts_with(path)).any(|input| input.exists()) {
            true => Err(AppError::WouldReplaceInput(path.to_owned())),
            false if self.replace => Ok(()),
            false => Err(AppError::Exists(path.to_owned())),
        }
    }

    fn clear(&self, path: &Path, moves: &mut Moves) -> Result<()> {
        if path.symlink_metadata().is_err() {
            return Ok(());
        }
        self.may_replace(path)?;
        moves.put_aside(path)
    }

    fn place_folder(&self, first: &str, moves: &mut Moves) -> Result<PathBuf> {
        let (staging, folder) = (self.staging(), &self.out.path);
        let listed = || {
            let mut names: Vec<String> = staging
                .read_dir()?
                .map(|entry| Ok(fs::name_of(&entry?.path())))
                .collect::<io::Result<_>>()?;
            names.sort_by_key(|name| (name == first, name.clone()));
            std::fs::write(staging.join(CONTENTS), names.join("\n") + "\n")?;
            Ok(names)
        };
        let names = listed().map_err(AppError::io(folder))?;
        if !folder.is_dir() {
            self.clear(folder, moves)?;
            moves.rename(&staging, folder)?;
            return Ok(folder.join(first));
        }
        let earlier = std::fs::read_to_string(folder.join(CONTENTS)).unwrap_or_default();
        // Anyone could have written the list, so it never spells a path.
        for name in earlier.lines().filter(|name| Path::new(name).file_name() == Some(name.as_ref())) {
            self.clear(&folder.join(name), moves)?;
        }
        for name in [CONTENTS].into_iter().chain(names.iter().map(String::as_str)) {
            let target = folder.join(name);
            if target.is_dir() {
                return Err(ExportError::InTheWay(target).into());
            }
            self.clear(&target, moves)?;
            moves.rename(&staging.join(name), &target)?;
        }
        Ok(folder.join(first))
    }

    /// The other documents are named after the first. Exports to one folder share their media.
    fn place_file(&self, documents: &[String], moves: &mut Moves) -> Result<PathBuf> {
        let (staging, file) = (self.staging(), &self.out.path);
        for name in &self.media {
            let (made, target) = (staging.join(name), locate::absolute(&self.out.media_folder().join(name)));
            match target.symlink_metadata() {
                Err(_) => moves.rename(&made, &target)?,
                Ok(_) if is_piece_name(name) || fingerprint(&target).ok() == fingerprint(&made).ok() => {}
                Ok(_) => return Err(ExportError::InTheWay(target).into()),
            }
        }
        for name in &documents[1..] {
            let (made, target) = (staging.join(name), file.with_added_extension(name));
            checksum_line::append(&made).map_err(AppError::io(&target))?;
            match target.symlink_metadata() {
                Err(_) => {}
                Ok(_) if checksum_line::is_intact(&target) => moves.put_aside(&target)?,
                Ok(_) => return Err(ExportError::InTheWay(target).into()),
            }
            moves.rename(&made, &target)?;
        }
        if file.symlink_metadata().is_ok() {
            self.may_replace(file)?;
        }
        moves.rename(&staging.join(&documents[0]), file)?;
        Ok(file.clone())
    }
}
