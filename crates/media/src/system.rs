//! What the system is asked for: that background work keeps out of the way, and that memory is given back.

use std::{
    io,
    path::Path,
    thread::{self, JoinHandle},
};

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

#[cfg(not(target_os = "linux"))]
fn lower_this_thread(_by: i32) {}

/// On the disk that holds this folder.
#[cfg(target_os = "linux")]
pub fn free_bytes(folder: &Path) -> io::Result<u64> {
    let (folder, mut disk) = (std::fs::File::open(folder)?, std::mem::MaybeUninit::uninit());
    // SAFETY: the descriptor is open, and a call that succeeds has filled in `disk`.
    let disk = unsafe {
        match libc::fstatvfs64(std::os::fd::AsRawFd::as_raw_fd(&folder), disk.as_mut_ptr()) {
            0 => disk.assume_init(),
            _ => return Err(io::Error::last_os_error()),
        }
    };
    Ok((u128::from(disk.f_bavail) * u128::from(disk.f_frsize)) as u64)
}

#[cfg(not(target_os = "linux"))]
pub fn free_bytes(_folder: &Path) -> io::Result<u64> {
    Ok(u64::MAX)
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

/// glibc keeps freed frames for later, so without this every clip would add to the last.
pub fn return_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: takes no pointers, and may be called from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}
