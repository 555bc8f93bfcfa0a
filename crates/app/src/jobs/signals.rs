//! Ctrl+C, `kill` and a closed terminal end the process between writes, never inside one.

pub use crate::project::{has_written_to, stop_writing, wait_for_writes};

#[derive(Clone, Copy)]
pub struct Signal(i32);

impl Signal {
    /// Ends the process as the signal would have, so that a shell's loop stops too.
    pub fn end_process(self) -> ! {
        stop_writing();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(self.0).ok();
        std::process::exit(128 + self.0)
    }
}

/// At the first signal, runs `wind_down` on another thread and then ends the process. A second signal waits only
/// for the write that is under way.
#[cfg(unix)]
pub fn on_termination(wind_down: impl FnOnce(Signal) + Send + 'static) {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        iterator::Signals,
    };

    let wanted = [SIGINT, SIGTERM].into_iter().chain((!is_ignored(SIGHUP)).then_some(SIGHUP));
    let Ok(mut signals) = Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        let mut signals = signals.forever().map(Signal);
        let Some(first) = signals.next() else { return };
        let received = std::time::Instant::now();
        std::thread::spawn(move || {
            wind_down(first);
            first.end_process()
        });
        // `timeout` and a closing terminal send theirs twice at once.
        if let Some(second) = signals.find(|_| received.elapsed().as_millis() > 200) {
            second.end_process()
        }
    });
}

#[cfg(windows)]
pub fn on_termination(wind_down: impl FnOnce(Signal) + Send + 'static) {
    const INTERRUPT: Signal = Signal(2);
    let mut first = Some(wind_down);
    let handle = move || match first.take() {
        Some(wind_down) => drop(std::thread::spawn(move || {
            wind_down(INTERRUPT);
            INTERRUPT.end_process()
        })),
        None => INTERRUPT.end_process(),
    };
    ctrlc::set_handler(handle).ok();
}

/// As under `nohup`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
