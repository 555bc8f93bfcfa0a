//! How a video's proxy is divided, and which part is made next.

use std::ops::Range;

/// Short GOPs are joined until they have this many frames, so that the files don't become countless.
const FEWEST_FRAMES: u32 = 24;
/// A long GOP is split, so that its first frames serve before its last are made.
const MOST_FRAMES: u32 = 64;
/// People mostly move forwards, so what lies behind counts as this much further.
const BEHIND: u64 = 2;

#[derive(Debug, PartialEq, Eq)]
pub struct Piece {
    pub frames: Range<u32>,
    /// The frames that are decoded in one go with these.
    run: Range<u32>,
}

impl Piece {
    /// The least is made first. A run's pieces come in order, so no frame is decoded twice.
    pub fn rank(&self, playhead: u32) -> (u64, u32) {
        let (ahead, behind) =
            (self.run.start.saturating_sub(playhead), playhead.saturating_sub(self.run.end - 1));
        (u64::from(ahead) + BEHIND * u64::from(behind), self.frames.start)
    }
}

/// In order.
pub fn divide(keyframes: &[u32], count: u32) -> Vec<Piece> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for &end in keyframes.iter().chain([&count]) {
        if end > start && (end - start >= FEWEST_FRAMES || end == count) {
            let length = (end - start).div_ceil((end - start).div_ceil(MOST_FRAMES));
            let piece = |first: u32| Piece { frames: first..end.min(first + length), run: start..end };
            pieces.extend((start..end).step_by(length as usize).map(piece));
            start = end;
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_playheads_gop_comes_first_and_each_gop_from_its_start() {
        let mut pieces = divide(&[0, 10, 20, 30, 130, 230, 330], 335);
        pieces.sort_by_key(|piece| piece.rank(190));
        let order: Vec<_> = pieces.into_iter().map(|piece| piece.frames).collect();
        assert_eq!(order, [130..180, 180..230, 230..280, 280..330, 30..80, 80..130, 330..335, 0..30]);
    }
}
