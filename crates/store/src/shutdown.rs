//! Ending the process between writes. One that ends inside a write leaves a journal beside the file, and the
//! file alone is then incomplete.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use crate::{Result, StoreError};

struct Writes {
    under_way: usize,
    is_stopped: bool,
    committed_to: BTreeSet<PathBuf>,
}

static WRITES: Mutex<Writes> =
    Mutex::new(Writes { under_way: 0, is_stopped: false, committed_to: BTreeSet::new() });
static ENDED: Condvar = Condvar::new();

fn writes() -> MutexGuard<'static, Writes> {
    WRITES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Held for as long as a write is under way.
pub(crate) struct WriteGuard(());

impl WriteGuard {
    pub fn take() -> Result<Self> {
        let mut writes = writes();
        if writes.is_stopped {
            return Err(StoreError::Cancelled);
        }
        writes.under_way += 1;
        Ok(Self(()))
    }

    pub fn committed(self, file: &Path) {
        writes().committed_to.insert(file.to_owned());
    }
}

impl Drop for WriteGuard {
    fn drop(&mut self) {
        writes().under_way -= 1;
        ENDED.notify_all();
    }
}

/// Returns when every write that this process has begun is committed or rolled back.
pub fn wait_for_writes() {
    drop(ENDED.wait_while(writes(), |writes| writes.under_way > 0));
}

/// As [`wait_for_writes`], and all later writes are cancelled.
pub fn stop_writing() {
    writes().is_stopped = true;
    wait_for_writes();
}

/// Whether this process has committed an operation to the project at this path.
pub fn has_written_to(project: &Path) -> bool {
    std::path::absolute(project).is_ok_and(|path| writes().committed_to.contains(&path))
}
