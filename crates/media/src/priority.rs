//! Keeps background work out of the way of the picture that someone is waiting for.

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

/// glibc keeps freed frames in each thread's own arena, so without this every clip would add to the last.
pub fn return_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: takes no pointers, and may be called from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}
