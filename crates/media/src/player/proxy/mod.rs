//! A small copy of a video in which every frame stands alone, so that any of them can be shown at once.
//!
//! The frames are JPEGs, which the page decodes as they are. They are only ever looked at: nothing that is saved
//! or exported comes from here.

mod pieces;
mod store;

use std::{
    ops::Range,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use pieces::Piece;
use store::Store;

use super::frames::Frames;
use crate::{
    cache::{Cache, CacheKey},
    decode::{decoder::Threads, reader::FrameReader},
    error::{Problem, Result},
    picture::{JpegEncoder, Size},
    system::{self, Priority},
    video::Video,
};

const QUALITY: i32 = 70;
/// The longer side, for a video of up to so many frames. These keep a feature film near 2 GB.
const SIDES: [(u32, u32); 3] = [(40_000, 960), (100_000, 640), (u32::MAX, 480)];
/// Past this, a proxy would push its own pieces out of the cache.
const MOST_BYTES: usize = 3_000_000_000;

pub struct Proxy {
    store: Store,
    /// Each with whether it is in the store. Known once the video's index is complete.
    pieces: OnceLock<Vec<(Piece, AtomicBool)>>,
    stopped: AtomicBool,
    has_ended: AtomicBool,
}

impl Proxy {
    /// Makes what the cache lacks, in the background.
    pub fn start(video: Arc<Video>, frames: Arc<Frames>, cache: &Cache, key: CacheKey) -> Arc<Self> {
        let proxy = Arc::new(Self {
            store: Store::new(cache, key, video.stream()),
            pieces: OnceLock::new(),
            stopped: AtomicBool::new(false),
            has_ended: AtomicBool::new(false),
        });
        let maker = proxy.clone();
        system::spawn("proxy", Priority::Idle, move || {
            match maker.make(&video, &frames) {
                Ok(()) | Err(Problem::Cancelled) => {}
                // The player only loses time by it.
                Err(problem) => tracing::warn!("a proxy was left unfinished: {problem}"),
            }
            maker.has_ended.store(true, Relaxed);
            system::return_free_memory();
        });
        proxy
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_being_made(&self) -> bool {
        !self.has_ended.load(Relaxed)
    }

    pub fn covers(&self, frame: u32) -> bool {
        self.stored_piece(frame).is_some()
    }

    /// Its sides are rounded, so it is to be stretched to the video's shape.
    pub fn jpeg(&self, frame: u32) -> Option<Vec<u8>> {
        let (piece, is_stored) = self.stored_piece(frame)?;
        self.store.read(&piece.frames, frame).inspect_err(|_| is_stored.store(false, Relaxed)).ok()?
    }

    fn stored_piece(&self, frame: u32) -> Option<&(Piece, AtomicBool)> {
        let pieces = self.pieces.get()?;
        let at = pieces.partition_point(|(piece, _)| piece.frames.end <= frame);
        pieces.get(at).filter(|(_, is_stored)| is_stored.load(Relaxed))
    }

    fn check(&self) -> Result<()> {
        if self.stopped.load(Relaxed) { Err(Problem::Cancelled) } else { Ok(()) }
    }

    fn make(&self, video: &Arc<Video>, frames: &Frames) -> Result<()> {
        let index = video.index();
        while !index.wait_a_little() {
            self.check()?;
        }
        let pieces = self.pieces.get_or_init(|| {
            let pieces = pieces::divide(&index.keyframes(), index.frame_count()).into_iter();
            pieces
                .map(|piece| (self.store.has(&piece.frames), piece))
                .map(|(has, piece)| (piece, has.into()))
                .collect()
        });
        let next = || {
            let playhead = frames.playhead();
            let missing = pieces.iter().filter(|(_, is_stored)| !is_stored.load(Relaxed));
            missing.min_by_key(|(piece, _)| piece.rank(playhead))
        };
        let (mut reader, mut written) = (None, 0);
        while written < MOST_BYTES {
            frames.give_way_to_playing();
            self.check()?;
            let Some((piece, is_stored)) = next() else { break };
            let reader = match &mut reader {
                Some(reader) => reader,
                none => none.insert(FrameReader::with_threads(video, Threads::One)?),
            };
            let jpegs = self.encode(piece.frames.clone(), reader, frames)?;
            self.store
                .write(&piece.frames, &jpegs)
                .map_err(|error| Problem::Unwritable(error.kind().to_string()))?;
            is_stored.store(true, Relaxed);
            written += jpegs.iter().map(Vec::len).sum::<usize>();
        }
        Ok(())
    }

    /// A frame that the decoder is unsure of is left empty, so that the player shows it as it would without a proxy.
    fn encode(&self, piece: Range<u32>, reader: &mut FrameReader, frames: &Frames) -> Result<Vec<Vec<u8>>> {
        let size = size_for(reader.video());
        let (mut encoder, mut jpegs) = (JpegEncoder::new(QUALITY), vec![Vec::new(); piece.len()]);
        reader.aim(piece.start, 0)?;
        while let Some(frame) = reader.read()? {
            if piece.contains(&frame.number) && !frame.follows_damage {
                let picture = reader.video().picture_at(&frame, size)?.to_rgba();
                jpegs[(frame.number - piece.start) as usize] = encoder.encode_compactly(&picture)?;
            }
            if frame.number + 1 >= piece.end {
                break;
            }
            frames.give_way_to_playing();
            self.check()?;
        }
        Ok(jpegs)
    }
}

/// In whole blocks of JPEG's.
fn size_for(video: &Video) -> Size {
    let count = video.index().frame_count();
    let (_, side) = SIDES[SIDES.partition_point(|&(most, _)| most < count)];
    let Size { width, height } = video.size().fit(Size { width: side, height: side });
    Size { width: width.next_multiple_of(16), height: height.next_multiple_of(16) }
}
