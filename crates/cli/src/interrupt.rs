//! What Ctrl+C does to a command: it cancels the work, which then rolls back and clears up after itself.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{
        Arc, Once, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use clipwright_app::{
    Progress,
    jobs::signals::{self, Signal},
};

/// For work that has never asked whether it is cancelled, such as a prompt. It has nothing to clear up.
const SHORT_GRACE: Duration = Duration::from_millis(500);
/// For work that asks, but may be stuck, as on a dead connection.
const LONG_GRACE: Duration = Duration::from_secs(8);

static RECEIVED: OnceLock<Signal> = OnceLock::new();
static HAS_ASKED: AtomicBool = AtomicBool::new(false);
static HAS_STOPPED_WORK: AtomicBool = AtomicBool::new(false);

/// Progress that shows nothing, and is cancelled by Ctrl+C.
pub struct Interrupt;

impl Progress for Interrupt {
    fn report(&self, _: usize, _: usize) {}

    fn is_cancelled(&self) -> bool {
        HAS_ASKED.store(true, Relaxed);
        RECEIVED.get().inspect(|_| HAS_STOPPED_WORK.store(true, Relaxed)).is_some()
    }
}

/// `project` will hold the path of the one that the command opens.
pub fn listen(project: Arc<OnceLock<PathBuf>>) {
    signals::on_termination(move |signal| {
        RECEIVED.get_or_init(|| signal);
        thread::sleep(SHORT_GRACE);
        signals::wait_for_writes();
        thread::sleep(if HAS_ASKED.load(Relaxed) { LONG_GRACE } else { SHORT_GRACE });
        end_if_interrupted(&project);
    });
}

/// A command that has reported on part of its work must not pass for one that finished.
pub fn end_if_cut_short() {
    if let Some(signal) = RECEIVED.get().filter(|_| HAS_STOPPED_WORK.load(Relaxed)) {
        signal.end_process()
    }
}

pub fn end_if_interrupted(project: &OnceLock<PathBuf>) {
    static SAID: Once = Once::new();
    let Some(signal) = RECEIVED.get() else { return };
    signals::stop_writing();
    SAID.call_once(|| {
        let outcome = match project.get().is_some_and(|path| signals::has_written_to(path)) {
            true => "The steps that were finished are saved; `clipwright log` lists them.",
            false => "Nothing was changed.",
        };
        // The terminal may be gone.
        writeln!(io::stderr(), "Cancelled. {outcome}").ok();
    });
    signal.end_process()
}
