//! Finding a project's backups, whatever has become of its file, and making a project of one.

use std::{cmp::Reverse, path::Path};

use clipwright_store::{Inspected, Store, project_id_of};

use super::{
    Backup,
    series::{self, Identity, Relation},
};
use crate::{
    AppError, Profile, Result,
    fs::{self, Guard},
    project::watch::free_path_beside,
};

impl Profile {
    /// Of the project at this path: the file's own, newest first, and then any from before it was copied, moved to
    /// another disk or replaced.
    pub fn backups(&self, project: &Path) -> Vec<Backup> {
        let mut all = Vec::new();
        for (series, folder) in series::all(&self.backups_folder()) {
            for backup in series::backups_in(&folder) {
                let mut identity = series;
                identity.project = series.project.or_else(|| project_id_of(&backup.path, &[]));
                all.push((identity, backup));
            }
        }
        let likely: Vec<_> = all.iter().filter_map(|(series, _)| series.project).collect();
        let file = Identity::new(project_id_of(project, &likely), project, project.metadata().ok());
        let mut related: Vec<_> = all
            .into_iter()
            .filter_map(|(series, backup)| Some((file.relation_to(series)?, backup)))
            .collect();
        // What a copy has done since the two parted is not this file's past.
        let own = related.iter().filter(|(relation, _)| *relation <= Relation::Replaced);
        let parted = own.map(|(_, backup)| backup.time_ms).min().unwrap_or(i64::MAX);
        related.retain(|(relation, backup)| *relation != Relation::SameProject || backup.time_ms < parted);
        related.sort_by_key(|(relation, backup)| (*relation, Reverse(backup.time_ms)));
        related.into_iter().map(|(_, backup)| backup).collect()
    }

    /// Makes a new project beside this one from the backup of that time, or else from the first that is sound.
    /// The file itself is left as it is, since it may hold later work.
    pub fn restore(&self, project: &Path, time_ms: Option<i64>) -> Result<Backup> {
        let path = free_path_beside(project, "restored");
        let is_sound = |store: &Inspected| store.check().is_ok_and(|findings| findings.is_empty());
        for backup in self.backups(project) {
            if time_ms.is_none_or(|time| time == backup.time_ms)
                && let Some(store) = Store::inspect(&backup.path).ok().filter(is_sound)
            {
                fs::write_with(&path, &Guard::new(false), |scratch| Ok(store.save_copy(scratch, false)?))?;
                return Ok(Backup { path, ..backup });
            }
        }
        Err(AppError::NoBackup(project.to_owned()))
    }
}
