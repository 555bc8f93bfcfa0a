//! The catalogue's models on this computer. A file is used only once it has passed its checksum.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{
    Hub, IsCancelled,
    catalogue::{self, File, Model, Origin},
    download::{Download, UNFINISHED, Wanted, part_of, sha256},
    error::{ModelError, Result, stop_if},
};

/// How far [`Shelf::add`] searches.
const DEEPEST: usize = 6;
const MOST_FILES: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Shelf {
    /// For the models that are not from Hugging Face, and for notes of which files have passed.
    pub folder: PathBuf,
    pub hub: Hub,
}

impl Shelf {
    pub fn folder_of(&self, model: &Model) -> PathBuf {
        match model.repository() {
            Some(repository) => self.hub.snapshot(repository, model.revision),
            None => self.folder.join(model.name),
        }
    }

    /// Whether all its files are there. Reads none of them.
    pub fn has(&self, model: &Model) -> bool {
        model.files.iter().all(|file| self.folder_of(model).join(file.name).is_file())
    }

    /// The model's folder; absent if it is not installed.
    pub fn find(&self, model: &'static Model) -> Result<Option<PathBuf>> {
        let folder = self.folder_of(model);
        if !self.has(model) {
            return Ok(None);
        }
        for file in model.files {
            if !self.passes(&folder.join(file.name), file)? {
                return Err(ModelError::Checksum { path: folder.join(file.name), model: model.title });
            }
        }
        Ok(Some(folder))
    }

    /// How much of a download that broke off is here.
    pub fn bytes_fetched(&self, model: &Model) -> u64 {
        let parts =
            model.files.iter().filter_map(|file| part_of(&self.folder_of(model), file.name).metadata().ok());
        parts.map(|about| about.len()).sum()
    }

    /// Throws away any damaged file, so that it is fetched again. Uses no network yet.
    pub fn plan(&self, model: &Model) -> Result<Download> {
        let (folder, mut files) = (self.folder_of(model), Vec::new());
        for file in model.files {
            let path = folder.join(file.name);
            if path.is_file() && self.passes(&path, file)? {
                continue;
            }
            self.hub.require_online(model.name)?;
            remove_with_target(&path, &self.hub.cache)?;
            let (address, bytes, sha256, member) = match model.origin {
                Origin::Hub(name) => {
                    (self.hub.address(name, model.revision, file.name), file.bytes, file.sha256, None)
                }
                Origin::Address(address) => (address.into(), file.bytes, file.sha256, None),
                Origin::Package { address, bytes, sha256, member } => {
                    (address.into(), bytes, sha256, Some(member))
                }
            };
            files.push(Wanted {
                name: file.name.into(),
                address,
                bytes,
                sha256: Some(sha256.into()),
                member,
            });
        }
        Ok(Download { model: model.name.into(), folder, files })
    }

    /// Installs the models in a file or below a folder, whatever their files are called. With a damaged one
    /// among them, it installs none.
    pub fn add(&self, path: &Path, cancelled: IsCancelled<'_>) -> Result<Vec<&'static Model>> {
        let (candidates, mut found) = (files_below(path)?, Vec::new());
        for &model in catalogue::ALL {
            let Some(weights) = among(&candidates, model.weights(), cancelled)? else {
                match candidates.iter().find(|candidate| seems_meant(candidate, model)) {
                    Some((path, _)) => {
                        return Err(ModelError::Checksum { path: path.clone(), model: model.title });
                    }
                    None => continue,
                }
            };
            let mut files = Vec::new();
            for file in &model.files[..model.files.len() - 1] {
                // A model's small files may have been chosen by choosing its weights.
                let beside = weights.with_file_name(file.name);
                files.push(match among(&candidates, file, cancelled)? {
                    Some(path) => path,
                    None if sha256(&beside, cancelled)? == file.sha256 => beside,
                    None => return Err(ModelError::Checksum { path: beside, model: model.title }),
                });
            }
            files.push(weights);
            found.push((model, files));
        }
        if found.is_empty() {
            return Err(ModelError::NoModelThere(path.to_owned()));
        }
        for (model, files) in &found {
            let folder = self.folder_of(model);
            for (file, from) in model.files.iter().zip(files) {
                stop_if(cancelled)?;
                let (part, to) = (part_of(&folder, file.name), folder.join(file.name));
                let copy = || {
                    fs::create_dir_all(folder.join(UNFINISHED))?;
                    fs::create_dir_all(to.parent().unwrap_or(&folder))?;
                    // Not `fs::copy`, which would make the copy of a read-only file read-only.
                    io::copy(&mut fs::File::open(from)?, &mut fs::File::create(&part)?)?;
                    fs::rename(&part, &to)
                };
                copy().map_err(ModelError::io(&to))?;
            }
        }
        Ok(found.into_iter().map(|(model, _)| model).collect())
    }

    /// With what there is of a download. Says whether anything was there.
    pub fn remove(&self, model: &Model) -> Result<bool> {
        let (folder, mut was_there) = (self.folder_of(model), false);
        for file in model.files {
            was_there |= remove_with_target(&folder.join(file.name), &self.hub.cache)?;
            was_there |= remove_with_target(&part_of(&folder, file.name), &self.hub.cache)?;
        }
        Ok(was_there)
    }

    /// A gigabyte takes seconds to hash, so a file that has passed is not read again until it changes.
    fn passes(&self, path: &Path, file: &File) -> Result<bool> {
        let about = path.metadata().map_err(ModelError::io(path))?;
        let state = format!("{} {:?} {}", about.len(), about.modified().ok(), path.display());
        let note = self.folder.join("passed").join(file.sha256);
        if fs::read_to_string(&note).is_ok_and(|noted| noted == state) {
            return Ok(true);
        }
        let passes = about.len() == file.bytes && sha256(path, &|| false)? == file.sha256;
        if passes {
            // A note that can't be written costs only time.
            fs::create_dir_all(self.folder.join("passed")).and_then(|()| fs::write(note, state)).ok();
        }
        Ok(passes)
    }
}

/// Each with its size.
fn files_below(path: &Path) -> Result<Vec<(PathBuf, u64)>> {
    path.metadata().map_err(ModelError::io(path))?;
    let entries = walkdir::WalkDir::new(path).max_depth(DEEPEST).into_iter().flatten();
    let paths: Vec<_> = entries.take(MOST_FILES + 1).map(walkdir::DirEntry::into_path).collect();
    if paths.len() > MOST_FILES {
        return Err(ModelError::TooManyFiles(path.to_owned()));
    }
    let sized =
        |path: PathBuf| path.metadata().ok().filter(fs::Metadata::is_file).map(|about| (path, about.len()));
    Ok(paths.into_iter().filter_map(sized).collect())
}

fn among(candidates: &[(PathBuf, u64)], file: &File, cancelled: IsCancelled<'_>) -> Result<Option<PathBuf>> {
    for (path, _) in candidates.iter().filter(|(_, bytes)| *bytes == file.bytes) {
        if sha256(path, cancelled)? == file.sha256 {
            return Ok(Some(path.clone()));
        }
    }
    Ok(None)
}

/// Many models on Hugging Face call their weights the same, so for those the name alone says nothing.
fn seems_meant((path, bytes): &(PathBuf, u64), model: &Model) -> bool {
    let (weights, folder) = (model.weights(), path.parent().and_then(Path::file_name));
    path.ends_with(weights.name)
        && (model.repository().is_none()
            || *bytes == weights.bytes
            || folder.is_some_and(|folder| folder == model.name || folder == model.revision))
}

/// In Hugging Face's cache, a file may be a link to the one that takes the room.
fn remove_with_target(path: &Path, cache: &Path) -> Result<bool> {
    if path.symlink_metadata().is_err() {
        return Ok(false);
    }
    let is_cached = |target: &PathBuf| cache.canonicalize().is_ok_and(|cache| target.starts_with(cache));
    let target = path.canonicalize().ok().filter(|target| path.is_symlink() && is_cached(target));
    target
        .as_deref()
        .into_iter()
        .chain([path])
        .try_for_each(fs::remove_file)
        .map_err(ModelError::io(path))?;
    Ok(true)
}
