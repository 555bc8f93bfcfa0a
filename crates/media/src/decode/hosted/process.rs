//! Starts and ends hosts.

use std::{
    fs::File,
    io,
    os::{
        fd::{AsRawFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    process::{Child, Command, Stdio},
    sync::Arc,
};

use parking_lot::Mutex;
use sendfd::SendWithFd;

use crate::{error::Result, system, worker};

pub const ARGUMENT: &str = "--host-decoders";

/// A process for each decoder would cost each its own start, and its own copy of the libraries' data.
static SHARED: Mutex<Option<Arc<Process>>> = Mutex::new(None);

pub struct Process {
    child: Mutex<Child>,
    /// The host ends when this closes, so it can't outlive the program.
    control: UnixStream,
    niceness: i32,
}

/// Starts this as the shared host.
pub fn share(host: Command) {
    *SHARED.lock() = Process::of(host).ok();
}

impl Process {
    pub fn shared() -> Result<Arc<Self>> {
        let mut shared = SHARED.lock();
        // A host has the priority of the thread that started it, and can only lower that.
        let serves = |process: &&Arc<Self>| {
            process.niceness <= system::niceness() && matches!(process.child.lock().try_wait(), Ok(None))
        };
        match shared.as_ref().filter(serves) {
            Some(process) => Ok(process.clone()),
            None => Ok(shared.insert(Self::start()?).clone()),
        }
    }

    pub fn start() -> Result<Arc<Self>> {
        worker::this_program().and_then(Self::of).map_err(worker::not_started)
    }

    fn of(mut program: Command) -> io::Result<Arc<Self>> {
        let (control, theirs) = UnixStream::pair()?;
        let child = program
            .arg(ARGUMENT)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Ctrl+C is for the program to answer, and would look like a crash.
            .process_group(0)
            .spawn()?;
        Ok(Arc::new(Self { child: Mutex::new(child), control, niceness: system::niceness() }))
    }

    /// The host starts a decoder that listens on this socket and puts its pictures in this memory.
    pub fn hand_over(&self, socket: UnixStream, memory: &File) -> io::Result<()> {
        self.control.send_with_fd(&[0], &[socket.as_raw_fd(), memory.as_raw_fd()]).map(drop)
    }

    /// Says how it ended, which it may have done already.
    pub fn end(&self) -> String {
        let mut child = self.child.lock();
        child.kill().ok();
        child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
