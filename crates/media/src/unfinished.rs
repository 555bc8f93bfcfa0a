//! Knows a file again once its download or copy has finished, although that changes its fingerprint.

use std::{
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use clipwright_core::source::PartialFile;

use crate::{
    fingerprint::{fingerprint_of_start, open_regular, sampled},
    holes::BLANK,
    truncation::{Ending, Layout, ending},
};

/// Nothing, for a file that is seen to be whole.
pub fn describe(path: &Path, cut_short: bool) -> io::Result<Option<PartialFile>> {
    let mut file = open_regular(path)?;
    let bytes = file.metadata()?.len();
    // In uncompressed sound a blank is silence.
    let has_blanks = Layout::of(&mut file).is_ok_and(|layout| layout != Layout::Chunks)
        && sampled(&mut file, bytes)?.chunks(BLANK.len()).any(|block| block == BLANK);
    let head = has_blanks.then(|| head(path)).transpose()?;
    let is_whole = !cut_short && !has_blanks && ending(path) == Ending::Whole;
    Ok((!is_whole).then_some(PartialFile { bytes, cut_short, head }))
}

/// A picture's header reads the same however little of the rest has come, so its end is looked at.
pub fn of_still(path: &Path) -> Option<PartialFile> {
    let (mut file, mut end) = (open_regular(path).ok()?, [0; 2]);
    let bytes = file.seek(SeekFrom::End(-2)).ok()? + 2;
    file.read_exact(&mut end).ok()?;
    let ends_a_jpeg_or_png = matches!(end, [0xff, 0xd9] | [0x60, 0x82]);
    (!ends_a_jpeg_or_png).then_some(PartialFile { bytes, cut_short: false, head: None })
}

/// Whether `path` is the file that had this `fingerprint`, with more of it there now.
pub fn has_grown(path: &Path, fingerprint: &str, was: &PartialFile) -> bool {
    let grown = || {
        let bytes = path.metadata()?.len();
        if bytes < was.bytes || bytes == was.bytes && was.head.is_none() {
            return Ok(false);
        }
        let starts_alike = fingerprint_of_start(path, was.bytes)? == fingerprint;
        io::Result::Ok(if bytes > was.bytes {
            starts_alike
        } else {
            !starts_alike && was.head == Some(head(path)?)
        })
    };
    grown().unwrap_or(false)
}

fn head(path: &Path) -> io::Result<String> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(open_regular(path)?.take(BLANK.len() as u64))?;
    Ok(hasher.finalize().to_hex()[..32].to_owned())
}
