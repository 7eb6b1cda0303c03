//! A digit in a cell.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Cell;

/// A digit in a cell: one that is placed, removed or suggested. It displays as `r3c7=5`.
///
/// ```
/// use nonant::{Candidate, Cell};
///
/// assert_eq!(Candidate::new(Cell::new(3, 7), 5).to_string(), "r3c7=5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Candidate {
    row: u8,
    col: u8,
    digit: u8,
}

impl Candidate {
    /// That digit in that cell.
    pub const fn new(cell: Cell, digit: u8) -> Candidate {
        Candidate { row: cell.row(), col: cell.col(), digit }
    }

    /// The cell.
    pub const fn cell(self) -> Cell {
        Cell::new(self.row, self.col)
    }

    /// The digit.
    pub const fn digit(self) -> u8 {
        self.digit
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell(), self.digit)
    }
}
