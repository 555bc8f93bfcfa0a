//! Which packet holds which frame, and when each frame is shown.
//!
//! The index grows while the file is read. What it has said never changes, and a question about a part that
//! it hasn't reached waits for the answer.

use clipwright_core::time::Nanos;
use parking_lot::{Condvar, Mutex};

use crate::error::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shows {
    /// Not known until a few more packets have been read.
    Pending,
    /// Needed for decoding only: cut by an edit list, say.
    Nothing,
    Frame(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct PacketEntry {
    pub signature: u32,
    pub shows: Shows,
    /// As stored, for seeking.
    pub time: Nanos,
}

/// A packet where decoding can start, and the first frame that comes out right when it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub packet: usize,
    pub frame: u32,
}

#[derive(Default)]
pub struct Table {
    /// In decoding order.
    pub packets: Vec<PacketEntry>,
    /// Each frame's stream time, strictly rising.
    pub times: Vec<Nanos>,
    pub entries: Vec<Entry>,
    /// The stream time at which the last frame so far ends.
    pub end: Nanos,
    pub top_layer: u8,
    /// The timestamps don't give the order of pictures (AVI, bare streams), so the decoder's are counted.
    pub counted: bool,
    pub complete: bool,
    /// Why reading ended early.
    pub failure: Option<Problem>,
}

#[derive(Default)]
pub struct FrameIndex {
    table: Mutex<Table>,
    grown: Condvar,
}

impl FrameIndex {
    /// The frames found so far, and whether that is all of them.
    pub fn progress(&self) -> (u32, bool) {
        let table = self.table.lock();
        (table.times.len() as u32, table.complete)
    }

    /// Waits for the whole index.
    pub fn frame_count(&self) -> u32 {
        self.wait(|_| None::<()>);
        self.progress().0
    }

    /// Waits until the index reaches the frame or ends.
    pub fn has_frame(&self, frame: u32) -> bool {
        self.wait(|table| table.times.get(frame as usize).map(drop)).is_some()
    }

    /// When each frame from `first` on starts, counted from frame 0, and then when the last of them ends.
    pub fn boundaries_from(&self, first: u32) -> Vec<Nanos> {
        let table = self.table.lock();
        let origin = table.times.first().copied().unwrap_or(0);
        table.times.iter().skip(first as usize).chain([&table.end]).map(|time| time - origin).collect()
    }

    /// The length of the frames found so far.
    pub fn duration(&self) -> Nanos {
        let table = self.table.lock();
        table.times.first().map_or(0, |origin| table.end - origin)
    }

    /// The stream time of frame 0, which the sound is measured from.
    pub fn origin(&self) -> Nanos {
        self.wait(|table| table.times.first().copied()).unwrap_or(0)
    }

    /// The frames so far that decoding can start from.
    pub fn keyframes(&self) -> Vec<u32> {
        let table = self.table.lock();
        let mut frames: Vec<u32> = table.entries.iter().map(|entry| entry.frame).collect();
        frames.dedup();
        frames.retain(|&frame| (frame as usize) < table.times.len());
        frames
    }

    pub fn failure(&self) -> Option<Problem> {
        self.table.lock().failure.clone()
    }

    /// Whether the index is complete, after waiting for it to grow if it isn't.
    pub(crate) fn wait_a_little(&self) -> bool {
        let mut table = self.table.lock();
        if !table.complete {
            self.grown.wait(&mut table);
        }
        table.complete
    }

    pub(crate) fn entry_for(&self, frame: u32) -> Entry {
        let table = self.table.lock();
        // Where pictures are counted, an entry's own number is known only to within the reordering depth.
        let frame = if table.counted { frame.saturating_sub(MAX_REORDER) } else { frame };
        let after = table.entries.partition_point(|entry| entry.frame <= frame);
        table.entries.get(after.saturating_sub(1)).copied().unwrap_or_default()
    }

    /// The entry that this packet's picture is decoded from.
    pub(crate) fn entry_for_packet(&self, packet: usize) -> Entry {
        let table = self.table.lock();
        let after = match table.packets.get(packet).map(|packet| packet.shows) {
            Some(Shows::Frame(frame)) if !table.counted => {
                table.entries.partition_point(|entry| entry.frame <= frame)
            }
            _ => table.entries.partition_point(|entry| entry.packet <= packet),
        };
        table.entries.get(after.saturating_sub(1)).copied().unwrap_or_default()
    }

    pub(crate) fn packet(&self, number: usize) -> Option<PacketEntry> {
        self.wait(|table| table.packets.get(number).copied().filter(|packet| packet.shows != Shows::Pending))
    }

    /// Which entry a packet is. Still pictures make equal packets, which their times tell apart.
    pub(crate) fn recognise(&self, signature: u32, time: Option<Nanos>) -> Option<usize> {
        let table = self.table.lock();
        let packets = table.entries.iter().map(|entry| entry.packet);
        let mut same = packets.filter(|&packet| table.packets[packet].signature == signature);
        match time {
            Some(time) => same
                .map(|packet| (table.packets[packet].time.abs_diff(time), packet))
                .min()
                // A packet far from its time is the twin of one that the index has yet to reach.
                .filter(|&(distance, _)| table.complete || distance < 1_000_000)
                .map(|(_, packet)| packet),
            None => same.next().filter(|_| same.next().is_none()),
        }
    }

    pub(crate) fn read<T>(&self, look: impl FnOnce(&Table) -> T) -> T {
        look(&self.table.lock())
    }

    pub(crate) fn write(&self, change: impl FnOnce(&mut Table)) {
        change(&mut self.table.lock());
        self.grown.notify_all();
    }

    fn wait<T>(&self, look: impl Fn(&Table) -> Option<T>) -> Option<T> {
        let mut table = self.table.lock();
        loop {
            match look(&table) {
                None if !table.complete => self.grown.wait(&mut table),
                answer => return answer,
            }
        }
    }
}

/// No codec holds back more pictures than this.
pub const MAX_REORDER: u32 = 16;
