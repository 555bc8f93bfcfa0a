//! Notices a file that has lost a piece in its middle. Demuxers skip such a piece without a word, and what they
//! give then looks like a recording that was paused.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    sync::OnceLock,
};

use crate::{
    mp4::big_endian,
    truncation::{Layout, ogg_page_length},
};

/// Longer than any frame of MP3 or AAC.
pub const BLANK: [u8; 4096] = [0; 4096];

/// Finding out reads the whole file, so it is done once, and only on suspicion.
#[derive(Debug)]
pub struct Holes {
    path: PathBuf,
    found: OnceLock<bool>,
}

impl Holes {
    pub fn of(path: &Path) -> Self {
        Self { path: path.to_owned(), found: OnceLock::new() }
    }

    /// A piece that can't be read is as good as lost.
    pub fn any(&self) -> bool {
        *self.found.get_or_init(|| search(&self.path).unwrap_or(true))
    }
}

pub fn search(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let (length, layout) = (file.metadata()?.len(), Layout::of(&mut file)?);
    let file = BufReader::new(file);
    match layout {
        Layout::Matroska => in_matroska(file, length),
        Layout::Transport { packet } => in_transport_stream(file, packet),
        Layout::Ogg => in_ogg(file, length),
        Layout::SoundFrames { start } => has_blank(file, start),
        Layout::Mp4 | Layout::Chunks | Layout::Other => Ok(false),
    }
}

/// Each element must lead to the next.
fn in_matroska(mut file: BufReader<File>, length: u64) -> io::Result<bool> {
    const SEGMENT: u64 = 0x1853_8067;
    const CLUSTER: u64 = 0x1f43_b675;
    let (mut at, mut end) = (0, length);
    while at < end {
        let (Some((id, id_width @ ..=4)), Some((size, width))) = (number(&mut file), number(&mut file))
        else {
            return Ok(true);
        };
        let unknown = (1 << (7 * width)) - 1;
        at += id_width + width;
        match (id, size & unknown) {
            (SEGMENT, size) if size != unknown => end = at + size,
            (SEGMENT | CLUSTER, _) => {}
            (_, size) => {
                at += size;
                if at > end {
                    break;
                }
                file.seek_relative(size as i64)?;
            }
        }
    }
    Ok(at > end)
}

/// Matroska's number of any width, with the bit that marks the width, and that width.
fn number(file: &mut impl BufRead) -> Option<(u64, u64)> {
    let width = file.fill_buf().ok()?.first()?.leading_zeros() as usize + 1;
    let mut bytes = [0; 8];
    file.read_exact(bytes.get_mut(..width)?).ok()?;
    Some((big_endian(&bytes[..width]), width as u64))
}

/// Each packet opens with the same byte, and counts on from the last of its stream.
fn in_transport_stream(mut file: impl Read, packet: usize) -> io::Result<bool> {
    const PADDING: u64 = 0x1fff;
    let (mut bytes, mut counts) = (vec![0; packet], HashMap::new());
    while fill(&mut file, &mut bytes)? {
        let header = &bytes[packet - 188..];
        let (stream, count) = (big_endian(&header[1..3]) & PADDING, header[3] & 0x0f);
        let starts_afresh = header[3] & 0x20 != 0 && header[4] > 0 && header[5] & 0x80 != 0;
        let skips = counts.insert(stream, count).is_some_and(|last| count.wrapping_sub(last) & 0x0f > 1);
        if header[0] != 0x47 || skips && stream != PADDING && !starts_afresh {
            return Ok(true);
        }
    }
    Ok(false)
}

fn in_ogg(mut file: BufReader<File>, length: u64) -> io::Result<bool> {
    let (mut at, mut header) = (0, [0; 27 + 255]);
    // A tag may follow the last page.
    while at + 1024 < length {
        file.read_exact(&mut header)?;
        let Some(page) = ogg_page_length(&header) else { return Ok(true) };
        at += page as u64;
        file.seek_relative(page as i64 - header.len() as i64)?;
    }
    Ok(false)
}

/// False at the end of the file.
fn fill(file: &mut impl Read, bytes: &mut [u8]) -> io::Result<bool> {
    match file.read_exact(bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}

fn has_blank(mut file: BufReader<File>, start: u64) -> io::Result<bool> {
    // Padding often follows the tag.
    file.seek_relative(start as i64)?;
    let (mut block, mut has_begun) = (BLANK, false);
    while fill(&mut file, &mut block)? {
        if block == BLANK && has_begun {
            return Ok(true);
        }
        has_begun |= block != BLANK;
    }
    Ok(false)
}
