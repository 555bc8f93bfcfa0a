//! The boxes that an MP4 or MOV file is made of.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::Path,
};

const MOST_BOXES: usize = 100_000;
const MOST_BYTES: u64 = 1 << 20;

pub struct Header {
    pub name: [u8; 4],
    /// With the header. None for a box that runs to the end.
    pub size: Option<u64>,
    length: u64,
}

impl Header {
    /// None if these bytes open no box.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let name = *bytes.get(4..)?.first_chunk()?;
        let (size, length) = match big_endian(&bytes[..4]) {
            0 => (None, 8),
            1 => (Some(big_endian(bytes.get(8..16)?)), 16),
            size => (Some(size), 8),
        };
        size.is_none_or(|size| size >= length).then_some(Self { name, size, length })
    }
}

/// A box is known by the range of the file that holds its content. One that is absent is `NotFound`.
pub struct Boxes(pub File);

impl Boxes {
    pub fn movie(&mut self) -> io::Result<Range<u64>> {
        self.find(&(0..self.0.metadata()?.len()), b"moov")
    }

    /// The first box with this name.
    pub fn find(&mut self, within: &Range<u64>, name: &[u8; 4]) -> io::Result<Range<u64>> {
        let mut at = within.start;
        for _ in 0..MOST_BOXES {
            let bytes = self.bytes(&(at..within.end.min(at + 16)))?;
            let Some(header) = Header::parse(&bytes) else { break };
            let end = header.size.map_or(within.end, |size| at.saturating_add(size).min(within.end));
            if header.name == *name {
                return Ok(at + header.length..end);
            }
            at = end;
        }
        Err(io::Error::new(io::ErrorKind::NotFound, format!("it has no {} box", name.escape_ascii())))
    }

    pub fn bytes(&mut self, range: &Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.seek(SeekFrom::Start(range.start))?;
        (&self.0).take(range.end.saturating_sub(range.start).min(MOST_BYTES)).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn track(&mut self, movie: &Range<u64>, wanted: u32) -> io::Result<Range<u64>> {
        let mut rest = movie.clone();
        loop {
            let track = self.find(&rest, b"trak")?;
            if self.number_after_dates(&track, b"tkhd")? == u64::from(wanted) {
                return Ok(track);
            }
            rest.start = track.end;
        }
    }

    /// Header boxes start with two dates, and then a time scale or a track's id.
    pub fn number_after_dates(&mut self, within: &Range<u64>, name: &[u8; 4]) -> io::Result<u64> {
        let header = self.find(within, name)?;
        let at = 4 + 2 * self.time_width(&header)?;
        self.bytes(&header)?.get(at..at + 4).map(big_endian).ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    /// The part of a header's matrix that turns, mirrors and scales. It lies this far past the header's times.
    fn matrix(&mut self, within: &Range<u64>, name: &[u8; 4], past_times: usize) -> io::Result<Matrix> {
        let header = self.find(within, name)?;
        let at = 4 + 3 * self.time_width(&header)? + past_times;
        let bytes = self.bytes(&header)?;
        let cells = bytes.get(at..at + 20).ok_or(io::ErrorKind::NotFound)?.as_chunks().0;
        Ok([[0, 1], [3, 4]].map(|row| row.map(|cell| f64::from(i32::from_be_bytes(cells[cell])))))
    }

    /// How many bytes a time takes in this box, which its version decides.
    pub fn time_width(&mut self, content: &Range<u64>) -> io::Result<usize> {
        Ok(if self.bytes(&(content.start..content.start + 1))? == [1] { 8 } else { 4 })
    }
}

/// Where a step to the right goes on the screen, and where a step down goes.
pub type Matrix = [[f64; 2]; 2];

/// The track's own, and then the movie's. GStreamer reads only those that turn.
pub fn display_matrix(path: &Path, track: u32) -> io::Result<Option<Matrix>> {
    let mut boxes = Boxes(File::open(path)?);
    optional(boxes.movie().and_then(|movie| {
        let track = boxes.track(&movie, track)?;
        let (own, whole) = (boxes.matrix(&track, b"tkhd", 24)?, boxes.matrix(&movie, b"mvhd", 20)?);
        // Some writers leave the movie's blank.
        let is_blank = whole == Matrix::default();
        Ok(if is_blank {
            own
        } else {
            own.map(|[x, y]| [0, 1].map(|to| x * whole[0][to] + y * whole[1][to]))
        })
    }))
}

/// Tells a box that is absent from one that can't be read.
pub fn optional<T>(found: io::Result<T>) -> io::Result<Option<T>> {
    match found {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

pub fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn movie_in(bytes: &[u8]) -> Option<Range<u64>> {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes).unwrap();
        optional(Boxes(file).movie()).unwrap()
    }

    #[test]
    fn a_size_may_be_short_long_or_left_open() {
        assert_eq!(movie_in(b"\0\0\0\x08free\0\0\0\x0amoov..\0\0\0\x08free"), Some(16..18));
        assert_eq!(movie_in(b"\0\0\0\x01mdat\0\0\0\0\0\0\0\x11.\0\0\0\0moov..."), Some(25..28));
    }

    #[test]
    fn an_impossible_size_ends_the_search() {
        assert_eq!(movie_in(b"\0\0\0\x04free\0\0\0\x08moov"), None);
        assert_eq!(movie_in(b"\0\0\0\x01mdat\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\x08moov"), None);
    }
}
