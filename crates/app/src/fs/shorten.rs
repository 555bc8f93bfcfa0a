//! Files that grow at their end, and lose a torn end after a crash.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom},
    path::Path,
};

/// Not in append mode, in which Windows refuses to shorten a file. So lock it, and write only at its end.
pub fn open_growing(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// What is written next goes at the new end.
pub fn shorten(file: &mut File, length: u64) -> io::Result<()> {
    file.set_len(length)?;
    file.seek(SeekFrom::Start(length)).map(drop)
}
