//! Notices a file that ends before its container says it should: a copy or a download that was cut short.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use crate::decode::edit_list::big_endian;

pub fn is_truncated(path: &Path) -> bool {
    File::open(path).and_then(|mut file| check(&mut file)).unwrap_or(false)
}

fn opens_mp4(head: &[u8]) -> bool {
    matches!(&head[4..8], b"ftyp" | b"moov" | b"mdat" | b"wide" | b"free" | b"skip")
}

fn check(file: &mut File) -> io::Result<bool> {
    let length = file.metadata()?.len();
    let head: [u8; 200] = read_at(file, 0)?;
    if opens_mp4(&head) {
        return overruns(file, length, mp4_box);
    }
    match head {
        [0x1a, 0x45, 0xdf, 0xa3, ..] => overruns(file, length, matroska_element),
        [b'R', b'I', b'F', b'F', ..] => overruns(file, length, riff_chunk),
        _ if head[0] == 0x47 && head[188] == 0x47 => Ok(length % 188 != 0),
        _ if head[4] == 0x47 && head[196] == 0x47 => Ok(length % 192 != 0),
        _ => Ok(false),
    }
}

/// Walks the top-level parts. `size_of` gives none for a part that runs to the end, or for trailing junk.
fn overruns(file: &mut File, length: u64, size_of: fn([u8; 16]) -> Option<u64>) -> io::Result<bool> {
    let mut at = 0u64;
    while at + 16 <= length {
        let Some(size) = size_of(read_at(file, at)?) else { break };
        at = at.saturating_add(size);
        if at > length {
            return Ok(true);
        }
    }
    Ok(false)
}

fn mp4_box(header: [u8; 16]) -> Option<u64> {
    let size = match big_endian(&header[..4]) {
        1 => big_endian(&header[8..]),
        size => size,
    };
    (size >= 8 && header[4..8].iter().all(u8::is_ascii_lowercase)).then_some(size)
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

fn riff_chunk(header: [u8; 16]) -> Option<u64> {
    let size = u32::from_le_bytes([header[4], header[5], header[6], header[7]]);
    (header.starts_with(b"RIFF") && size < i32::MAX as u32 - 64).then_some(8 + u64::from(size))
}

fn read_at<const N: usize>(file: &mut File, at: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(at))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
