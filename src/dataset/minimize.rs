//! Taking spare givens out of a puzzle.

use crate::puzzle::{Digits, Puzzle};
use crate::solver::{Engine, SolveError, Status};

impl Engine {
    /// A proper puzzle without its spare givens: each is taken out in reading order if the solution stays unique.
    /// Every given that is left is needed, though another order might leave fewer. Rules and pencil marks stay.
    ///
    /// ```
    /// let full: nonant::Puzzle = "1234341221434321".parse()?;
    /// let minimal = nonant::Engine::default().minimize(&full)?;
    /// assert_eq!(minimal.to_string(), "......12.1.3.32.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize(&mut self, puzzle: &Puzzle) -> Result<Puzzle, SolveError> {
        self.under_one_deadline(|engine| {
            engine.solve(puzzle)?.into_unique()?;
            let mut minimal = puzzle.clone();
            let mut clues: Vec<Digits> = puzzle.clues().collect();
            for (index, given) in puzzle.givens().digits() {
                // A given is needed exactly when some solution puts another digit in its place.
                let open = puzzle.marks().map_or(puzzle.shape().digits(), |marks| marks[index]);
                clues[index] = open - Digits::only(given);
                match engine.solve_batch(puzzle.rules(), &clues, 1)?.tally(0).status() {
                    Status::Timeout => return Err(SolveError::Stopped),
                    Status::None => {
                        clues[index] = open;
                        minimal.givens_mut()[index] = 0;
                    }
                    _ => clues[index] = Digits::only(given),
                }
            }
            Ok(minimal)
        })
    }
}
