//! Gives the window's first picture a head start. Running the program again for the decoders' host, and again for the
//! worker, would load the web view's libraries each time, which takes as long as their work. So the first of each
//! is a copy of the running process.

use std::{io, os::unix::process::CommandExt, process::Command};

use crate::{decode::hosted, worker};

/// Starts the host, and a worker if a file `is_coming`. Whichever fails is started later, in the usual way.
///
/// # Safety
/// The process must have one thread.
pub unsafe fn start_processes(is_coming: bool) {
    // SAFETY: as above.
    let copy = |work| unsafe { as_copy(work) };
    if is_coming && let Ok(worker) = copy(worker::wait_for_file) {
        worker::keep_waiting(worker);
    }
    copy(hosted::serve).map(hosted::share).ok();
}

/// # Safety
/// The process must have one thread when the command is spawned, since the copy goes on to allocate and lock.
unsafe fn as_copy(work: fn() -> !) -> io::Result<Command> {
    let mut command = worker::this_program()?;
    let run = move || {
        // As `exec` would. That also tells `spawn` that the process has started.
        // SAFETY: nothing that owns one of these descriptors runs again in this process.
        match unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) } {
            0 => work(),
            _ => Err(io::Error::last_os_error()),
        }
    };
    // SAFETY: the caller's promise.
    unsafe { command.pre_exec(run) };
    Ok(command)
}
