//! A puzzle's solutions by its own rules. It shares nothing with the model or with any backend.

use crate::puzzle::{Digits, Grid, Puzzle};

/// Every solution. This is slow, so keep the open cells few.
pub(super) fn solutions(puzzle: &Puzzle) -> Vec<Grid> {
    if !puzzle.clashes().is_empty() {
        return Vec::new();
    }
    let fixed: Vec<u8> = puzzle.clues().map(|clue| clue.single().unwrap_or(0)).collect();
    let mut walk = Walk { puzzle, grid: Grid::trusted(puzzle.shape(), fixed), found: Vec::new() };
    let open = puzzle.clues().enumerate().filter(|(_, clue)| clue.len() > 1);
    let open: Vec<_> = open.map(|(index, clue)| (index, walk.fitting(index, clue))).collect();
    walk.fill(&open);
    walk.found
}

struct Walk<'a> {
    puzzle: &'a Puzzle,
    grid: Grid,
    found: Vec<Grid>,
}

impl Walk<'_> {
    fn fill(&mut self, open: &[(usize, Digits)]) {
        let Some((&(index, digits), rest)) = open.split_first() else {
            if self.puzzle.verify(&self.grid).is_ok() {
                self.found.push(self.grid.clone());
            }
            return;
        };
        for digit in self.fitting(index, digits) {
            self.grid.cells_mut()[index] = digit;
            self.fill(rest);
        }
        self.grid.cells_mut()[index] = 0;
    }

    /// Those of `digits` that break no rule in a blank cell.
    fn fitting(&self, index: usize, digits: Digits) -> Digits {
        let mut grid = self.grid.clone();
        let fits = |&digit: &u8| {
            grid.cells_mut()[index] = digit;
            self.puzzle.violations(&grid).is_empty()
        };
        digits.into_iter().filter(fits).collect()
    }
}
