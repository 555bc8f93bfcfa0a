//! An open project: making, opening and copying one, and the way that every use case reads and writes it.

mod autosave;
mod backups;
mod demo;
mod history;
mod snapshot;
mod watch;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicI64},
};

use clipwright_media::Cache;
use clipwright_store::{Edit, Person, Store, StoreError};

pub(crate) use self::snapshot::Catalog;
pub use self::{
    autosave::Revision,
    backups::{Backup, PendingBackup},
    history::{LogEntry, Status, Stepped},
    watch::Replacement,
};
use crate::{
    AppError, Profile, Progress, Result,
    fs::{self, Guard},
    project::watch::Upkeep,
    quality::Findings,
    review::Ledger,
    user::Permission,
};

pub const EXTENSION: &str = "clipwright";

pub struct Project {
    pub(crate) store: Store,
    pub(crate) author: Person,
    pub(crate) profile: Profile,
    pub(crate) catalog: Catalog,
    pub(crate) findings: Findings,
    pub(crate) results: crate::evaluation::results::Cache,
    pub(crate) ledger: Ledger,
    pub(crate) upkeep: Upkeep,
    /// The revision at opening, or at the last backup since.
    pub(crate) backed_up: Arc<AtomicI64>,
}

/// What checking a project's file found.
pub struct FileCheck {
    /// What is wrong with it; nothing, if it is sound.
    pub findings: Vec<String>,
    /// A write was cut short, so the file is whole only together with the journal beside it.
    pub needs_journal: bool,
}

impl Project {
    /// `author` names someone other than the profile's own person.
    pub fn create(path: &Path, profile: &Profile, author: Option<&str>) -> Result<Self> {
        let author = profile.person(author)?;
        Ok(Self::around(Store::create(path)?, profile, author))
    }

    pub fn open(path: &Path, profile: &Profile, author: Option<&str>) -> Result<Self> {
        Ok(Self::around(Store::open(path)?, profile, profile.person(author)?))
    }

    /// There is one untitled project, so what was written about a video is there when it is opened again.
    pub fn untitled(profile: &Profile) -> Result<Self> {
        profile.make_folder()?;
        match Self::create(&profile.untitled_path(), profile, None) {
            Err(AppError::Store(StoreError::Exists(path))) => Self::open(&path, profile, None),
            made => made,
        }
    }

    /// Whether a file that was dropped or named on the command line is meant as a project.
    pub fn is_meant(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
            || clipwright_store::is_project(path)
    }

    fn around(store: Store, profile: &Profile, author: Person) -> Self {
        Self {
            backed_up: Arc::new(store.read().revision().unwrap_or_default().into()),
            catalog: Catalog::new(Permission::new(store.path(), profile)),
            store,
            author,
            profile: profile.clone(),
            findings: Findings::default(),
            results: Default::default(),
            ledger: Ledger::default(),
            upkeep: Upkeep::default(),
        }
    }

    pub(crate) fn forget_reads(&mut self) -> Result<()> {
        self.catalog = Catalog::new(Permission::new(self.path(), &self.profile));
        (self.findings, self.results, self.ledger) = Default::default();
        self.backed_up = Arc::new(self.store.read().revision()?.into());
        Ok(())
    }

    /// Work on many records then says how far it is, and can be cancelled.
    pub fn report_to(&mut self, progress: Arc<dyn Progress + Send>) {
        self.store.report_to(progress);
    }

    pub fn path(&self) -> &Path {
        self.store.path()
    }

    pub fn name(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_untitled(&self) -> bool {
        self.path() == self.profile.untitled_path()
    }

    pub fn media_cache(&self) -> Cache {
        self.profile.media_cache()
    }

    /// The person stays the same, so they can still undo their work.
    pub fn set_own_name(&mut self, name: &str) -> Result<()> {
        self.profile.set_name(name)?;
        self.author = self.profile.person(None)?;
        Ok(())
    }

    pub fn save_copy(&self, to: &Path, guard: &Guard) -> Result<()> {
        fs::write_with(to, guard, |scratch| Ok(self.store.save_copy(scratch, false)?))
    }

    /// A copy to give away: what the project holds now, with nothing that was deleted, undone or typed over.
    /// Work that is done in it still merges back.
    pub fn save_copy_without_history(&self, to: &Path, guard: &Guard) -> Result<()> {
        fs::write_with(to, guard, |scratch| Ok(self.store.save_present(scratch, &self.author)?))
    }

    /// Carries on in a copy at `to`. An untitled project has then moved there.
    pub fn save_as(&mut self, to: &Path) -> Result<()> {
        self.save_copy(to, &Guard::new(false))?;
        let left = (self.is_untitled() && self.path().exists()).then(|| self.path().to_owned());
        let journals = self.journals_folder();
        (self.store, self.upkeep) = (Store::open(to)?, Upkeep::default());
        self.catalog = Catalog::new(Permission::new(to, &self.profile));
        // Most projects have no unfinished job, and so no such folder.
        std::fs::rename(journals, self.journals_folder()).ok();
        self.profile.remember(self.store.path())?;
        left.map_or(Ok(()), |path| std::fs::remove_file(&path).map_err(AppError::io(&path)))
    }

    /// What is wrong with the file; nothing, if it is sound.
    pub fn check(&self) -> Result<Vec<String>> {
        Ok(self.store.check()?)
    }

    /// As [`Self::check`], without writing to the file or beside it. Being too damaged to open is a finding too.
    pub fn check_file(path: &Path, progress: Arc<dyn Progress + Send>) -> Result<FileCheck> {
        match Store::inspect(path) {
            Ok(mut file) => {
                file.report_to(progress);
                Ok(FileCheck { findings: file.check()?, needs_journal: file.needs_journal })
            }
            Err(StoreError::Opening { source, .. })
                if !source.is_busy() && !matches!(*source, StoreError::Io { .. }) =>
            {
                Ok(FileCheck { findings: vec![source.to_string()], needs_journal: false })
            }
            Err(error) => Err(error.into()),
        }
    }

    pub(crate) fn folder(&self) -> PathBuf {
        fs::folder_of(self.path())
    }

    pub(crate) fn catalog(&mut self) -> Result<&Catalog> {
        self.store.snapshot(|reader| self.catalog.refresh(reader))?;
        Ok(&self.catalog)
    }

    /// One undo step. `work` sees the catalog as it is at the start, and nobody else can write meanwhile.
    pub(crate) fn edit<T>(
        &mut self,
        label: &str,
        work: impl FnOnce(&Catalog, &mut Edit<'_>) -> Result<T>,
    ) -> Result<T> {
        self.store.transact(&self.author, label, |edit| {
            self.catalog.refresh(edit.read())?;
            work(&self.catalog, edit)
        })
    }
}
