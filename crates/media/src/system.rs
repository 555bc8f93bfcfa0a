//! What the system is asked for: that background work keeps out of the way, and that memory is given back.

use std::thread::{self, JoinHandle};

#[derive(Clone, Copy)]
pub enum Priority {
    /// Someone is waiting.
    Now = 0,
    /// Someone will be waiting in a second or two.
    Soon = 6,
    Idle = 19,
}

/// Decoders start their own threads from this one, and those inherit its priority.
pub fn spawn<T: Send + 'static>(
    name: &str,
    priority: Priority,
    work: impl FnOnce() -> T + Send + 'static,
) -> JoinHandle<T> {
    let run = move || {
        lower_this_thread(priority as i32);
        work()
    };
    thread::Builder::new().name(name.to_owned()).spawn(run).expect("the system can start a thread")
}

#[cfg(target_os = "linux")]
fn lower_this_thread(by: i32) {
    // SAFETY: a system call without pointers. On Linux it affects the calling thread alone.
    unsafe { libc::nice(by) };
}

#[cfg(not(target_os = "linux"))]
fn lower_this_thread(_by: i32) {}

/// glibc gives each thread an arena of its own, where a freed frame is of no use to the other threads.
/// Call this before threads start.
pub fn share_memory_between_threads() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: takes no pointers, and glibc locks what it changes.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 2);
    }
}

/// glibc keeps freed frames for later, so without this every clip would add to the last.
pub fn return_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: takes no pointers, and may be called from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}
