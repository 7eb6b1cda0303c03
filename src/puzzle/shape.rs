//! The geometry of a grid: its size and its boxes.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Digits, PuzzleError, serde_as_text};

/// The size of a grid and of its boxes. Cells are indexed from 0 in reading order.
///
/// It is written as its box, rows first: `2x3` is the usual 6x6 grid. A samurai is `samurai`.
///
/// ```
/// use nonant::Shape;
///
/// assert_eq!(Shape::of_size(6)?, "2x3".parse()?);
/// assert_eq!(Shape::CLASSIC.cell_count(), 81);
/// # Ok::<(), nonant::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_cols: u8,
    samurai: bool,
}

impl Shape {
    /// The 9x9 grid with 3x3 boxes.
    pub const CLASSIC: Shape = Shape { box_rows: 3, box_cols: 3, samurai: false };

    /// Five classic grids in a 21x21 picture: the middle one shares a corner box with each other
    /// one. The gaps between them have indices but are no cells, and are always blank.
    pub const SAMURAI: Shape = Shape { samurai: true, ..Shape::CLASSIC };

    pub(crate) const MIN_SIZE: usize = 4;
    pub(crate) const MAX_SIZE: usize = 32;

    /// The grid whose boxes have that many rows and columns. Grids run from 4x4 to 32x32.
    pub fn with_boxes(rows: usize, cols: usize) -> Result<Shape, PuzzleError> {
        let size = rows.saturating_mul(cols);
        if !(Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&size) {
            return Err(PuzzleError::new(format!(
                "a {size}x{size} grid is not supported; grids run from 4x4 to 32x32"
            )));
        }
        Ok(Shape { box_rows: rows as u8, box_cols: cols as u8, samurai: false })
    }

    /// The `size` by `size` grid with the usual boxes: as near square as can be, and wide rather
    /// than tall. A prime size has no boxes other than its rows.
    pub fn of_size(size: usize) -> Result<Shape, PuzzleError> {
        let rows = (1..=size.min(Shape::MAX_SIZE).isqrt()).rfind(|&rows| size.is_multiple_of(rows));
        let rows = rows.unwrap_or(1);
        Shape::with_boxes(rows, size / rows)
    }

    /// The number of digits, which is the number of cells in a house.
    #[inline]
    pub const fn size(self) -> u8 {
        self.box_rows * self.box_cols
    }

    /// The number of rows in the grid, and of columns.
    #[inline]
    pub const fn side(self) -> usize {
        if self.samurai { 21 } else { self.size() as usize }
    }

    /// The number of rows in a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The number of columns in a box.
    pub const fn box_cols(self) -> usize {
        self.box_cols as usize
    }

    /// The length of a row-major list of the grid's cells.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// Every digit of this grid.
    #[inline]
    pub const fn digits(self) -> Digits {
        Digits::up_to(self.size())
    }

    /// The cell at an index below [`cell_count`](Shape::cell_count).
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.side() + 1) as u8, (index % self.side() + 1) as u8)
    }

    /// The index of a cell, if it is on the grid.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let row = usize::from(cell.row()).checked_sub(1)?;
        let col = usize::from(cell.col()).checked_sub(1)?;
        let index = row * self.side() + col;
        (row < self.side() && col < self.side() && !self.is_gap(index)).then_some(index)
    }

    pub(crate) const fn is_samurai(self) -> bool {
        self.samurai
    }

    /// The row and column, from 0, at which each square grid starts: five for a samurai, else one.
    pub(crate) fn grid_corners(self) -> &'static [(usize, usize)] {
        if self.samurai { &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)] } else { &[(0, 0)] }
    }

    /// Whether the index lies between a samurai's grids.
    pub(crate) fn is_gap(self, index: usize) -> bool {
        let covers = |&(top, left): &(usize, usize)| {
            (top..top + 9).contains(&(index / self.side()))
                && (left..left + 9).contains(&(index % self.side()))
        };
        self.samurai && !self.grid_corners().iter().any(covers)
    }

    /// Blanks the places in a row-major list that are no cells.
    #[inline]
    pub(crate) fn blank_gaps(self, cells: &mut [u8]) {
        if self.samurai {
            (0..cells.len()).filter(|&index| self.is_gap(index)).for_each(|index| cells[index] = 0);
        }
    }

    /// The index of every cell, in reading order.
    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        (0..self.cell_count()).filter(move |&index| !self.is_gap(index))
    }

    /// The indices of the cells that share a side with this one.
    pub(crate) fn beside(self, index: usize) -> impl Iterator<Item = usize> {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
        steps.filter_map(move |step| self.index(self.cell(index).moved(step)))
    }

    /// The indices of those of the cells that are on the grid. A rule's cells all are.
    pub(crate) fn indices_of(self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().filter_map(|&cell| self.index(cell)).collect()
    }

    pub(crate) fn locate(self, cell: Cell) -> Result<usize, PuzzleError> {
        self.index(cell).ok_or_else(|| {
            let grid =
                if self.samurai { self.to_string() } else { format!("{0}x{0}", self.side()) };
            PuzzleError::new(format!("{cell} is off the {grid} grid"))
        })
    }

    /// Whether the boxes are houses of their own, and not merely the rows or the columns.
    pub(crate) const fn has_boxes(self) -> bool {
        self.box_rows > 1 && self.box_cols > 1
    }

    /// The box of the cell at `index`, from 0 in reading order.
    pub(crate) const fn box_of(self, index: usize) -> usize {
        let (row, col) = (index / self.side(), index % self.side());
        row / self.box_rows() * (self.side() / self.box_cols()) + col / self.box_cols()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.samurai {
            f.write_str("samurai")
        } else {
            write!(f, "{}x{}", self.box_rows, self.box_cols)
        }
    }
}

impl FromStr for Shape {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Shape, PuzzleError> {
        if text == "samurai" {
            return Ok(Shape::SAMURAI);
        }
        let (rows, cols) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?)))
            .ok_or_else(|| {
                PuzzleError::new(format!("{text:?} is not a box; write rows by columns, as 2x3"))
            })?;
        Shape::with_boxes(rows, cols)
    }
}

serde_as_text!(Shape);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_boxes_are_wide() {
        let boxes = [4, 6, 7, 8, 12, 25, 32].map(|size| Shape::of_size(size).unwrap().to_string());
        assert_eq!(boxes, ["2x2", "2x3", "1x7", "2x4", "3x4", "5x5", "4x8"]);
    }

    #[test]
    fn sizes_out_of_range_are_refused() {
        for size in [0, 1, 3, 33, 36, usize::MAX] {
            assert!(Shape::of_size(size).is_err(), "{size}");
        }
    }
}
