//! How long work says where it is, and learns that it should stop.

#[derive(Debug)]
pub struct Cancelled;

pub trait Progress: Sync {
    fn report(&self, done: usize, total: usize);

    fn is_cancelled(&self) -> bool;

    fn step(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        self.report(done, total);
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

/// Nobody is watching.
impl Progress for () {
    fn report(&self, _: usize, _: usize) {}

    fn is_cancelled(&self) -> bool {
        false
    }
}
