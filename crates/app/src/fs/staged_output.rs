//! An export in the making. It is made out of sight, and moved to its destination when it is complete.

use std::{
    collections::BTreeMap,
    env,
    fs::{self, File},
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use clipwright_formats::benchmark::writer::Document;

use super::{
    Content, Destination, Scratch, checksum_line, is_taken,
    manifest::{Entry, MANIFEST, Manifest, NamedByContent},
    moves::Moves,
    name_of,
    publication::Publication,
};
use crate::{
    AppError, Progress, Result,
    fs::{folder_of, relative},
};

const STAGING: &str = "export";

pub struct StagedOutput {
    to: Destination,
    is_named_by_content: NamedByContent,
    scratch: Scratch,
}

pub struct Published {
    /// The first document.
    pub file: PathBuf,
    /// About what was in the destination before.
    pub remarks: Vec<String>,
}

impl StagedOutput {
    /// Refuses now, before the slow work, if something is in the way of one of the `documents`.
    pub fn new(to: Destination, documents: &[String], is_named_by_content: NamedByContent) -> Result<Self> {
        let publication = Publication::new(&to, is_named_by_content)?;
        match to.is_folder {
            true => documents.iter().try_for_each(|name| publication.check(name))?,
            false => documents.iter().skip(1).try_for_each(|name| companion(&to, name).map(drop))?,
        }
        let scratch = Scratch::near(&to.path)?;
        scratch.subfolder(STAGING)?;
        Ok(Self { to, is_named_by_content, scratch })
    }

    /// What stands for the folder that paths count from.
    pub fn staging(&self) -> PathBuf {
        self.scratch.join(STAGING)
    }

    /// A free path, for [`Self::add_media`] to take a file or a folder from.
    pub fn scratch(&self) -> PathBuf {
        self.scratch.join("new")
    }

    pub fn add_media(&mut self, file: &str) -> Result<()> {
        let path = self.staging().join(file);
        let moved = fs::create_dir_all(folder_of(&path)).and_then(|()| fs::rename(self.scratch(), &path));
        moved.map_err(AppError::io(&self.to.media_folder().join(file)))
    }

    /// All of it appears, or nothing. `keeps_media` is false where the documents hold it themselves.
    pub fn finish(
        self,
        documents: Vec<Document<'_>>,
        keeps_media: bool,
        progress: &impl Progress,
    ) -> Result<Published> {
        let (failed, staging) = (AppError::io(&self.to.path), self.staging());
        let names: Vec<String> = documents.iter().map(|document| document.name.clone()).collect();
        let written = self.scratch.subfolder("documents")?;
        for (at, Document { name, write }) in documents.into_iter().enumerate() {
            stop_if_cancelled(progress)?;
            let save = || {
                let mut out = BufWriter::with_capacity(1 << 16, File::create(written.join(&name))?);
                write(&mut out)?;
                let file = out.into_inner().map_err(io::IntoInnerError::into_error)?;
                if at == 0 { file.sync_all() } else { Ok(()) }
            };
            save().map_err(&failed)?;
        }
        if !keeps_media {
            fs::remove_dir_all(&staging).and_then(|()| fs::create_dir(&staging)).map_err(&failed)?;
        }
        let (file, companions) = match self.to.is_folder {
            true => {
                let moved =
                    names.iter().try_for_each(|name| fs::rename(written.join(name), staging.join(name)));
                (moved.map(|()| self.to.path.join(&names[0])).map_err(&failed)?, &[][..])
            }
            false => {
                let moved = fs::rename(written.join(&names[0]), staging.join(name_of(&self.to.path)));
                (moved.map(|()| self.to.path.clone()).map_err(&failed)?, &names[1..])
            }
        };
        let files = self.staged_files(progress)?;

        // Some network disks have no locks.
        let _turn = wait_for_turn(&self.to.media_folder()).ok();
        self.to.check()?;
        let mut moves = Moves::new(&self.scratch)?;
        for name in companions {
            let (made, target) = (written.join(name), companion(&self.to, name)?);
            checksum_line::append(&made).map_err(AppError::io(&target))?;
            moves.replace(&made, &target)?;
        }
        let remarks = match self.to.is_folder && !self.to.path.is_dir() {
            true => self.become_folder(files, &mut moves).map(|()| Vec::new()),
            false => Publication::new(&self.to, self.is_named_by_content)?.carry_out(
                &staging,
                &files,
                &self.scratch,
                &mut moves,
            ),
        }?;
        moves.keep();
        Ok(Published { file, remarks })
    }

    fn staged_files(&self, progress: &impl Progress) -> Result<BTreeMap<String, Content>> {
        let (failed, staging, mut files) = (AppError::io(&self.to.path), self.staging(), BTreeMap::new());
        for found in walkdir::WalkDir::new(&staging) {
            stop_if_cancelled(progress)?;
            let path = found.map_err(|error| failed(error.into()))?.into_path();
            if let Some(file) = relative(&staging, &path).filter(|_| path.is_file()) {
                files.insert(file, Content::of(&path).map_err(&failed)?);
            }
        }
        Ok(files)
    }

    fn become_folder(&self, files: BTreeMap<String, Content>, moves: &mut Moves) -> Result<()> {
        let entry = |(file, content)| Entry { file, content, export: None, unverified: false };
        let manifest: Manifest = files.into_iter().map(entry).collect();
        fs::write(self.staging().join(MANIFEST), manifest.text()).map_err(AppError::io(&self.to.path))?;
        moves.discard(&self.to.path)?;
        moves.rename(&self.staging(), &self.to.path)
    }
}

/// Where a single-file export has its other document of this name, if that may be written.
fn companion(to: &Destination, name: &str) -> Result<PathBuf> {
    let path = to.path.with_added_extension(name);
    to.guard.protect(&path)?;
    if !is_taken(&path) || checksum_line::is_intact(&path) { Ok(path) } else { Err(AppError::InTheWay(path)) }
}

/// Exports that share a folder take turns. Windows can't lock a folder, so there all of a user's exports do.
fn wait_for_turn(folder: &Path) -> io::Result<File> {
    let file = match cfg!(windows) {
        true => File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(env::temp_dir().join("clipwright-exports.lock")),
        false => File::open(folder),
    }?;
    file.lock().map(|()| file)
}

fn stop_if_cancelled(progress: &impl Progress) -> Result<()> {
    if progress.is_cancelled() { Err(AppError::Cancelled) } else { Ok(()) }
}
