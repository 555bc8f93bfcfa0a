//! A handle on an open project: making, opening, copying and checking one.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering::Relaxed},
};

use clipwright_core::{review::Packet, source::Source, text::fold};
use clipwright_media::Cache;
use clipwright_store::{Person, Store, StoreError};

use super::{
    context::Context,
    locked,
    writer::{Shared, Writer},
};
use crate::{
    AppError, Profile, Progress, Result,
    diagnostic::{About, Code, Diagnostic},
    fs::{self, Guard},
    review::ReviewError,
};

pub const EXTENSION: &str = "clipwright";

/// Changes are its methods, and queries are those of its [`Snapshot`](super::Snapshot). A clone is another handle on
/// the same open file, which is backed up and closed with the last of them.
#[derive(Clone)]
pub struct Project {
    pub(super) shared: Arc<Shared>,
    pub(super) progress: Arc<dyn Progress + Send>,
}

/// What checking a project's file found.
pub struct FileCheck {
    /// What is wrong with it; nothing, if it is sound.
    pub findings: Vec<String>,
    /// A write was cut short, so the file is whole only together with the journal beside it.
    pub needs_journal: bool,
}

impl Project {
    /// Of a project file that is not open, and is left untouched.
    pub(crate) fn sources_in(file: &Path) -> Result<Vec<Source>> {
        Ok(Store::inspect(file)?.read().all()?)
    }

    /// `author` names someone other than the profile's own person.
    pub fn create(path: &Path, profile: &Profile, author: Option<&str>) -> Result<Self> {
        let author = profile.person(author)?;
        Self::around(Store::create(path)?, profile, author)
    }

    /// A packet is opened as the person whom it is for, unless `author` names another.
    pub fn open(path: &Path, profile: &Profile, author: Option<&str>) -> Result<Self> {
        let store = Store::open(path)?;
        let author = match store.read().all::<Packet>()?.pop() {
            Some(Packet { person: id, name, .. }) if author.is_none_or(|own| fold(own) == fold(&name)) => {
                Person { id, name }
            }
            _ => profile.person(author)?,
        };
        Self::around(store, profile, author)
    }

    /// Whether it is a packet whose keys are to stay hidden. Quicker than a snapshot.
    pub fn is_for_rating(&self) -> Result<bool> {
        self.context().read_file(|file| Ok(file.all::<Packet>()?.iter().any(|packet| !packet.for_editing)))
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

    fn around(store: Store, profile: &Profile, author: Person) -> Result<Self> {
        let context = Context::new(&store, profile.clone(), author)?;
        Ok(Self { shared: Arc::new(Shared::new(Writer::new(store, context)?)), progress: Arc::new(()) })
    }

    /// For a window. Each write then publishes its snapshot at once, so that no reader has to wait for it, and the
    /// project notices when another program moves or replaces its file.
    pub fn keep_open(&self) {
        self.shared.is_kept_open.store(true, Relaxed);
    }

    /// A handle whose work on many records says how far it is, and can be cancelled.
    pub fn reporting_to(&self, progress: Arc<dyn Progress + Send>) -> Self {
        Self { shared: self.shared.clone(), progress }
    }

    pub(crate) fn context(&self) -> Arc<Context> {
        locked(&self.shared.published).context.clone()
    }

    pub fn path(&self) -> PathBuf {
        self.context().path.clone()
    }

    pub fn name(&self) -> String {
        self.context().name()
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.context().folder()
    }

    pub fn profile(&self) -> Profile {
        self.context().profile.clone()
    }

    pub(crate) fn author(&self) -> Person {
        self.context().author.clone()
    }

    pub fn media_cache(&self) -> Cache {
        self.context().profile.media_cache()
    }

    pub(crate) fn act_as(&self, author: Person) -> Result<()> {
        self.write(|writer| {
            Arc::make_mut(&mut writer.context).author = author;
            locked(&self.shared.published).context = writer.context.clone();
            Ok::<_, AppError>(())
        })
    }

    pub fn save_copy(&self, to: &Path, guard: &Guard) -> Result<()> {
        self.write(|writer| writer.save_copy(to, guard))
    }

    /// A copy to give away: what the project holds now, with nothing that was deleted, undone or typed over.
    /// Work that is done in it still merges back.
    pub fn save_copy_without_history(&self, to: &Path, guard: &Guard) -> Result<()> {
        if self.is_for_rating()? {
            return Err(ReviewError::OnlyForRating.into());
        }
        let imports = self.snapshot()?.records_of_imports();
        self.write(|Writer { store, context, .. }| {
            fs::write_with(to, guard, |scratch| Ok(store.save_present(scratch, &context.author, &imports)?))
        })
    }

    /// Carries on in a copy at `to`. An untitled project has then moved there.
    pub fn save_as(&self, to: &Path) -> Result<()> {
        let (before, journals) = (self.context(), self.journals_folder());
        self.write(|writer| {
            writer.save_copy(to, &Guard::new(false))?;
            writer.store = Store::open(to)?;
            if before.is_untitled() {
                // Older snapshots would keep its file open, and Windows would then refuse to remove it.
                before.read_from(&writer.store)?;
            }
            self.start_afresh(writer)
        })?;
        // Most projects have no unfinished job, and so no such folder.
        std::fs::rename(journals, self.journals_folder()).ok();
        before.profile.remember(&self.path())?;
        match before.is_untitled() && before.path.exists() {
            true => std::fs::remove_file(&before.path).map_err(AppError::io(&before.path)),
            false => Ok(()),
        }
    }

    /// What is wrong with the file; nothing, if it is sound.
    pub fn check(&self) -> Result<Vec<Diagnostic>> {
        let findings = self.write(|writer| writer.store.check())?;
        Ok(findings.into_iter().map(|finding| Code::DamagedProject.about(About::Project, finding)).collect())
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
}

impl Writer {
    pub(super) fn save_copy(&self, to: &Path, guard: &Guard) -> Result<()> {
        fs::write_with(to, guard, |scratch| Ok(self.store.save_copy(scratch, false)?))
    }
}
