//! Rolling copies of each project, kept in the user's data folder against the day that its file is damaged.

mod restore;
mod series;
mod thinning;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc, PoisonError,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
    time::Duration,
};

use clipwright_store::{UnverifiedBackup, now_ms};
use jiff::tz::TimeZone;
use serde::Serialize;

use self::series::{Identity, Relation};
use super::writer::Writer;
use crate::{AppError, EXTENSION, Profile, Project, Result, fs::name_of};

/// A file this large takes long to copy, so a run of commands does not copy it after each.
const LARGE_BYTES: u64 = 100_000_000;
const FRESH_FOR_MS: i64 = 5 * 60 * 1000;
/// A scratch file this old is what a killed process left.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Debug, Serialize, specta::Type)]
pub struct Backup {
    pub path: PathBuf,
    pub time_ms: i64,
}

impl Backup {
    fn is_fresh(&self, now_ms: i64) -> bool {
        (0..FRESH_FOR_MS).contains(&(now_ms - self.time_ms))
    }
}

/// A copy that has yet to be verified, which is the slow part and needs no project.
pub struct PendingBackup {
    copy: UnverifiedBackup,
    series: PathBuf,
    time_ms: i64,
    revision: i64,
    backed_up: Arc<AtomicI64>,
    profile: Profile,
    project: PathBuf,
}

impl Project {
    /// Absent unless the project has changed since it was opened or last backed up. A failure here or in
    /// [`PendingBackup::finish`] costs no work, so it is left for [`Profile::take_backup_failure`].
    pub fn start_backup(&self) -> Option<PendingBackup> {
        self.writer().start_backup()
    }

    /// As [`Self::start_backup`], also for work from before this opening that no backup holds. A backup that failed
    /// as the window closed is so made up for, or fails where someone can be told.
    pub fn start_overdue_backup(&self) -> Option<PendingBackup> {
        self.writer().start_overdue_backup()
    }

    /// For one edit that only takes in files which are still there. Alone it does not call for another copy of the
    /// whole project while the last is fresh, so a series of such commands does not grow slower.
    pub(crate) fn sparing_a_backup<T>(&self, edit: impl FnOnce() -> Result<T>) -> Result<T> {
        let done = edit()?;
        let writer = self.writer();
        let newest =
            writer.own_series().ok().and_then(|series| series::backups_in(&series).into_iter().next());
        let revision = writer.store.read().revision().ok();
        if let Some(revision) = revision.filter(|_| newest.is_some_and(|backup| backup.is_fresh(now_ms()))) {
            writer.backed_up.compare_exchange(revision - 1, revision, Relaxed, Relaxed).ok();
        }
        Ok(done)
    }
}

impl Writer {
    fn start_backup(&self) -> Option<PendingBackup> {
        self.copy_if_due()
            .inspect_err(|error| self.context.profile.note_backup_failure(self.store.path(), error))
            .ok()?
    }

    fn start_overdue_backup(&self) -> Option<PendingBackup> {
        let last_change = self.store.read().history(1).ok()?.pop()?;
        let newest = series::backups_in(&self.own_series().ok()?).into_iter().next();
        if newest.is_none_or(|backup| backup.time_ms < last_change.time_ms) {
            self.backed_up.store(0, Relaxed);
        }
        self.start_backup()
    }

    fn copy_if_due(&self) -> Result<Option<PendingBackup>> {
        let (series, revision, time_ms) = (self.own_series(), self.store.read().revision()?, now_ms());
        if revision == self.backed_up.load(Relaxed) {
            return Ok(None);
        }
        let series = series?;
        let is_large_and_fresh = |backup: &Backup| {
            backup.is_fresh(time_ms) && backup.path.metadata().is_ok_and(|file| file.len() > LARGE_BYTES)
        };
        if self.trouble().is_none() && series::backups_in(&series).first().is_some_and(is_large_and_fresh) {
            return Ok(None);
        }
        fs::create_dir_all(&series).map_err(|source| AppError::Io { path: series.clone(), source })?;
        Ok(Some(PendingBackup {
            copy: self.store.back_up(&series.join(format!("{time_ms}.{EXTENSION}")))?,
            series,
            time_ms,
            revision,
            backed_up: self.backed_up.clone(),
            profile: self.context.profile.clone(),
            project: self.store.path().to_owned(),
        }))
    }

    /// Renames the series to follow a file that was moved or replaced. The folder may not exist yet.
    fn own_series(&self) -> Result<PathBuf> {
        let file =
            Identity::new(self.store.read().project_id()?, self.store.path(), Some(self.store.metadata()?));
        let backups = self.context.profile.backups_folder();
        let folder = backups.join(file.folder_name());
        if file.project.is_some() && !folder.exists() {
            let of_project =
                series::all(&backups).into_iter().filter(|(series, _)| series.project == file.project);
            let closest =
                of_project.filter_map(|(series, folder)| Some((file.relation_to(series)?, folder))).min();
            if let Some((Relation::SameFile | Relation::Replaced, earlier)) = closest {
                fs::rename(&earlier, &folder).map_err(AppError::io(&earlier))?;
            }
        }
        Ok(folder)
    }
}

impl PendingBackup {
    /// Older backups go only once this one has proved sound.
    pub fn finish(self) {
        match self.copy.verify_and_keep() {
            Ok(()) => {
                self.backed_up.store(self.revision, Relaxed);
                thin(&self.series, self.time_ms);
            }
            Err(error) => self.profile.note_backup_failure(&self.project, &error.into()),
        }
    }
}

/// What cannot be removed now is tried again next time.
fn thin(series: &Path, now_ms: i64) {
    // Those from a clock that ran ahead must not take the places of the newest.
    let mut backups = series::backups_in(series);
    backups.retain(|backup| backup.time_ms <= now_ms);
    let times: Vec<_> = backups.iter().map(|backup| backup.time_ms).collect();
    let kept = thinning::times_to_keep(&times, &TimeZone::system());
    let spare =
        backups.into_iter().filter(|backup| !kept.contains(&backup.time_ms)).map(|backup| backup.path);
    let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    let abandoned = series::entries(series).filter(|path| {
        path.extension().is_some_and(|own| own == "part") && age(path) > Some(ABANDONED_AFTER)
    });
    spare.chain(abandoned).for_each(|path| drop(fs::remove_file(path)));
}

impl Profile {
    /// Why the last backup failed. Given once.
    pub fn take_backup_failure(&self) -> Option<String> {
        self.backup_failure.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn note_backup_failure(&self, project: &Path, error: &AppError) {
        let name = name_of(project);
        let message = match error {
            AppError::Cancelled => return,
            _ if error.is_damage_to(project) => {
                format!("No backup of {name} was made, and the earlier ones are kept. {error}")
            }
            // SQLite's errors are worded for the project's own file.
            AppError::Store(clipwright_store::StoreError::Sqlite(cause)) => format!(
                "Your work is saved, but no backup of {name} was made in {} ({cause}). Check the free space there.",
                self.backups_folder().display()
            ),
            _ => format!("Your work is saved, but no backup of {name} was made. {error}"),
        };
        *self.backup_failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(message);
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some(backup) = self.start_backup() {
            backup.finish();
        }
    }
}
