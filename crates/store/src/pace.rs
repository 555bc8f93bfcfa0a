//! Work over many records says how far it is, and stops when it is cancelled.

use std::{ops::Range, sync::Arc};

use clipwright_core::progress::Progress;

use crate::{Edit, Result, Store, StoreError};

#[derive(Clone)]
pub(crate) struct Pace(Arc<dyn Progress + Send>);

impl Default for Pace {
    fn default() -> Self {
        Self(Arc::new(()))
    }
}

impl Pace {
    pub fn stop_if_cancelled(&self) -> Result<()> {
        if self.0.is_cancelled() { Err(StoreError::Cancelled) } else { Ok(()) }
    }

    /// Gives `things` one by one, or an error once cancelled. `percent` is their part of the whole job.
    pub fn pass<I: IntoIterator<IntoIter: ExactSizeIterator>>(
        &self,
        percent: Range<usize>,
        things: I,
    ) -> impl Iterator<Item = Result<I::Item>> + use<I> {
        let (progress, things) = (self.0.clone(), things.into_iter());
        let total = things.len();
        things.enumerate().map(move |(done, thing)| {
            let stepped = progress.step(percent.start + percent.len() * done / total, 100);
            stepped.map(|()| thing).map_err(|_| StoreError::Cancelled)
        })
    }
}

impl Store {
    /// Later undos, merges, checks, copies and [paced](Edit::paced) edits tell it how far they are.
    pub fn report_to(&mut self, progress: Arc<dyn Progress + Send>) {
        self.pace = Pace(progress);
    }
}

impl Edit<'_> {
    /// For an edit of many `things`: gives them one by one, or an error once cancelled.
    pub fn paced<I: IntoIterator<IntoIter: ExactSizeIterator>>(
        &self,
        things: I,
    ) -> impl Iterator<Item = Result<I::Item>> + use<I> {
        self.pace.pass(0..100, things)
    }
}
