//! A decoder that runs in another process, the host, so that its crash ends nothing else.
//!
//! Packets go there through a socket, and pictures come back in shared memory.

mod host;
mod pictures;
mod process;
mod wire;

use std::{collections::VecDeque, io, sync::Arc, time::Duration};

use gstreamer as gst;

pub use host::serve;
use pictures::{Borrower, Placed};
use process::Process;
pub use process::{ARGUMENT, share};
use wire::{Act, Link, Opening, Request};

use super::{
    decoder::{Crash, Threads},
    local::Decoded,
};
use crate::{
    error::{Problem, Result},
    system,
};

/// How long a packet may take before the decoder counts as hung.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct HostedDecoder {
    process: Arc<Process>,
    link: Link,
    pictures: Borrower,
    isolated: bool,
    /// What the host was last told of the packets.
    caps: gst::Caps,
    last_label: Option<usize>,
    unanswered: usize,
    ready: VecDeque<Decoded>,
    pub reports_colour: bool,
    pub crash: Option<Crash>,
}

impl HostedDecoder {
    pub fn new(caps: &gst::Caps, threads: Threads) -> Result<Self> {
        if threads != Threads::Isolated {
            match Self::open(Process::shared()?, caps, threads) {
                // Another decoder may have brought the shared host down just now.
                Err(Problem::Crashed(_)) => {}
                opened => return opened,
            }
        }
        Self::open(Process::start()?, caps, threads)
    }

    fn open(process: Arc<Process>, caps: &gst::Caps, threads: Threads) -> Result<Self> {
        let (mut link, theirs) = Link::pair(PATIENCE).map_err(Problem::gstreamer)?;
        let pictures = Borrower::new().map_err(Problem::gstreamer)?;
        let greet = || -> io::Result<Result<bool>> {
            process.hand_over(theirs, pictures.memory())?;
            link.send(&Opening { caps: caps.to_string(), threads, niceness: system::niceness() }, &[])?;
            Ok(link.receive()?.0)
        };
        let reports_colour = greet().map_err(|_| Problem::Crashed(process.end()))??;
        Ok(Self {
            process,
            link,
            pictures,
            isolated: threads == Threads::Isolated,
            caps: caps.clone(),
            last_label: None,
            unanswered: 0,
            ready: VecDeque::new(),
            reports_colour,
            crash: None,
        })
    }

    /// One packet stays on its way, so that the host works while the caller does.
    pub fn push(&mut self, buffer: &gst::Buffer, caps: &gst::Caps, label: usize) {
        let Ok(bytes) = buffer.map_readable() else { return };
        let changed = (*caps != self.caps).then(|| caps.to_string());
        (self.caps, self.last_label) = (caps.clone(), Some(label));
        let act = Act::Push { label, flags: buffer.flags().bits(), caps: changed };
        self.ask(act, &bytes, usize::from(!self.isolated));
    }

    pub fn take(&mut self) -> Option<Decoded> {
        self.ready.pop_front()
    }

    pub fn finish(&mut self) {
        self.ask(Act::Finish, &[], 0);
    }

    pub fn reset(&mut self) {
        self.ask(Act::Reset, &[], 0);
        self.ready.clear();
    }

    fn ask(&mut self, act: Act, packet: &[u8], left_unanswered: usize) {
        if self.crash.is_none() && self.exchange(act, packet, left_unanswered).is_err() {
            let how = self.process.end();
            tracing::warn!("a decoder's process ended: {how}");
            self.crash = Some(Crash { how, packet: self.last_label.filter(|_| self.isolated) });
        }
    }

    fn exchange(&mut self, act: Act, packet: &[u8], left_unanswered: usize) -> io::Result<()> {
        self.link.send(&Request { act, given_back: self.pictures.given_back() }, packet)?;
        self.unanswered += 1;
        while self.unanswered > left_unanswered {
            for placed in self.link.receive::<Vec<Placed>>()?.0 {
                self.ready.push_back(self.pictures.borrow(placed)?);
            }
            self.unanswered -= 1;
        }
        Ok(())
    }
}
