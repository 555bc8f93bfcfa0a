//! Which media may leave this computer. A stranger's benchmark or project can name any file as its media, so one
//! outside the project's folder needs the person's own yes. That is kept with the person, where no project file
//! can forge it.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use clipwright_core::{
    id::{RawId, SourceId},
    source::Source,
};

use crate::{AppError, Project, Result, fs::folder_of, library::locate, project::Snapshot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    Here(PathBuf),
    /// In this folder, which the person has not allowed.
    Outside(PathBuf),
    Missing,
}

pub struct Permission {
    project: PathBuf,
    /// A digest a line: of a source with its file, or of a project with a folder.
    list: PathBuf,
}

/// Reads the list at most once.
pub struct Gate {
    permission: Permission,
    project_folder: PathBuf,
    /// With links followed, as every path that is compared here is.
    real_folder: Option<PathBuf>,
    allowed: OnceLock<HashSet<RawId>>,
}

impl Permission {
    pub fn gate(self) -> Gate {
        let project_folder = folder_of(&self.project);
        Gate {
            real_folder: project_folder.canonicalize().ok(),
            project_folder,
            allowed: OnceLock::new(),
            permission: self,
        }
    }

    /// For files that the person chose. The yes follows a source into a renamed or copied project.
    pub fn allow_files(&self, files: &[(SourceId, PathBuf)]) -> Result<()> {
        self.add(files.iter().filter_map(|(source, file)| Some(of_file(*source, &file.canonicalize().ok()?))))
    }

    /// Those of the files that are in or below one of the folders. Says how many there are.
    pub fn allow_within(&self, folders: &[&Path], files: &[(SourceId, PathBuf)]) -> Result<usize> {
        let folders: Vec<_> = folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        let within = files.iter().filter_map(|(source, file)| {
            let file = file.canonicalize().ok()?;
            folders.iter().any(|folder| file.starts_with(folder)).then(|| of_file(*source, &file))
        });
        let within: Vec<_> = within.collect();
        self.add(within.iter().copied()).map(|()| within.len())
    }

    fn of_folder(&self, folder: &Path) -> RawId {
        RawId::derive(&[self.project.as_os_str().as_encoded_bytes(), folder.as_os_str().as_encoded_bytes()])
    }

    /// A list that cannot be read allows nothing.
    fn read(&self) -> HashSet<RawId> {
        fs::read_to_string(&self.list)
            .unwrap_or_default()
            .lines()
            .filter_map(|line| line.parse().ok())
            .collect()
    }

    fn add(&self, digests: impl Iterator<Item = RawId>) -> Result<()> {
        let mut known = self.read();
        // Each starts its own line, so that one which a crash tore costs no other.
        let lines: String =
            digests.filter(|digest| known.insert(*digest)).map(|digest| format!("\n{digest}")).collect();
        if lines.is_empty() {
            return Ok(());
        }
        let appended = File::options().append(true).create(true).open(&self.list);
        appended.and_then(|mut list| list.write_all(lines.as_bytes())).map_err(AppError::io(&self.list))
    }
}

fn of_file(source: SourceId, file: &Path) -> RawId {
    RawId::derive(&[&source.0.0, file.as_os_str().as_encoded_bytes()])
}

impl Gate {
    pub fn whereabouts(&self, source: &Source) -> Whereabouts {
        let Some(file) = locate::find(&self.project_folder, source) else { return Whereabouts::Missing };
        // On some of Windows' drives nobody can tell where a path leads.
        let Ok(real) = file.canonicalize() else { return Whereabouts::Outside(folder_of(&file)) };
        let is_allowed = || {
            let allowed = self.allowed.get_or_init(|| self.permission.read());
            allowed.contains(&of_file(source.id, &real))
                || real.ancestors().any(|folder| allowed.contains(&self.permission.of_folder(folder)))
        };
        match self.real_folder.as_ref().is_some_and(|folder| real.starts_with(folder)) || is_allowed() {
            true => Whereabouts::Here(file),
            false => Whereabouts::Outside(folder_of(dunce::simplified(&real))),
        }
    }

    /// The source's file, for anything that takes it off this computer.
    pub fn shareable(&self, source: &Source) -> Result<PathBuf> {
        match self.whereabouts(source) {
            Whereabouts::Here(file) => Ok(file),
            Whereabouts::Outside(folder) => Err(AppError::MediaOutside { name: source.name.clone(), folder }),
            Whereabouts::Missing => Err(AppError::MediaMissing(source.location.absolute.clone().into())),
        }
    }
}

impl Snapshot {
    pub(crate) fn permission(&self) -> Permission {
        Permission { project: self.path().to_owned(), list: self.profile().allowed_media_path() }
    }

    /// The folders that wait for a yes, each with how many sources are in it.
    pub fn outside_folders(&self) -> Vec<(PathBuf, usize)> {
        let mut folders = std::collections::BTreeMap::new();
        let gate = self.permission().gate();
        for source in self.sources() {
            if let Whereabouts::Outside(folder) = gate.whereabouts(source) {
                *folders.entry(folder).or_default() += 1;
            }
        }
        folders.into_iter().collect()
    }

    pub(crate) fn shareable_media(&self, source: SourceId) -> Result<PathBuf> {
        self.permission().gate().shareable(self.source(source)?)
    }
}

impl Project {
    /// The person's yes to this project's media in or below a folder, now and later. Says how many sources are there.
    pub fn allow_folder(&self, folder: &Path) -> Result<usize> {
        let real = folder.canonicalize().map_err(AppError::io(folder))?;
        if !real.is_dir() {
            return Err(AppError::NotAFolder(folder.to_owned()));
        }
        let (project_folder, snapshot) = (self.folder(), self.snapshot()?);
        let found =
            snapshot.sources().filter_map(|source| Some((source.id, locate::find(&project_folder, source)?)));
        let permission = snapshot.permission();
        permission.add([permission.of_folder(&real)].into_iter())?;
        let sources = permission.allow_within(&[&real], &found.collect::<Vec<_>>())?;
        snapshot.table.forget_states();
        Ok(sources)
    }
}
