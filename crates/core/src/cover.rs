//! Parts of the picture that evidence goes out without, such as a title that names the answer.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A side of the picture, in the units of a [`Cover`].
pub const WHOLE: u32 = 10_000;

/// A rectangle in ten-thousandths of the picture as displayed, so it fits the picture at any size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Cover {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Cover {
    /// The columns and the rows to hide: every pixel that the rectangle touches.
    pub fn pixels(self, width: u32, height: u32) -> (Range<usize>, Range<usize>) {
        (touched(self.left, self.right, width), touched(self.top, self.bottom, height))
    }
}

fn touched(one: u32, other: u32, side: u32) -> Range<usize> {
    let scaled = |edge: u32| edge.min(WHOLE) as usize * side as usize;
    scaled(one.min(other)) / WHOLE as usize..scaled(one.max(other)).div_ceil(WHOLE as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_outwards_and_stays_inside_the_picture() {
        let cover = Cover { left: 2500, top: 5000, right: 5000, bottom: 10_000 };
        assert_eq!(cover.pixels(161, 121), (40..81, 60..121));
        let upside_down = Cover { left: u32::MAX, top: 5000, right: 5000, bottom: 0 };
        assert_eq!(upside_down.pixels(100, 100), (50..100, 0..50));
    }
}
