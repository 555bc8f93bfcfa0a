use crate::{AppError, Result};

/// How long work says where it is, and learns that it should stop.
pub trait Progress: Sync {
    fn report(&self, done: usize, total: usize);

    fn is_cancelled(&self) -> bool;

    fn step(&self, done: usize, total: usize) -> Result<()> {
        self.report(done, total);
        if self.is_cancelled() { Err(AppError::Cancelled) } else { Ok(()) }
    }
}

/// Nobody is watching.
impl Progress for () {
    fn report(&self, _: usize, _: usize) {}

    fn is_cancelled(&self) -> bool {
        false
    }
}
