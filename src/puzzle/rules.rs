//! What a solution must obey, apart from the clues.

use super::house::{self, House};
use super::{Cell, Digits, Grid, Shape, Violation};

/// What a solution must obey, apart from the clues. A million classic puzzles share one `Rules`.
///
/// ```
/// use nonant::{Rules, Shape};
///
/// assert_eq!(Rules::new(Shape::CLASSIC), Rules::CLASSIC);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    shape: Shape,
}

impl Rules {
    /// Rows, columns and boxes on the 9x9 grid.
    pub const CLASSIC: Rules = Rules::new(Shape::CLASSIC);

    /// Rows, columns and boxes on any shape.
    pub const fn new(shape: Shape) -> Rules {
        Rules { shape }
    }

    /// The grid's geometry.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub(crate) fn houses(&self) -> Vec<House> {
        house::houses(self.shape)
    }

    /// Every way in which the digits of a grid of this shape break the rules; blanks break none.
    ///
    /// This reads the rules as people state them and shares nothing with the model, so it can
    /// check the model and every backend.
    pub(crate) fn violations(&self, grid: &Grid) -> Vec<Violation> {
        let mut violations: Vec<Violation> = Vec::new();
        for house in self.houses() {
            let present: Digits = house.cells.iter().map(|&index| grid.cells()[index]).collect();
            for digit in present {
                let holders = house.cells.iter().filter(|&&index| grid.cells()[index] == digit);
                let cells: Vec<Cell> = holders.map(|&index| self.shape.cell(index)).collect();
                // Two cells of one box and one row are one fault, not two.
                if cells.len() > 1 && violations.iter().all(|known| known.cells() != cells) {
                    violations.push(Violation::repeat(&house, digit, cells));
                }
            }
        }
        violations
    }
}
