//! Notices a file that ends before its container says it should: a copy or a download that was cut short.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use crate::mp4::{Header, big_endian};

/// An Ogg page is never longer.
const LONGEST_PAGE: u64 = 65_307;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Whole,
    CutShort,
    /// The format doesn't say how long it is.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Mp4,
    Matroska,
    /// WAV, AVI and AIFF.
    Chunks,
    Transport {
        packet: usize,
    },
    Ogg,
    /// MP3 or AAC, after any tag.
    SoundFrames {
        start: u64,
    },
    Other,
}

impl Layout {
    /// Leaves the file at its start.
    pub fn of(file: &mut File) -> io::Result<Self> {
        if file.metadata()?.len() < 200 {
            return file.rewind().map(|()| Self::Other);
        }
        let head: [u8; 200] = read_at(file, 0)?;
        file.rewind()?;
        Ok(match head {
            _ if matches!(&head[4..8], b"ftyp" | b"moov" | b"mdat" | b"wide" | b"free" | b"skip") => {
                Self::Mp4
            }
            [0x1a, 0x45, 0xdf, 0xa3, ..] => Self::Matroska,
            _ if matches!(&head[..4], b"RIFF" | b"RF64" | b"FORM") => Self::Chunks,
            _ if head.starts_with(b"OggS") => Self::Ogg,
            _ if head.starts_with(b"ID3") => {
                let tag = head[6..10].iter().fold(0, |size, &byte| size << 7 | u64::from(byte));
                Self::SoundFrames { start: 10 + tag }
            }
            _ if head[0] == 0x47 && head[188] == 0x47 => Self::Transport { packet: 188 },
            _ if head[4] == 0x47 && head[196] == 0x47 => Self::Transport { packet: 192 },
            [0xff, 0xe0..=0xff, ..] => Self::SoundFrames { start: 0 },
            _ => Self::Other,
        })
    }
}

pub fn is_truncated(path: &Path) -> bool {
    ending(path) == Ending::CutShort
}

pub fn ending(path: &Path) -> Ending {
    File::open(path).and_then(|mut file| check(&mut file)).unwrap_or(Ending::Unknown)
}

fn check(file: &mut File) -> io::Result<Ending> {
    let length = file.metadata()?.len();
    let cut_short = match Layout::of(file)? {
        Layout::Mp4 => return walk(file, length, mp4_box),
        Layout::Matroska => return walk(file, length, matroska_element),
        // Some writers count the first chunk's own header in its size.
        Layout::Chunks => return walk(file, length + 8, chunk),
        Layout::Transport { packet } => length % packet as u64 != 0 || read_at(file, length - 188)? != [0x47],
        Layout::Ogg => {
            let mut tail = Vec::new();
            file.seek(SeekFrom::Start(length.saturating_sub(LONGEST_PAGE)))?;
            file.read_to_end(&mut tail)?;
            let last = tail.windows(4).rposition(|bytes| bytes == b"OggS").map(|at| &tail[at..]);
            last.is_none_or(|page| ogg_page_length(page).is_none_or(|stated| stated > page.len()))
        }
        Layout::SoundFrames { start } => {
            mp3_bytes(&read_at(file, start)?).is_some_and(|stated| stated > length)
        }
        Layout::Other => false,
    };
    Ok(if cut_short { Ending::CutShort } else { Ending::Unknown })
}

/// Walks the top-level parts. `size_of` gives none for a part that runs to the end, or for trailing junk.
fn walk(file: &mut File, length: u64, size_of: fn([u8; 16]) -> Option<u64>) -> io::Result<Ending> {
    let (mut at, mut in_fragments) = (0u64, false);
    while at + 16 <= length {
        let header = read_at(file, at)?;
        let Some(size) = size_of(header) else { return Ok(Ending::Unknown) };
        in_fragments |= &header[4..8] == b"moof";
        at = at.saturating_add(size);
    }
    Ok(match at > length {
        true => Ending::CutShort,
        false if in_fragments => Ending::Unknown,
        false => Ending::Whole,
    })
}

pub fn ogg_page_length(page: &[u8]) -> Option<usize> {
    let sizes = page.get(27..27 + usize::from(*page.get(26)?)).filter(|_| page.starts_with(b"OggS"))?;
    Some(27 + sizes.len() + sizes.iter().map(|&size| usize::from(size)).sum::<usize>())
}

/// How long the stream is, as most encoders note in its first frame.
fn mp3_bytes(frame: &[u8; 64]) -> Option<u64> {
    let note = &frame[frame.windows(4).position(|name| name == b"Xing" || name == b"Info")?..];
    let has_frames_and_bytes = note.get(7)? & 3 == 3;
    note.get(12..16).filter(|_| has_frames_and_bytes).map(big_endian)
}

fn mp4_box(header: [u8; 16]) -> Option<u64> {
    Header::parse(&header).filter(|header| header.name.iter().all(u8::is_ascii_lowercase))?.size
}

fn matroska_element(header: [u8; 16]) -> Option<u64> {
    let width = header[4].leading_zeros() as usize + 1;
    if width > 8 || !matches!(header[..4], [0x1a, 0x45, 0xdf, 0xa3] | [0x18, 0x53, 0x80, 0x67]) {
        return None;
    }
    let unknown = (1 << (7 * width)) - 1;
    let size = big_endian(&header[4..4 + width]) & unknown;
    (size != unknown).then_some(4 + width as u64 + size)
}

fn chunk(header: [u8; 16]) -> Option<u64> {
    let size = match &header[..4] {
        b"RIFF" => u64::from(u32::from_le_bytes(*header[4..].first_chunk()?)),
        b"FORM" => big_endian(&header[4..8]),
        _ => return None,
    };
    (size < i32::MAX as u64 - 64).then_some(8 + size)
}

fn read_at<const N: usize>(file: &mut File, at: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(at))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
