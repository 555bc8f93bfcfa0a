//! A set of option letters: a key, or what a reply picked.

use std::{fmt, ops::BitOr};

use serde::{Deserialize, Serialize};

use crate::item::LETTERS;

/// Bit 0 is A.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Letters(u32);

impl Letters {
    pub const NONE: Self = Self(0);

    /// Empty past Z.
    pub fn at(position: usize) -> Self {
        if position < LETTERS { Self(1 << position) } else { Self::NONE }
    }

    /// A, B, … for this many options.
    pub fn first(count: usize) -> Self {
        Self((1 << count.min(LETTERS)) - 1)
    }

    /// In either case.
    pub fn of(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self::at(letter.to_ascii_uppercase() as usize - 'A' as usize))
    }

    /// "C", "a, c" or "AC".
    pub fn parse(text: &str) -> Option<Self> {
        text.chars().filter(|c| !matches!(c, ',' | ' ')).map(Self::of).collect()
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, position: usize) -> bool {
        self.meets(Self::at(position))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.without(other).is_empty()
    }

    pub fn shared(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn positions(self) -> impl Iterator<Item = usize> {
        (0..(u32::BITS - self.0.leading_zeros()) as usize).filter(move |&position| self.has(position))
    }

    /// The position, if there is exactly one.
    pub fn single(self) -> Option<usize> {
        (self.len() == 1).then(|| self.0.trailing_zeros() as usize)
    }
}

impl BitOr for Letters {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Self> for Letters {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

/// "A,C", as answer cells have it.
impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (written, position) in self.positions().enumerate() {
            write!(f, "{}{}", if written > 0 { "," } else { "" }, char::from(b'A' + position as u8))?;
        }
        Ok(())
    }
}
