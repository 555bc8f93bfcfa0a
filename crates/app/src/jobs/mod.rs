//! Long work: one kind of job, and one registry in which each is watched and cancelled by itself.
//!
//! A job is given the [`Project`](crate::Project) that it was started on, and can reach no other.

pub mod signals;
#[cfg(test)]
mod tests;

use std::sync::{
    Arc, Mutex, Weak,
    atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use serde::{Deserialize, Serialize};

use crate::{Progress, project::locked};

/// Chosen by whoever starts the job, who can then ask about it while they wait for its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct JobId(pub u32);

/// Whoever waits for work that can say more than how far it is.
pub trait Onlooker: Progress {
    /// What is being worked on.
    fn doing(&self, what: &str);

    /// Why nothing seems to happen; `None` once it does again.
    fn held_up(&self, why: Option<&str>);
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct JobProgress {
    pub done: usize,
    pub total: usize,
    pub doing: Option<String>,
    pub held_up: Option<String>,
}

/// Listed for as long as anyone holds it.
pub struct Job {
    id: JobId,
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
    doing: Mutex<Option<String>>,
    held_up: Mutex<Option<String>>,
}

#[derive(Clone, Default)]
pub struct Jobs(Arc<Mutex<Vec<Weak<Job>>>>);

impl Jobs {
    pub fn start(&self, id: JobId) -> Arc<Job> {
        let ([done, total], [doing, held_up]) = Default::default();
        let job = Arc::new(Job { id, done, total, is_cancelled: false.into(), doing, held_up });
        let mut jobs = locked(&self.0);
        jobs.retain(|job| job.strong_count() > 0);
        jobs.push(Arc::downgrade(&job));
        job
    }

    /// Absent before the job has started, and after it has ended.
    pub fn progress(&self, id: JobId) -> Option<JobProgress> {
        let job = self.running().into_iter().find(|job| job.id == id)?;
        let (doing, held_up) = (locked(&job.doing).clone(), locked(&job.held_up).clone());
        Some(JobProgress { done: job.done.load(Relaxed), total: job.total.load(Relaxed), doing, held_up })
    }

    pub fn cancel(&self, id: JobId) {
        self.running()
            .iter()
            .filter(|job| job.id == id)
            .for_each(|job| job.is_cancelled.store(true, Relaxed));
    }

    pub fn cancel_all(&self) {
        self.running().iter().for_each(|job| job.is_cancelled.store(true, Relaxed));
    }

    fn running(&self) -> Vec<Arc<Job>> {
        locked(&self.0).iter().filter_map(Weak::upgrade).collect()
    }
}

impl Progress for Job {
    fn report(&self, done: usize, total: usize) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

impl Onlooker for Job {
    fn doing(&self, what: &str) {
        *locked(&self.doing) = Some(what.to_owned());
    }

    fn held_up(&self, why: Option<&str>) {
        *locked(&self.held_up) = why.map(str::to_owned);
    }
}
