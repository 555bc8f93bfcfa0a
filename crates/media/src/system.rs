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

/// Decoders start their own threads from this one, and on Linux those inherit its priority.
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
pub fn lower_this_thread(by: i32) {
    // SAFETY: a system call without pointers. On Linux it affects the calling thread alone.
    unsafe { libc::nice(by) };
}

/// Of the calling thread.
#[cfg(target_os = "linux")]
pub fn niceness() -> i32 {
    // SAFETY: a system call without pointers.
    unsafe { libc::getpriority(libc::PRIO_PROCESS, 0) }
}

#[cfg(windows)]
fn lower_this_thread(by: i32) {
    use windows_sys::Win32::System::Threading::*;
    let priority = match by {
        0 => THREAD_PRIORITY_NORMAL,
        1..10 => THREAD_PRIORITY_BELOW_NORMAL,
        _ => THREAD_PRIORITY_LOWEST,
    };
    // SAFETY: the handle stands for the calling thread, and needs no closing.
    unsafe { SetThreadPriority(GetCurrentThread(), priority) };
}

#[cfg(target_os = "macos")]
fn lower_this_thread(by: i32) {
    use libc::qos_class_t::{QOS_CLASS_USER_INITIATED, QOS_CLASS_UTILITY};
    let class = if by < Priority::Idle as i32 { QOS_CLASS_USER_INITIATED } else { QOS_CLASS_UTILITY };
    // SAFETY: takes no pointers.
    unsafe { libc::pthread_set_qos_class_self_np(class, 0) };
}

/// glibc gives each thread an arena of its own, where a freed frame is of no use to the other threads. So
/// there are few arenas, and frames are kept out of them, which gives each back to the system when it is freed.
/// Call this before threads start.
pub fn share_memory_between_threads() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: takes no pointers, and glibc locks what it changes.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 2);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 100_000);
    }
}

/// For the decoders' host, which would otherwise spend a sixth of a seek on fetching them from the system again.
#[cfg(target_os = "linux")]
pub fn keep_freed_pictures() {
    share_memory_between_threads();
    #[cfg(target_env = "gnu")]
    // SAFETY: as above.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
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
