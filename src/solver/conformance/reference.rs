//! A puzzle's solutions by its own rules. It shares nothing with the model or with any backend.

use crate::puzzle::{Digits, Grid, Puzzle};

/// Every solution. This is slow, so keep the open cells few.
pub(super) fn solutions(puzzle: &Puzzle) -> Vec<Grid> {
    if !puzzle.clashes().is_empty() {
        return Vec::new();
    }
    let of_layers = puzzle.rules().layers().iter().flat_map(|layer| layer.clues()).copied();
    let clues: Vec<Digits> = puzzle.clues().chain(of_layers).collect();
    let values = clues.iter().map(|clue| clue.single().unwrap_or(0)).collect();
    let mut walk = Walk { puzzle, values, found: Vec::new() };
    let open = clues.into_iter().enumerate().filter(|(_, clue)| clue.len() > 1);
    let open: Vec<_> = open.map(|(index, clue)| (index, walk.fitting(index, clue))).collect();
    walk.fill(&open);
    walk.found
}

struct Walk<'a> {
    puzzle: &'a Puzzle,
    /// The cells of the grid and then of its layers, with 0 for a blank.
    values: Vec<u8>,
    found: Vec<Grid>,
}

impl Walk<'_> {
    fn fill(&mut self, open: &[(usize, Digits)]) {
        let Some((&(index, digits), rest)) = open.split_first() else {
            let grid = Grid::trusted(self.puzzle.shape(), &self.values[..]);
            if self.puzzle.verify(&grid).is_ok() {
                self.found.push(grid);
            }
            return;
        };
        for digit in self.fitting(index, digits) {
            self.values[index] = digit;
            self.fill(rest);
        }
        self.values[index] = 0;
    }

    /// Those of `digits` that break no rule in a blank cell.
    fn fitting(&self, index: usize, digits: Digits) -> Digits {
        let fits = |&digit: &u8| {
            let mut values = self.values.clone();
            values[index] = digit;
            self.puzzle.violations(&Grid::trusted(self.puzzle.shape(), values)).is_empty()
        };
        digits.into_iter().filter(fits).collect()
    }
}
