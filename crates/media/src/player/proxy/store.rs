//! A proxy's files. Each holds one piece: where each frame's JPEG starts and the last ends, and then the JPEGs.

use std::{
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::cache::{Cache, CacheKey};

/// For the proxies of all videos together.
const BUDGET_BYTES: u64 = 4_000_000_000;
/// Trimming looks at every file, so it makes this much room at a time.
const ROOM_BYTES: u64 = 200_000_000;
/// No frame of a proxy comes near this.
const LARGEST_JPEG: u32 = 4 << 20;

/// What may be written before the next trim.
static ROOM_LEFT: AtomicU64 = AtomicU64::new(0);

pub struct Store {
    cache: Cache,
    key: CacheKey,
    stream: u32,
}

impl Store {
    pub fn new(cache: &Cache, key: CacheKey, stream: u32) -> Self {
        Self { cache: cache.for_proxies(), key, stream }
    }

    pub fn has(&self, piece: &Range<u32>) -> bool {
        self.cache.open(&self.key, &self.name(piece)).is_ok()
    }

    /// A frame that can't be decoded has no bytes.
    pub fn write(&self, piece: &Range<u32>, jpegs: &[Vec<u8>]) -> io::Result<()> {
        let mut end = 4 * (jpegs.len() + 1);
        let mut bytes = (end as u32).to_le_bytes().to_vec();
        for jpeg in jpegs {
            end += jpeg.len();
            bytes.extend((end as u32).to_le_bytes());
        }
        bytes.extend(jpegs.concat());
        if ROOM_LEFT.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(end as u64)).is_err() {
            self.cache.trim_to(BUDGET_BYTES - ROOM_BYTES);
            ROOM_LEFT.store(ROOM_BYTES.saturating_sub(end as u64), Relaxed);
        }
        self.cache.write_if_room(&self.key, &self.name(piece), &bytes)
    }

    /// Fails for a piece that has gone or is damaged, and then leaves none, so that it will be made again.
    pub fn read(&self, piece: &Range<u32>, frame: u32) -> io::Result<Option<Vec<u8>>> {
        let read = || {
            let (mut file, mut edges) = (self.cache.open(&self.key, &self.name(piece))?, [[0; 4]; 2]);
            file.seek(SeekFrom::Start(4 * u64::from(frame - piece.start)))?;
            file.read_exact(edges.as_flattened_mut())?;
            let [start, end] = edges.map(u32::from_le_bytes);
            let length = end.checked_sub(start).filter(|&length| start > 0 && length <= LARGEST_JPEG);
            let mut jpeg = vec![0; length.ok_or(io::ErrorKind::InvalidData)? as usize];
            file.seek(SeekFrom::Start(start.into()))?;
            file.read_exact(&mut jpeg)?;
            match jpeg[..] {
                [] => Ok(None),
                [0xff, 0xd8, .., 0xff, 0xd9] => Ok(Some(jpeg)),
                _ => Err(io::ErrorKind::InvalidData.into()),
            }
        };
        read().inspect_err(|_| self.cache.remove(&self.key, &self.name(piece)))
    }

    fn name(&self, piece: &Range<u32>) -> String {
        format!("{}-{}-{}", self.stream, piece.start, piece.end)
    }
}
