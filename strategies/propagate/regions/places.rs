//! A set of places in a few machine words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Places<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Places<WORDS> {
    pub const NONE: Self = Places([0; WORDS]);

    #[inline]
    pub fn only(place: usize) -> Self {
        Places(from_fn(|word| u64::from(word == place / 64) << (place % 64)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn contains(&self, place: usize) -> bool {
        self.0[place / 64 % WORDS] >> (place % 64) & 1 != 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self = self - Places::only(first);
            Some(first)
        })
    }

    /// Each place moved up by `step`, which is from 1 to 63.
    #[inline]
    pub fn up(self, step: u32) -> Self {
        let carry = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> (64 - step) };
        Places(from_fn(|word| self.0[word] << step | carry(word)))
    }

    /// Each place moved down by `step`, which is from 1 to 63.
    #[inline]
    pub fn down(self, step: u32) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |above| above << (64 - step));
        Places(from_fn(|word| self.0[word] >> step | carry(word)))
    }
}

impl<const WORDS: usize> BitOr for Places<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Places(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitOrAssign for Places<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for Places<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Places(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Sub for Places<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Places(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
