//! What the assistant is busy with, for the page to watch and cancel.

use std::sync::{Arc, Mutex};

use clipwright_app::{Progress, assistant::Onlooker};
use serde::Serialize;

use crate::session::{Task, locked};

/// The job in hand, and the short errand that someone is waiting for in a dialog.
#[derive(Default)]
pub struct Assistant {
    pub job: Slot,
    pub errand: Slot,
}

impl Assistant {
    pub fn cancel(&self) {
        self.job.cancel();
        self.errand.cancel();
    }
}

#[derive(Default)]
pub struct Slot(Mutex<Arc<Watched>>);

impl Slot {
    /// Each piece of work has its own flag, so that starting one cannot revive one that was cancelled.
    pub fn begin(&self, title: &str) -> Arc<Watched> {
        let next = Arc::new(Watched { title: title.to_owned(), ..Watched::default() });
        std::mem::replace(&mut *locked(&self.0), next.clone()).task.cancel();
        next
    }

    pub fn cancel(&self) {
        locked(&self.0).task.cancel();
    }

    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&locked(&self.0)) > 1
    }

    pub fn activity(&self) -> Activity {
        let work = locked(&self.0);
        let (done, total) = work.task.progress();
        Activity {
            title: work.title.clone(),
            done,
            total,
            doing: locked(&work.doing).clone(),
            held_up: locked(&work.held_up).clone(),
        }
    }
}

#[derive(Default)]
pub struct Watched {
    title: String,
    task: Task,
    doing: Mutex<String>,
    held_up: Mutex<Option<String>>,
}

impl Progress for Watched {
    fn report(&self, done: usize, total: usize) {
        self.task.report(done, total);
    }

    fn is_cancelled(&self) -> bool {
        self.task.is_cancelled()
    }
}

impl Onlooker for Watched {
    fn doing(&self, what: &str) {
        *locked(&self.doing) = what.to_owned();
    }

    fn held_up(&self, why: Option<&str>) {
        *locked(&self.held_up) = why.map(str::to_owned);
    }
}

#[derive(Serialize, specta::Type)]
pub struct Activity {
    title: String,
    done: usize,
    total: usize,
    doing: String,
    held_up: Option<String>,
}
