//! Decodes frames by number.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
};

use clipwright_core::time::Nanos;

use super::{
    bitstream::Codec,
    decoder::{Crash, Decoder, Threads},
    index::{Entry, MAX_REORDER, Shows},
    packets::{Packet, PacketReader},
};
use crate::{
    error::{MediaError, Problem, Result},
    picture::{Picture, RawPicture, Size},
    video::Video,
};

/// How much earlier to try each time that a seek lands past its keyframe. Then the file is read from its start.
const RETREATS_MS: [Nanos; 6] = [-1, 100, 1_000, 4_000, 16_000, 64_000];

#[derive(Clone)]
pub struct Frame {
    pub number: u32,
    /// The decoder gave nothing for this frame, and a neighbour stands in.
    pub damaged: bool,
    /// It is decoded from a frame that the decoder gave nothing for, so parts of it may be wrong.
    pub(crate) follows_damage: bool,
    pub(crate) raw: RawPicture,
}

/// Gives frames in order from wherever it was last aimed.
pub struct FrameReader {
    video: Arc<Video>,
    packets: Option<PacketReader>,
    decoder: Decoder,
    threads: Threads,
    codec: Codec,
    /// None until the first aim, and after a failure.
    run: Option<Run>,
}

/// One stretch of decoding, from an entry onwards.
#[derive(Default)]
struct Run {
    entry: Entry,
    next_packet: usize,
    /// Read while checking a seek, and not yet decoded.
    held: Option<Packet>,
    /// Every frame from this one on will be given. Earlier ones are skipped where that saves work.
    owed: u32,
    ready: VecDeque<Frame>,
    last: Option<RawPicture>,
    /// Where pictures are counted: those that wait for a number, and the next number once it is known.
    uncounted: Vec<(usize, RawPicture)>,
    count: Option<u32>,
    ended: bool,
    /// The frames whose packets the decoder has had, and the latest of them that never came out.
    awaited: BTreeSet<u32>,
    lost: Option<u32>,
    /// The latest packet that was left out for crashing the decoder, although others are decoded from it.
    broken_at: Option<usize>,
    /// Earlier frames were given by the run that crashed.
    resumes_at: u32,
}

impl FrameReader {
    pub fn new(video: &Arc<Video>) -> Result<Self, MediaError> {
        Self::with_threads(video, Threads::All).map_err(|problem| problem.at(video.path()))
    }

    pub(crate) fn with_threads(video: &Arc<Video>, threads: Threads) -> Result<Self> {
        let (decoder, codec) = (Decoder::new(&video.caps, threads)?, Codec::of(&video.caps));
        Ok(Self { video: video.clone(), packets: None, decoder, threads, codec, run: None })
    }

    /// Frame `number`, scaled to fit `within`, or at full size.
    pub fn picture(&mut self, number: u32, within: Option<Size>) -> Result<Picture, MediaError> {
        let picture = self.frame(number).and_then(|frame| match frame.damaged {
            true => Err(Problem::DamagedFrame(number)),
            false => self.video.picture(&frame, within),
        });
        picture.map_err(|problem| problem.at(self.video.path()))
    }

    pub(crate) fn video(&self) -> &Video {
        &self.video
    }

    pub(crate) fn frame(&mut self, number: u32) -> Result<Frame> {
        self.aim(number, 0)?;
        loop {
            match self.read()? {
                Some(frame) if frame.number == number => return Ok(frame),
                Some(_) => {}
                None => return Err(Problem::DamagedFrame(number)),
            }
        }
    }

    /// Whether reading on reaches `frame` at least as soon as a seek would.
    fn is_on_the_way_to(&self, frame: u32) -> bool {
        self.run.as_ref().is_some_and(|run| {
            run.owed <= frame && self.video.index().entry_for(frame).packet <= run.next_packet
        })
    }

    /// From now on [`Self::read`] gives every frame from `first`, perhaps after some earlier ones: among them
    /// the `lead_in` just before it, as far as they are on the way.
    pub(crate) fn aim(&mut self, first: u32, lead_in: u32) -> Result<()> {
        let index = self.video.index();
        if !index.has_frame(first) {
            return Err(Problem::NoSuchFrame { asked: first, last: index.frame_count().saturating_sub(1) });
        }
        if !self.is_on_the_way_to(first) {
            let entry = index.entry_for(first);
            let was_running = self.run.take().is_some();
            if self.decoder.threads != self.threads {
                self.decoder = Decoder::new(&self.video.caps, self.threads)?;
            } else if was_running {
                self.decoder.reset();
            }
            self.run = Some(self.run_from(entry)?);
        }
        if let Some(run) = &mut self.run {
            let lead_in = if self.video.index().read(|table| table.counted) { 0 } else { lead_in };
            run.owed = run.owed.max(first.saturating_sub(lead_in));
        }
        Ok(())
    }

    /// The next frame, or none after the last.
    pub(crate) fn read(&mut self) -> Result<Option<Frame>> {
        loop {
            let Some(run) = &mut self.run else { return Ok(None) };
            match run.hand_over() {
                Some(frame) if frame.number < run.resumes_at => continue,
                Some(frame) => return Ok(Some(frame)),
                None => {}
            }
            if run.ended {
                let missing = run.last.clone().filter(|_| self.video.index().has_frame(run.owed));
                run.owed += u32::from(missing.is_some());
                return Ok(missing.map(|raw| Frame {
                    number: run.owed - 1,
                    damaged: true,
                    follows_damage: true,
                    raw,
                }));
            }
            self.feed();
            match self.decoder.crash() {
                Some(crash) => self.recover(crash)?,
                None => self.collect(),
            }
        }
    }

    fn run_from(&mut self, entry: Entry) -> Result<Run> {
        let held = Some(self.find(entry)?);
        Ok(Run { entry, next_packet: entry.packet, held, owed: entry.frame, ..Run::default() })
    }

    /// Goes over the same ground with an isolated decoder. If that crashes too, it is known on which packet.
    fn recover(&mut self, crash: Crash) -> Result<()> {
        let Some(Run { owed, last, .. }) = self.run.take() else { return Ok(()) };
        let index = self.video.index();
        let (threads, entry) = if self.decoder.threads == Threads::Isolated {
            self.video.fatal_packets.lock().insert(crash.packet.ok_or(Problem::Crashed(crash.how))?);
            (self.threads, index.entry_for(owed))
        } else {
            // It may lose the keyframe that it starts at, so it starts at the one before.
            (Threads::Isolated, index.entry_for(index.entry_for(owed).frame.saturating_sub(1)))
        };
        self.decoder = Decoder::new(&self.video.caps, threads)?;
        let run = self.run_from(entry)?;
        self.run = Some(Run { owed, resumes_at: owed, last, ..run });
        Ok(())
    }

    fn feed(&mut self) {
        let (Some(run), Some(packets)) = (&mut self.run, &mut self.packets) else { return };
        let index = self.video.index();
        // A file that breaks off ends here as it did for the index.
        let packet = run.held.take().or_else(|| packets.read().ok().flatten());
        let Some(packet) = packet.filter(|_| index.packet(run.next_packet).is_some()) else {
            self.decoder.finish();
            run.ended = true;
            return;
        };
        // Every packet is checked against the index, since a demuxer may drop or add some after a seek.
        let signature = packet.signature();
        let mut ahead =
            (run.next_packet..).take(2 * MAX_REORDER as usize).map_while(|at| Some((at, index.packet(at)?)));
        let Some((at, entry)) = ahead.find(|(_, entry)| entry.signature == signature) else { return };
        run.next_packet = at;
        let unwanted = !matches!(entry.shows, Shows::Frame(frame) if frame >= run.owed);
        let disposable = || {
            let layer = self.codec.unreferenced_in_layer(&packet.buffer.map_readable().ok()?)?;
            Some(index.read(|table| !table.counted && layer >= table.top_layer))
        };
        let fatal = self.video.fatal_packets.lock().contains(&at);
        if !((unwanted || fatal) && disposable() == Some(true)) {
            let counted = index.read(|table| table.counted);
            if let Shows::Frame(frame) = entry.shows
                && frame >= run.entry.frame
                && !counted
            {
                run.awaited.insert(frame);
            }
            run.broken_at = fatal.then_some(at).or(run.broken_at);
            match run.broken_at.map(|broken_at| (broken_at, index.entry_for_packet(at))) {
                // Where pictures are counted, those that the decoder holds back can't be numbered any more.
                Some(_) if fatal && counted => self.decoder.reset(),
                Some((broken_at, entry)) if fatal || entry.packet <= broken_at => {}
                Some((_, entry)) if counted => {
                    (run.entry, run.broken_at, run.count) = (entry, None, None);
                    run.uncounted.clear();
                    self.decoder.push(packet, at);
                }
                _ => self.decoder.push(packet, at),
            }
        }
        run.next_packet += 1;
    }

    fn collect(&mut self) {
        let Some(run) = &mut self.run else { return };
        let index = self.video.index();
        let counted = index.read(|table| table.counted);
        while let Some((packet, raw)) = self.decoder.take() {
            match index.packet(packet).map(|packet| packet.shows) {
                Some(Shows::Frame(_)) if counted => run.uncounted.push((packet, raw)),
                // Pictures that lead an open GOP come out wrong when decoding starts at it.
                Some(Shows::Frame(number)) if number >= run.entry.frame => {
                    let later = run.awaited.split_off(&number);
                    run.lost = std::mem::replace(&mut run.awaited, later).pop_last().or(run.lost);
                    run.awaited.remove(&number);
                    let follows_damage = run.lost.is_some_and(|lost| lost >= index.entry_for(number).frame);
                    run.ready.push_back(Frame { number, damaged: false, follows_damage, raw });
                }
                _ => {}
            }
        }
        if counted {
            run.count_pictures();
        }
    }

    /// Leaves the packet reader just past the entry's packet, and gives that packet.
    fn find(&mut self, entry: Entry) -> Result<Packet> {
        let index = self.video.index();
        let time = index.packet(entry.packet).map_or(0, |packet| packet.time);
        let open = || PacketReader::open(self.video.path(), self.video.stream(), &self.video.edits);
        if entry.frame > 0 {
            let packets = match &mut self.packets {
                Some(packets) => packets,
                // A demuxer takes seeks only once it has begun.
                None => self.packets.insert(open().and_then(|mut new| new.read().map(|_| new))?),
            };
            for retreat in RETREATS_MS {
                if !packets.seek(time - retreat * 1_000_000) {
                    break;
                }
                let mut at = None;
                while let Ok(Some(packet)) = packets.read() {
                    let recognise = || index.recognise(packet.signature(), packet.time());
                    at = at.map(|at| at + 1).or_else(|| packet.is_flagged_key().then(recognise)?);
                    let expected = index.packet(entry.packet).map(|entry| entry.signature);
                    match at {
                        Some(at) if at == entry.packet && expected == Some(packet.signature()) => {
                            return Ok(packet);
                        }
                        Some(at) if at >= entry.packet => break,
                        None if packet.time().is_some_and(|now| now > time + 1_000_000_000) => break,
                        _ => {}
                    }
                }
            }
        }
        let packets = self.packets.insert(open()?);
        for _ in 0..entry.packet {
            packets.read()?;
        }
        packets.read()?.ok_or_else(|| Problem::damaged("it has changed since it was opened"))
    }
}

impl Run {
    fn hand_over(&mut self) -> Option<Frame> {
        let next = self.ready.front()?;
        let frame = match next.number > self.owed {
            true => {
                let raw = self.last.clone().unwrap_or_else(|| next.raw.clone());
                Frame { number: self.owed, damaged: true, follows_damage: true, raw }
            }
            false => self.ready.pop_front()?,
        };
        self.owed = self.owed.max(frame.number + 1);
        self.last = Some(frame.raw.clone());
        Some(frame)
    }

    /// The entry's own picture is preceded by those that lead it, whose packets directly follow its own. So
    /// the earliest packet among the pictures after it tells how many they are.
    fn count_pictures(&mut self) {
        if self.count.is_none() {
            let own = self.uncounted.iter().position(|(packet, _)| *packet == self.entry.packet);
            let after = own.map_or(0, |own| self.uncounted.len() - own);
            if after <= MAX_REORDER as usize && self.uncounted.len() < 3 * MAX_REORDER as usize && !self.ended
            {
                return;
            }
            self.uncounted.drain(..own.unwrap_or(0));
            let earliest = self.uncounted.iter().skip(1).map(|(packet, _)| *packet).min();
            let leading = earliest.unwrap_or(self.next_packet).saturating_sub(self.entry.packet + 1);
            self.count = Some(if self.entry.frame == 0 { 0 } else { self.entry.frame + leading as u32 });
        }
        let Some(count) = &mut self.count else { return };
        for (_, raw) in self.uncounted.drain(..) {
            self.ready.push_back(Frame { number: *count, damaged: false, follows_damage: false, raw });
            *count += 1;
        }
    }
}
