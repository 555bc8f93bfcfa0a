//! The worker process: this same program, run again with a hidden argument.

use std::{
    env,
    io::{self, Read, Write},
    path::Path,
    process::{self, Child, Command, Stdio},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use parking_lot::Mutex;

use crate::{
    error::{Problem, Result},
    probing::{self, Probe},
};

const ARGUMENT: &str = "--examine-media-file";
/// Slower, since the worker starts a host for its decoders, but it outlives their crash.
const CAREFUL_ARGUMENT: &str = "--examine-media-file-carefully";
const TIME_LIMIT: Duration = Duration::from_secs(30);
/// Starts the answer, since a plugin may have printed something before it.
const MARK: &[u8] = b"\n\0answer\0";

static CAN_BE_WORKER: AtomicBool = AtomicBool::new(false);
static WAITING: Mutex<Option<Child>> = Mutex::new(None);

/// The first line of `main`. In a worker it does the work and exits. A program that doesn't call it, such as
/// a test, examines and decodes files in its own process.
pub fn run_worker_if_asked() {
    CAN_BE_WORKER.store(true, Ordering::Relaxed);
    let mut arguments = env::args_os().skip(1);
    let first = arguments.next().unwrap_or_default();
    #[cfg(target_os = "linux")]
    if first == crate::decode::hosted::ARGUMENT {
        crate::decode::hosted::serve();
    }
    let Some(path) = arguments.next().filter(|_| first == ARGUMENT || first == CAREFUL_ARGUMENT) else {
        return;
    };
    work(Path::new(&path), first == CAREFUL_ARGUMENT)
}

/// For a worker that was started before its file was known, and gets the path as its input.
#[cfg(target_os = "linux")]
pub fn wait_for_file() -> ! {
    let mut path = Vec::new();
    // On a first start, this lists GStreamer's plugins. If one crashes it, the next worker has the scanner.
    crate::decode::do_without_scanner();
    crate::decode::init().ok();
    match io::stdin().read_to_end(&mut path) {
        Ok(1..) => {
            work(Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&path)), false)
        }
        _ => process::exit(0),
    }
}

#[cfg(target_os = "linux")]
pub fn keep_waiting(mut worker: Command) {
    *WAITING.lock() = start(worker.stdin(Stdio::piped())).ok();
}

fn work(path: &Path, is_careful: bool) -> ! {
    CAN_BE_WORKER.store(is_careful, Ordering::Relaxed);
    // Ends a hung worker whose parent has gone.
    thread::spawn(|| {
        thread::sleep(2 * TIME_LIMIT);
        process::abort()
    });
    let (answer, poster) = match probing::examine(path) {
        Ok((probed, poster)) => (Ok(probed), poster),
        Err(problem) => (Err(problem), Vec::new()),
    };
    let answer = serde_json::to_vec(&answer).unwrap_or_default();
    let mut output = io::stdout();
    let written = output.write_all(&[MARK, &answer, b"\n", &poster].concat()).and_then(|()| output.flush());
    process::exit(i32::from(written.is_err()));
}

pub fn examine(path: &Path) -> Result<(Probe, Vec<u8>)> {
    if !can_be_started() {
        return probing::examine(path);
    }
    let fresh = |argument| start(this_program()?.arg(argument).arg(path).stdin(Stdio::null()));
    let waiting = WAITING.lock().take().and_then(|mut worker| {
        worker.stdin.take()?.write_all(path.as_os_str().as_encoded_bytes()).ok().map(|()| worker)
    });
    match supervise(waiting.map_or_else(|| fresh(ARGUMENT), Ok)?, TIME_LIMIT) {
        Err(Problem::Crashed(_)) => supervise(fresh(CAREFUL_ARGUMENT)?, TIME_LIMIT),
        outcome => outcome,
    }
}

pub fn can_be_started() -> bool {
    CAN_BE_WORKER.load(Ordering::Relaxed)
}

pub fn this_program() -> io::Result<Command> {
    // On Linux this name still works after an upgrade has replaced the program's file.
    Ok(Command::new(if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? }))
}

pub fn not_started(error: io::Error) -> Problem {
    Problem::gstreamer(format!("no worker process could be started: {error}"))
}

fn start(worker: &mut Command) -> Result<Child> {
    worker.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map_err(not_started)
}

fn supervise(mut worker: Child, limit: Duration) -> Result<(Probe, Vec<u8>)> {
    let (pipe, (sender, finished)) = (worker.stdout.take(), mpsc::channel());
    thread::spawn(move || {
        let mut output = Vec::new();
        pipe.map(|mut pipe| pipe.read_to_end(&mut output));
        sender.send(output).ok();
    });
    let output = finished.recv_timeout(limit);
    if output.is_err() {
        worker.kill().ok();
    }
    let status = worker.wait()?;
    let output = output.map_err(|_| Problem::TimedOut(limit.as_secs()))?;
    parse(&output).unwrap_or_else(|| Err(Problem::Crashed(status.to_string())))
}

fn parse(output: &[u8]) -> Option<Result<(Probe, Vec<u8>)>> {
    let output = &output[output.windows(MARK.len()).position(|bytes| bytes == MARK)? + MARK.len()..];
    let (answer, poster) = output.split_at(output.iter().position(|&byte| byte == b'\n')?);
    let answer: Result<Probe> = serde_json::from_slice(answer).ok()?;
    Some(answer.map(|probed| (probed, poster[1..].to_vec())))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_hung_worker_is_ended() {
        let outcome = supervise(start(Command::new("sleep").arg("600")).unwrap(), Duration::from_millis(50));
        assert!(matches!(outcome, Err(Problem::TimedOut(_))));
    }

    #[test]
    fn a_worker_that_dies_costs_only_its_file() {
        assert!(matches!(
            supervise(start(&mut Command::new("false")).unwrap(), TIME_LIMIT),
            Err(Problem::Crashed(_))
        ));
    }
}
