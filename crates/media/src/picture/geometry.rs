//! Sizes, and which way up a picture goes.

use std::f64::consts::FRAC_PI_2;

use serde::{Deserialize, Serialize};

use super::Rgba;
use crate::{
    error::{Problem, Result},
    mp4::Matrix,
};

const MAX_SIDE: u32 = 16_384;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// The largest size of the same shape inside `within`, but never larger than this one.
    pub fn fit(self, within: Self) -> Self {
        let share = |room: u32, side: u32| f64::from(room) / f64::from(side.max(1));
        let scale = share(within.width, self.width).min(share(within.height, self.height)).min(1.0);
        let side = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
        Self { width: side(self.width), height: side(self.height) }
    }

    pub(crate) fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) fn check_limit(self) -> Result<()> {
        match self.width.max(self.height) > MAX_SIDE {
            true => Err(Problem::TooLarge { width: self.width, height: self.height, limit: MAX_SIDE }),
            false => Ok(()),
        }
    }
}

/// Clockwise quarter turns, then perhaps a mirroring from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    quarter_turns: u8,
    mirrored: bool,
}

impl Orientation {
    /// From GStreamer's `rotate-90` or `flip-rotate-270`.
    pub fn from_tag(tag: Option<&str>) -> Self {
        let tag = tag.unwrap_or_default();
        let degrees: u16 = tag.rsplit('-').next().and_then(|number| number.parse().ok()).unwrap_or(0);
        Self { quarter_turns: (degrees / 90 % 4) as u8, mirrored: tag.starts_with("flip") }
    }

    /// A matrix that slants the picture is ignored.
    pub fn from_matrix([right, down]: Matrix) -> Self {
        let mirrored = right[0] * down[1] < right[1] * down[0];
        let turns = right[1].atan2(if mirrored { -right[0] } else { right[0] }) / FRAC_PI_2;
        match (turns - turns.round()).abs() < 1.0 / 90.0 {
            true => Self { quarter_turns: turns.round().rem_euclid(4.0) as u8, mirrored },
            false => Self::default(),
        }
    }

    /// From the stored size to the shown one, or back.
    pub fn turn(self, size: Size) -> Size {
        if self.quarter_turns % 2 == 1 { Size { width: size.height, height: size.width } } else { size }
    }

    /// Which way something that points right and down in the stored picture points in the shown one.
    pub fn direction(self, stored: [f32; 2]) -> [f32; 2] {
        let [right, down] = (0..self.quarter_turns).fold(stored, |[right, down], _| [-down, right]);
        [if self.mirrored { -right } else { right }, down]
    }

    pub fn apply(self, stored: Rgba) -> Rgba {
        if self == Self::default() {
            return stored;
        }
        let size = self.turn(stored.size);
        let (width, height) = (stored.size.width as isize, stored.size.height as isize);
        let (mut corner, mut right, down) = match self.quarter_turns {
            0 => (0, 1, width),
            1 => ((height - 1) * width, -width, 1),
            2 => (height * width - 1, -1, -width),
            _ => (width - 1, width, -1),
        };
        if self.mirrored {
            (corner, right) = (corner + right * (size.width as isize - 1), -right);
        }
        let from = stored.bytes.as_chunks::<4>().0;
        let mut turned = Rgba::blank(size);
        for (y, row) in turned.rows_mut().enumerate() {
            let start = corner + down * y as isize;
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = from[(start + right * x as isize) as usize];
            }
        }
        turned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_clockwise_then_mirrors() {
        let turned = |tag| {
            let bytes = (1..=6).flat_map(|pixel| [pixel; 4]).collect();
            let picture =
                Orientation::from_tag(Some(tag)).apply(Rgba { size: Size { width: 3, height: 2 }, bytes });
            picture.bytes.into_iter().step_by(4).collect::<Vec<u8>>()
        };
        assert_eq!(turned("rotate-90"), [4, 1, 5, 2, 6, 3]);
        assert_eq!(turned("rotate-180"), [6, 5, 4, 3, 2, 1]);
        assert_eq!(turned("rotate-270"), [3, 6, 2, 5, 1, 4]);
        assert_eq!(turned("flip-rotate-0"), [3, 2, 1, 6, 5, 4]);
    }
}
