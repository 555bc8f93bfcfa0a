//! The helper process's own side.

use std::{
    any::Any,
    env, io,
    path::{Path, PathBuf},
    process, thread,
};

use super::{ARGUMENT, IN_BACKGROUND, OUT_OF_MEMORY, POLL, Request, messages, send};
use crate::error::Result;

const MOST_BYTES: usize = 2_000_000_000;

/// The models that the helper has loaded so far.
#[derive(Default)]
pub struct Loaded(Vec<(PathBuf, Box<dyn Any>)>);

impl Loaded {
    pub fn get<T: Any>(&mut self, folder: &Path, load: impl FnOnce(&Path) -> Result<T>) -> Result<&mut T> {
        let model = match self.take(folder) {
            Some(model) => model,
            None => Box::new(load(folder)?),
        };
        let (_, model) = self.0.push_mut((folder.to_owned(), model));
        Ok(model.downcast_mut().expect("it was put there just now"))
    }

    pub fn take<T: Any>(&mut self, folder: &Path) -> Option<Box<T>> {
        let place = self.0.iter().position(|(known, model)| known == folder && model.is::<T>())?;
        self.0.swap_remove(place).1.downcast().ok()
    }
}

/// Among the first lines of `main`. In a helper it answers tasks until the program has gone, and exits.
pub fn run_if_asked() {
    if env::args_os().nth(1).is_none_or(|first| first != ARGUMENT) {
        return;
    }
    if env::args_os().nth(2).is_some_and(|second| second == IN_BACKGROUND) {
        #[cfg(unix)]
        // SAFETY: a system call without pointers. Threads that start later inherit the priority.
        unsafe {
            libc::nice(10);
        }
    }
    // A limit set by the system would count what allocators only reserve.
    thread::spawn(|| {
        while memory_stats::memory_stats().is_none_or(|memory| memory.physical_mem < MOST_BYTES) {
            thread::sleep(POLL);
        }
        process::exit(OUT_OF_MEMORY)
    });
    // On a thread of the pool, since handing it each small step from outside costs more than the step.
    process::exit(rayon::scope(|_| serve()).is_err().into());
}

fn serve() -> io::Result<()> {
    let mut loaded = Loaded::default();
    messages(io::stdin()).into_iter().try_for_each(|(request, mut samples)| {
        // A file of floats can hold anything.
        samples.iter_mut().filter(|sample| !sample.is_finite()).for_each(|sample| *sample = 0.0);
        let answer = serde_json::from_slice::<Request>(&request)?.answer(&mut samples, &mut loaded)?;
        send(&mut io::stdout().lock(), &answer, &samples)
    })
}
