//! Builds the frame index from packets alone, counting the frames that ffmpeg would show.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use clipwright_core::time::Nanos;

use super::{
    bitstream::Codec,
    container::field,
    edit_list::EditList,
    index::{Entry, FrameIndex, MAX_REORDER, PacketEntry, Shows, Table},
    packets::{Packet, PacketReader},
};
use crate::error::Problem;

/// Packets are published in batches, and the first batch decides whether the timestamps can be trusted.
const BATCH: usize = 96;
const USUAL_FRAME: Nanos = 40_000_000;

/// What the index needs of a packet.
#[derive(Clone, Copy, Debug, Default)]
struct Note {
    signature: u32,
    shown_at: Option<Nanos>,
    decoded_at: Option<Nanos>,
    duration: Option<Nanos>,
    entry: bool,
    shown: bool,
    bidirectional: bool,
    layer: u8,
}

impl Note {
    fn of(packet: &Packet, codec: Codec) -> Self {
        let map = packet.buffer.map_readable();
        let bytes = map.as_deref().unwrap_or_default();
        let nominal = || {
            let rate =
                field::<gstreamer::Fraction>(&packet.caps, "framerate").filter(|rate| rate.numer() > 0)?;
            Some(1_000_000_000 * Nanos::from(rate.denom()) / Nanos::from(rate.numer()))
        };
        Self {
            signature: packet.signature(),
            shown_at: packet.shown_at,
            decoded_at: packet.decoded_at,
            duration: packet.buffer.duration().map(|time| time.nseconds() as Nanos).or_else(nominal),

            entry: codec.is_entry(bytes, packet.is_flagged_key()),
            shown: codec.is_shown(bytes),
            bidirectional: codec.is_bidirectional(bytes),
            layer: codec.layer(bytes),
        }
    }
}

/// Reads to the end of the stream, or until `wanted` says that nobody needs the index any more.
pub fn build(packets: PacketReader, index: &FrameIndex, edits: EditList, wanted: impl Fn() -> bool) {
    // Others wait for the index to end, so it must end whatever happens.
    if catch_unwind(AssertUnwindSafe(|| read_all(packets, index, edits, wanted))).is_err() {
        index.write(|table| {
            table.failure = Some(Problem::Damaged("its packets could not be indexed".into()));
            table.complete = true;
        });
    }
}

fn read_all(mut packets: PacketReader, index: &FrameIndex, edits: EditList, wanted: impl Fn() -> bool) {
    let mut sorter = Sorter { edits, ..Sorter::default() };
    let (mut batch, mut codec) = (Vec::with_capacity(BATCH), None);
    let failure = loop {
        match packets.read() {
            Ok(Some(packet)) => {
                batch.push(Note::of(&packet, *codec.get_or_insert_with(|| Codec::of(&packet.caps))));
            }
            Ok(None) => break None,
            Err(problem) => break Some(problem),
        }
        if batch.len() == BATCH {
            index.write(|table| sorter.add(table, &batch));
            batch.clear();
            if !wanted() {
                break Some(Problem::Cancelled);
            }
        }
    };
    index.write(|table| {
        sorter.add(table, &batch);
        sorter.settle(table, 0);
        table.failure = failure;
        table.complete = true;
    });
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// Rises with each jump back in time, so that the pictures of joined recordings don't mingle.
    run: u32,
    time: Nanos,
    packet: usize,
    duration: Option<Nanos>,
    entry: bool,
    shown_at: Option<Nanos>,
}

/// Turns decoding order into presentation order, a bounded distance behind the reading.
#[derive(Default)]
struct Sorter {
    edits: EditList,
    waiting: BinaryHeap<Reverse<Waiting>>,
    run: u32,

    /// Pictures before the first keyframe, in either order, can't be decoded.
    first_entry_at: Option<Nanos>,
    latest: Option<Nanos>,
    /// Added to times, to close up after a jump back.
    shift: Nanos,
}

impl Sorter {
    fn add(&mut self, table: &mut Table, notes: &[Note]) {
        if table.packets.is_empty() {
            table.counted = !timestamps_give_order(notes);
        }
        for note in notes {
            let stamp = if table.counted { note.decoded_at.or(note.shown_at) } else { note.shown_at };
            let following = self.latest.map_or(0, |time| time + note.duration.unwrap_or(USUAL_FRAME));
            let time = stamp.filter(|&time| !table.counted || Some(time) > self.latest).unwrap_or(following);
            if note.entry && Some(time) < self.latest {
                (self.run, self.latest) = (self.run + 1, None);
            }
            self.latest = self.latest.max(Some(time));
            if note.entry && self.first_entry_at.is_none() {
                self.first_entry_at = Some(time);
                self.run = 1;
            }
            let decodable =
                self.first_entry_at.is_some_and(|first| self.run > 1 || note.entry || time > first);

            self.waiting.push(Reverse(Waiting {
                run: if self.first_entry_at.is_some() { self.run } else { 0 },
                time,
                packet: table.packets.len(),
                duration: note.duration,
                entry: note.entry,
                shown_at: self.edits.shown_at(time).filter(|_| note.shown && decodable),
            }));
            table.top_layer = table.top_layer.max(note.layer);
            let time = note.shown_at.or(note.decoded_at).unwrap_or(time);
            table.packets.push(PacketEntry { signature: note.signature, shows: Shows::Pending, time });
            self.settle(table, 4 * MAX_REORDER as usize);
        }
    }

    fn settle(&mut self, table: &mut Table, keep: usize) {
        while self.waiting.len() > keep {
            let Some(Reverse(next)) = self.waiting.pop() else { break };
            let frame = table.times.len() as u32;
            if next.entry {
                table.entries.push(Entry { packet: next.packet, frame });
            }
            table.packets[next.packet].shows = next.shown_at.map_or(Shows::Nothing, |_| Shows::Frame(frame));
            let Some(shown_at) = next.shown_at else { continue };
            let previous = table.times.last().copied();
            if previous.is_some_and(|previous| shown_at + self.shift < previous) {
                self.shift = table.end - shown_at;
            }
            let time = (shown_at + self.shift).max(previous.map_or(Nanos::MIN, |previous| previous + 1));
            let duration = next.duration.filter(|&duration| duration > 0);
            table.end = time + duration.or(previous.map(|previous| time - previous)).unwrap_or(USUAL_FRAME);
            table.times.push(time);
        }
    }
}

/// AVI has no presentation times, and a bare stream wrapped in a container often has made-up ones.
fn timestamps_give_order(notes: &[Note]) -> bool {
    let in_stored_order = notes.is_sorted_by_key(|note| note.shown_at);
    notes.iter().all(|note| note.shown_at.is_some())
        && !(in_stored_order && notes.iter().any(|note| note.bidirectional))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decode::edit_list::Edit;

    /// Packets as (milliseconds, is a keyframe), in decoding order.
    fn index(packets: &[(i64, bool)], edit: Option<(i64, i64)>) -> Table {
        let ns = |ms: i64| ms * 1_000_000;
        let note = |&(ms, entry): &(i64, bool)| Note {
            shown_at: Some(ns(ms)),
            duration: Some(ns(10)),

            entry,
            shown: true,
            ..Note::default()
        };
        let edits = edit.map(|(start, end)| Edit { stored: ns(start)..ns(end), shown_from: 0 });
        let edits = EditList { edits: edits.into_iter().collect(), ..EditList::default() };
        let (mut table, mut sorter) = (Table::default(), Sorter { edits, ..Sorter::default() });
        sorter.add(&mut table, &packets.iter().map(note).collect::<Vec<_>>());
        sorter.settle(&mut table, 0);
        table
    }

    fn frames(table: &Table) -> Vec<Option<u32>> {
        let frame =
            |packet: &PacketEntry| if let Shows::Frame(frame) = packet.shows { Some(frame) } else { None };
        table.packets.iter().map(frame).collect()
    }

    #[test]
    fn an_open_gop_leans_on_the_keyframe_before() {
        let table = index(&[(0, true), (20, false), (10, false), (40, true), (30, false)], None);
        assert_eq!(frames(&table), [Some(0), Some(2), Some(1), Some(4), Some(3)]);
        assert_eq!(table.entries, [Entry { packet: 0, frame: 0 }, Entry { packet: 3, frame: 4 }]);
    }

    #[test]
    fn an_edit_list_hides_both_ends() {
        let table = index(&[(-10, true), (0, false), (20, false), (10, false)], Some((0, 20)));
        assert_eq!(frames(&table), [None, Some(0), None, Some(1)]);
    }

    #[test]
    fn nothing_before_the_first_keyframe_is_a_frame() {
        let table = index(&[(0, false), (20, true), (10, false), (30, false)], None);
        assert_eq!(frames(&table), [None, Some(0), None, Some(1)]);
    }

    #[test]
    fn recordings_joined_end_to_end_follow_each_other() {
        let table = index(&[(0, true), (10, false), (20, false), (0, true), (10, false)], None);
        assert_eq!(table.times, [0, 10, 20, 30, 40].map(|ms| ms * 1_000_000));
        assert_eq!(frames(&table), [0, 1, 2, 3, 4].map(Some));
    }
}
