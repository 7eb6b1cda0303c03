//! The digits of a grid or a layer, which need not start at 1.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Alphabet, Digits, PuzzleError, serde_as_text};

/// An unbroken run of digits, such as 0 to 8.
///
/// Grids and [`Digits`] hold *values*, which count from 1 for the lowest digit, so that 0 stays a
/// blank. The *number* is the digit that people see, and that rules add and multiply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DigitRange {
    lowest: u8,
    size: u8,
}

impl DigitRange {
    /// The greatest digit that has a symbol.
    pub const HIGHEST: u8 = 32;

    pub const fn from_one(size: u8) -> DigitRange {
        DigitRange { lowest: 1, size }
    }

    pub fn new(numbers: RangeInclusive<u8>) -> Result<DigitRange, PuzzleError> {
        let (lowest, highest) = numbers.into_inner();
        if lowest > highest || highest > DigitRange::HIGHEST || highest - lowest >= 32 {
            return Err(PuzzleError::new(format!(
                "the digits {lowest}-{highest} are not supported; take 1 to 32 digits from 0 to 32"
            )));
        }
        Ok(DigitRange { lowest, size: highest - lowest + 1 })
    }

    /// The digits whose values are `value` or less.
    pub const fn up_to(self, value: u8) -> DigitRange {
        DigitRange { size: value, ..self }
    }

    pub const fn lowest(self) -> u8 {
        self.lowest
    }

    pub const fn highest(self) -> u8 {
        self.number(self.size)
    }

    pub const fn size(self) -> u8 {
        self.size
    }

    pub const fn values(self) -> Digits {
        Digits::up_to(self.size)
    }

    pub const fn numbers(self) -> RangeInclusive<u8> {
        self.lowest..=self.highest()
    }

    /// The number of a value, which is not a blank.
    pub const fn number(self, value: u8) -> u8 {
        value - 1 + self.lowest
    }

    pub fn value(self, number: u8) -> Option<u8> {
        self.numbers().contains(&number).then(|| number - self.lowest + 1)
    }

    /// As [`DigitRange::value`], with the words for a number that is out of range.
    pub fn checked_value(self, number: u8) -> Result<u8, PuzzleError> {
        self.value(number).ok_or_else(|| {
            let (lowest, highest) = self.numbers().into_inner();
            PuzzleError::new(format!("digit {number} is not from {lowest} to {highest}"))
        })
    }

    pub fn checked_values(self, numbers: &[u8]) -> Result<Digits, PuzzleError> {
        numbers.iter().map(|&number| self.checked_value(number)).collect()
    }

    pub fn numbers_of(self, values: Digits) -> Vec<u8> {
        values.into_iter().map(|value| self.number(value)).collect()
    }

    /// A symbol for each value: its number, with `A` for 10.
    pub fn alphabet(self) -> Alphabet {
        match self.lowest {
            1 => Alphabet::STANDARD,
            lowest @ ..10 => Alphabet::starting_at(b'0' + lowest, self.size.into()),
            lowest => Alphabet::starting_at(b'A' + lowest - 10, self.size.into()),
        }
    }
}

impl fmt::Display for DigitRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.lowest, self.highest())
    }
}

impl FromStr for DigitRange {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<DigitRange, PuzzleError> {
        let number = |word: &str| word.trim().parse().ok();
        let ends = text.split_once('-').and_then(|(low, high)| number(low).zip(number(high)));
        let (lowest, highest) = ends.ok_or_else(|| {
            PuzzleError::new(format!("{text:?} is not a range of digits; write one as 0-8"))
        })?;
        DigitRange::new(lowest..=highest)
    }
}

serde_as_text!(DigitRange);
