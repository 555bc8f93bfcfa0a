//! Pictures in memory that both processes see. The host lends each, and writes there again once it is given back.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs::File,
    io,
    os::fd::FromRawFd,
    sync::{Arc, mpsc},
};

use gstreamer as gst;
use gstreamer_video::{VideoBufferFlags, VideoFormat, VideoFrameFlags, VideoMeta, prelude::*};
use memmap2::{Mmap, MmapMut, MmapOptions};
use serde::{Deserialize, Serialize};

use crate::decode::local::Decoded;

/// A multiple of any page size.
const ALIGNMENT: u64 = 1 << 16;

#[derive(Serialize, Deserialize)]
pub struct Placed {
    label: usize,
    place: u64,
    length: usize,
    flags: u32,
    /// Given when they change.
    caps: Option<String>,
    layout: Option<Layout>,
}

/// Where a picture's planes lie, since decoders pad them.
#[derive(Serialize, Deserialize)]
struct Layout {
    flags: u32,
    format: String,
    size: (u32, u32),
    offsets: Vec<usize>,
    strides: Vec<i32>,
}

struct Slot {
    place: u64,
    bytes: MmapMut,
    is_lent: bool,
}

pub struct Lender {
    memory: File,
    slots: Vec<Slot>,
    caps: Option<gst::Caps>,
}

impl Lender {
    pub fn new(memory: File) -> Self {
        Self { memory, slots: Vec::new(), caps: None }
    }

    pub fn take_back(&mut self, places: &[u64]) {
        for slot in &mut self.slots {
            slot.is_lent &= !places.contains(&slot.place);
        }
    }

    pub fn lend(&mut self, Decoded { label, buffer, caps }: &Decoded) -> io::Result<Placed> {
        let bytes = buffer.map_readable().map_err(io::Error::other)?;
        let slot = self.free_slot(bytes.len())?;
        slot.bytes.copy_from_slice(&bytes);
        slot.is_lent = true;
        Ok(Placed {
            label: *label,
            place: slot.place,
            length: bytes.len(),
            flags: buffer.video_flags().bits(),
            caps: (self.caps.replace(caps.clone()).as_ref() != Some(caps)).then(|| caps.to_string()),
            layout: buffer.meta::<VideoMeta>().map(|meta| Layout {
                flags: meta.video_frame_flags().bits(),
                format: meta.format().to_string(),
                size: (meta.width(), meta.height()),
                offsets: meta.offset().to_vec(),
                strides: meta.stride().to_vec(),
            }),
        })
    }

    fn free_slot(&mut self, length: usize) -> io::Result<&mut Slot> {
        let free = self.slots.iter().position(|slot| !slot.is_lent && slot.bytes.len() == length);
        let at = free.unwrap_or(self.slots.len());
        if free.is_none() {
            let place = self.memory.metadata()?.len().next_multiple_of(ALIGNMENT);
            self.memory.set_len(place + length as u64)?;
            // SAFETY: the file never shrinks, and the other process only reads it.
            let bytes = unsafe { MmapOptions::new().offset(place).len(length).map_mut(&self.memory)? };
            self.slots.push(Slot { place, bytes, is_lent: false });
        }
        Ok(&mut self.slots[at])
    }
}

struct Loan {
    place: u64,
    bytes: Arc<Mmap>,
    give_back: mpsc::Sender<u64>,
}

impl AsRef<[u8]> for Loan {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.give_back.send(self.place).ok();
    }
}

pub struct Borrower {
    memory: File,
    mapped: HashMap<u64, Arc<Mmap>>,
    caps: gst::Caps,
    give_back: mpsc::Sender<u64>,
    given_back: mpsc::Receiver<u64>,
}

impl Borrower {
    pub fn new() -> io::Result<Self> {
        // SAFETY: the name is a C string, and the new descriptor has no other owner.
        let memory = unsafe {
            match libc::memfd_create(c"pictures".as_ptr(), libc::MFD_CLOEXEC) {
                -1 => return Err(io::Error::last_os_error()),
                descriptor => File::from_raw_fd(descriptor),
            }
        };
        let (give_back, given_back) = mpsc::channel();
        Ok(Self { memory, mapped: HashMap::new(), caps: gst::Caps::new_empty(), give_back, given_back })
    }

    pub fn memory(&self) -> &File {
        &self.memory
    }

    /// The places of the pictures that have been dropped since the last call.
    pub fn given_back(&self) -> Vec<u64> {
        self.given_back.try_iter().collect()
    }

    pub fn borrow(&mut self, placed: Placed) -> io::Result<Decoded> {
        let Placed { label, place, length, flags, caps, layout } = placed;
        if let Some(caps) = caps {
            self.caps = caps.parse().map_err(io::Error::other)?;
        }
        let bytes = match self.mapped.entry(place) {
            Entry::Occupied(mapped) => mapped.get().clone(),
            Entry::Vacant(new) => {
                // SAFETY: the file never shrinks, and the host leaves a place alone while it is lent.
                let bytes = unsafe { MmapOptions::new().offset(place).len(length).map(&self.memory)? };
                new.insert(Arc::new(bytes)).clone()
            }
        };
        let mut buffer = gst::Buffer::from_slice(Loan { place, bytes, give_back: self.give_back.clone() });
        let writable = buffer.make_mut();
        writable.set_video_flags(VideoBufferFlags::from_bits_truncate(flags));
        if let Some(Layout { flags, format, size: (width, height), offsets, strides }) = layout {
            let (flags, format) =
                (VideoFrameFlags::from_bits_truncate(flags), VideoFormat::from_string(&format));
            VideoMeta::add_full(writable, flags, format, width, height, &offsets, &strides)
                .map_err(io::Error::other)?;
        }
        Ok(Decoded { label, buffer, caps: self.caps.clone() })
    }
}
