//! An MP4 or MOV track's edit list: which parts of the stored stream are shown, and when.
//!
//! GStreamer's demuxer misplaces an edit's edges and drops packets near its end when the stream has B-frames.
//! So the list is read here, and hidden from the demuxer, which then gives every packet with its stored time.

use std::{fs::File, io, ops::Range, path::Path};

use clipwright_core::time::Nanos;

use crate::mp4::{Boxes, big_endian, optional};

/// Time scales round, so an edit's edge is taken to be met this closely.
const ROUNDING: Nanos = 1_000;
/// The fixed fields of a video sample entry, which its boxes follow.
const PICTURE_ENTRY_BYTES: u64 = 78;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub stored: Range<Nanos>,
    pub shown_from: Nanos,
}

#[derive(Clone, Debug, Default)]
pub struct EditList {
    pub edits: Vec<Edit>,
    /// How long the edited track is, where the list says.
    pub duration: Option<Nanos>,
    /// Bytes to show the demuxer in place of the file's: the list, and the edited length that it would stop at.
    pub disguises: Vec<(u64, Vec<u8>)>,
}

impl EditList {
    /// Empty for another kind of file, and for a track without a list.
    pub fn read(path: &Path, track: u32) -> io::Result<Self> {
        let mut boxes = Boxes(File::open(path)?);
        let mut list = optional(boxes.edit_list(track))?.unwrap_or_default();
        list.disguises.extend(optional(boxes.hidden_full_range(track))?.flatten());
        Ok(list)
    }

    /// When a picture with this stored time is shown; none if it is cut.
    pub fn shown_at(&self, stored: Nanos) -> Option<Nanos> {
        if self.edits.is_empty() {
            return Some(stored);
        }
        let edit = self.edits.iter().find(|edit| edit.stored.contains(&stored.saturating_add(ROUNDING)))?;
        Some(edit.shown_from.saturating_add(stored.saturating_sub(edit.stored.start.max(0))))
    }
}

impl Boxes {
    fn edit_list(&mut self, wanted: u32) -> io::Result<EditList> {
        let movie = self.movie()?;
        let movie_scale = self.number_after_dates(&movie, b"mvhd")?;
        // As in ffmpeg, the list of a fragmented file moves its times and cuts nothing.
        let cuts = optional(self.find(&movie, b"mvex"))?.is_none();
        let track = self.track(&movie, wanted)?;
        let (media, holder) = (self.find(&track, b"mdia")?, self.find(&track, b"edts")?);
        let scale = self.number_after_dates(&media, b"mdhd")?;
        let list = self.find(&holder, b"elst")?;
        let (width, list) = (self.time_width(&list)?, self.bytes(&list)?);

        let nanos = |ticks: u128, scale: u64| {
            (ticks * 1_000_000_000 / u128::from(scale.max(1))).min(1 << 61) as Nanos
        };
        let (mut edits, mut shown_from) = (Vec::new(), 0 as Nanos);
        for entry in list.get(8..).unwrap_or_default().chunks_exact(2 * width + 4) {
            let [length, start] = [0, width].map(|at| u128::from(big_endian(&entry[at..at + width])));
            let ticks =
                (length * u128::from(scale) + u128::from(movie_scale / 2)) / u128::from(movie_scale.max(1));
            let is_pause = entry[width] >= 0x80;
            if !is_pause {
                let end = if cuts && length > 0 { nanos(start + ticks, scale) } else { Nanos::MAX };
                let start = nanos(start, scale);
                edits.push(match cuts {
                    true => Edit { stored: start..end, shown_from },
                    false => Edit { stored: Nanos::MIN..end, shown_from: shown_from - start },
                });
            }
            shown_from = shown_from.saturating_add(nanos(length, movie_scale));
        }
        let mut disguises = vec![(holder.start - 4, b"free".to_vec())];
        if cuts {
            // A movie's length may be unknown. A track's can't, so it becomes longer than any.
            disguises.push(self.other_duration(&movie, b"mvhd", 0)?);
            disguises.push(self.other_duration(&media, b"mdhd", scale * 1_000_000)?);
        }
        Ok(EditList { edits, duration: cuts.then_some(shown_from), disguises })
    }

    /// The demuxer misses a colour box's flag for full range, and decoders take its word over the stream's. So
    /// such a box is hidden, where the codec says the same itself.
    fn hidden_full_range(&mut self, wanted: u32) -> io::Result<Option<(u64, Vec<u8>)>> {
        let mut within = self.movie().and_then(|movie| self.track(&movie, wanted))?;
        for name in [b"mdia", b"minf", b"stbl", b"stsd"] {
            within = self.find(&within, name)?;
        }
        let entries = within.start + 8..within.end;
        let Some(entry) = [b"avc1", b"avc3", b"hvc1", b"hev1"]
            .into_iter()
            .find_map(|codec| optional(self.find(&entries, codec)).transpose())
            .transpose()?
        else {
            return Ok(None);
        };
        let colour = self.find(&(entry.start + PICTURE_ENTRY_BYTES..entry.end), b"colr")?;
        let bytes = self.bytes(&colour)?;
        let is_full = bytes.starts_with(b"nclx") && bytes.get(10).is_some_and(|flags| flags & 0x80 != 0);
        Ok(is_full.then(|| (colour.start - 4, b"free".to_vec())))
    }

    /// The duration follows the number after the dates.
    fn other_duration(
        &mut self,
        within: &Range<u64>,
        name: &[u8; 4],
        ticks: u64,
    ) -> io::Result<(u64, Vec<u8>)> {
        let header = self.find(within, name)?;
        Ok(if self.time_width(&header)? == 8 {
            (header.start + 24, ticks.to_be_bytes().to_vec())
        } else {
            (header.start + 16, (ticks.min(u64::from(u32::MAX - 1)) as u32).to_be_bytes().to_vec())
        })
    }
}
