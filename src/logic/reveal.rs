//! A digit from the solution, for a player who asks for one. Nothing else here looks at the solution.

use super::frame::{Layout, Position};
use crate::puzzle::{Candidate, Puzzle};
use crate::solver::{Engine, SolveError};

impl Engine {
    /// One cell of a proper puzzle's solution, which is no deduction: the first whose entry is wrong,
    /// or else the empty one with the fewest candidates, among those that have a choice. `None` if
    /// the position is the solution.
    ///
    /// ```
    /// let revealed = nonant::Engine::default().reveal(&"12343412214343..".parse()?)?;
    /// assert_eq!(revealed.unwrap().to_string(), "r4c3=2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reveal(&mut self, puzzle: &Puzzle) -> Result<Option<Candidate>, SolveError> {
        let mut solved = self.solve(puzzle)?.into_unique();
        if puzzle.marks().is_some()
            && matches!(solved, Err(SolveError::None | SolveError::Clash(_)))
        {
            // The marks are a player's, and leave out a true digit.
            solved = self.solve(&puzzle.without_marks())?.into_unique().or(solved);
        }
        let solution = solved?;
        let layout = Layout::of(puzzle.rules());
        let position = Position::new(&layout, puzzle.position().cells(), puzzle.marks(), true);
        let unsolved =
            layout.shape.indices().filter(|&it| position.digits[it] != solution.cells()[it]);
        let cell = unsolved.min_by_key(|&cell| {
            let count = position.candidates[cell].len();
            (position.is_open(cell), count == 1, count)
        });
        Ok(cell.map(|cell| Candidate::new(layout.shape.cell(cell), solution.cells()[cell])))
    }
}
