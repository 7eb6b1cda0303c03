//! A puzzle's canonical form.

use super::minlex::{LARGEST_SIDE, Minlex, TooSymmetric};
use super::reorderable;
use crate::puzzle::{Grid, Puzzle, PuzzleError, Shape};

impl Puzzle {
    /// The least isomorph of the givens in reading order, with a blank lowest. Two classic puzzles are the same one
    /// in disguise exactly when their canonical forms are equal. This form is known as *minlex*.
    ///
    /// It refuses variants, pencil marks, grids above 16x16, and a digit that repeats in a row or column.
    ///
    /// ```
    /// let puzzle: nonant::Puzzle = "1.....2..3.....4".parse()?;
    /// assert_eq!(puzzle.canonical()?.to_string(), "...1.2....3.4...");
    /// assert_eq!(puzzle.shuffled(7, 0)?.canonical()?, puzzle.canonical()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(&self) -> Result<Grid, PuzzleError> {
        let shape = reorderable(self)?;
        let refused = |cause: &str| PuzzleError::new(format!("no canonical form: {cause}"));
        if shape.side() > LARGEST_SIDE {
            return Err(refused("the grid is larger than 16x16"));
        } else if self.marks().is_some() && self.entries().filled() == 0 {
            return Err(refused("pencil marks are among the clues"));
        } else if repeats_in_a_line(self.givens()) {
            return Err(refused(&self.clashes()[0].to_string()));
        }
        let mut cells = self.givens().cells().to_vec();
        let found = if shape == Shape::CLASSIC {
            Minlex::<true>::new(3, 3).minimise(&mut cells)
        } else {
            Minlex::<false>::new(shape.box_rows(), shape.box_cols()).minimise(&mut cells)
        };
        found.map_err(|TooSymmetric| {
            refused("over a million orders of its rows and columns start equally low")
        })?;
        Ok(Grid::trusted(shape, cells))
    }
}

fn repeats_in_a_line(grid: &Grid) -> bool {
    let mut columns = [0u32; LARGEST_SIDE];
    let mut repeated = 0;
    for cells in grid.cells().chunks_exact(grid.shape().side()) {
        let mut row = 0;
        for (column, &digit) in columns.iter_mut().zip(cells) {
            let bit = (1 << digit) >> 1;
            repeated |= (row | *column) & bit;
            row |= bit;
            *column |= bit;
        }
    }
    repeated != 0
}
