//! An open project: its one writer, the snapshots that it publishes, its history, and the care of its file.
//!
//! Nothing else names the store. Features write through [`Project::edit`], and read a [`Snapshot`].

mod autosave;
mod backups;
mod changes;
mod context;
mod copies;
mod demo;
mod grouped;
mod history;
mod item_index;
mod open;
mod snapshot;
#[cfg(test)]
mod tests;
mod watch;
#[cfg(test)]
pub(crate) mod workshop;
mod writer;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use clipwright_store::{
    Arrival, Conflict, Edit, Effect, HANDED_OUT_TO_RATE, Kind, Merged, Part, Person, Reader, Record, Side,
    StoreError, now_ms, scratch_beside,
};
pub use clipwright_store::{has_written_to, stop_writing, wait_for_writes};

pub use self::{
    autosave::Revision,
    backups::{Backup, PendingBackup},
    demo::Sample,
    history::{LogEntry, Status, Stepped},
    item_index::ItemIndex,
    open::{EXTENSION, FileCheck, Project},
    snapshot::Snapshot,
    watch::Replacement,
};
pub(crate) use self::{changes::Changes, copies::Extract, grouped::Grouped, snapshot::Stale};

/// A panic rolls its transaction back, so what a lock guards is sound afterwards.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
