//! Splits: which digits stand in each column of a box.

use crate::puzzle::{Digits, Shape};

/// The digits in each column of a box. Every digit is in exactly one.
pub(super) type Split = Vec<Digits>;

/// Every split in which each column takes only digits that it is allowed.
pub(super) fn splits(shape: Shape, allowed: &[Digits]) -> Vec<Split> {
    let mut splits = vec![vec![Digits::NONE; allowed.len()]];
    for digit in shape.digits() {
        let mut grown = Vec::new();
        for split in &splits {
            for (column, allowed) in allowed.iter().enumerate() {
                if allowed.contains(digit) && split[column].len() < shape.box_rows() {
                    let mut split = split.clone();
                    split[column] |= Digits::only(digit);
                    grown.push(split);
                }
            }
        }
        splits = grown;
    }
    splits
}

/// New names for the digits, each at the index of the old one.
pub(super) struct Renaming([u8; Shape::MAX_SIZE + 1]);

impl Renaming {
    /// Calls these digits 1, 2, 3 and so on.
    fn numbering(digits: impl IntoIterator<Item = u8>) -> Renaming {
        let mut names = [0; _];
        digits.into_iter().zip(1..).for_each(|(old, new)| names[usize::from(old)] = new);
        Renaming(names)
    }

    /// Turns `split` into the *standard* split, which is 123|456|789 for 9x9.
    pub fn in_order_of(split: &Split) -> Renaming {
        Renaming::numbering(split.iter().copied().flatten())
    }

    /// Renamings that keep the standard split but for the order of its columns, and from which all
    /// others that do so can be composed: swaps of two columns, and of two digits of the first.
    pub fn keeping(standard: &Split) -> Vec<Renaming> {
        let column_swaps = (1..standard.len()).map(|column| {
            let mut swapped = standard.clone();
            swapped.swap(0, column);
            Renaming::in_order_of(&swapped)
        });
        let digit_swaps = (1..standard[0].len()).map(|row| {
            let mut swapped: Vec<u8> = standard.iter().copied().flatten().collect();
            swapped.swap(0, row);
            Renaming::numbering(swapped)
        });
        column_swaps.chain(digit_swaps).collect()
    }

    /// The split under the new names, with its columns sorted.
    pub fn apply(&self, split: &Split) -> Split {
        let rename = |column: &Digits| column.into_iter().map(|d| self.0[usize::from(d)]).collect();
        let mut renamed: Split = split.iter().map(rename).collect();
        renamed.sort_unstable();
        renamed
    }
}
