//! One search shared by two solvers, of which the second takes over if the first is too slow.

use super::outcome::End;
use super::{Halt, Search};

/// A first solver that has found more solutions than this is doing well, and keeps the search.
const FEW_SOLUTIONS: usize = 64;

/// The state of one hand-over. They stack, as either solver may hand over within itself.
pub(super) enum Stage {
    /// The first solver is at work, and `reported` has what it has found.
    Trying { guesses_left: u64, reported: Vec<Vec<u8>> },
    /// The first solver keeps the search.
    Kept,
    /// The first solver has been told to halt.
    Spent { reported: Vec<Vec<u8>> },
    /// The second solver is at work, and will come upon `reported` again.
    Repeating { reported: Vec<Vec<u8>> },
}

impl Search<'_> {
    /// Lets `first` search until it has made `guesses` guesses. If it wants more, it is halted and
    /// `second` searches the same clues from the start. Each solution counts once, whichever finds
    /// it. A `first` that is finding many solutions is left to finish.
    ///
    /// ```
    /// use nonant::{Digits, Halt, Search, Solver};
    ///
    /// struct Both(Box<dyn Solver>, Box<dyn Solver>);
    ///
    /// impl Solver for Both {
    ///     fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
    ///         let Both(quick, thorough) = self;
    ///         search.hand_over(1000, |s| quick.search(clues, s), |s| thorough.search(clues, s))
    ///     }
    /// }
    /// ```
    pub fn hand_over(
        &mut self,
        guesses: u64,
        first: impl FnOnce(&mut Search<'_>) -> Result<(), Halt>,
        second: impl FnOnce(&mut Search<'_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        match self.in_stage(Stage::Trying { guesses_left: guesses, reported: Vec::new() }, first) {
            (_, Some(Stage::Spent { reported })) if self.progress.tally.end == End::Unfinished => {
                self.in_stage(Stage::Repeating { reported }, second).0
            }
            (result, _) => result,
        }
    }

    /// Runs a solver, and returns also what became of the stage.
    fn in_stage(
        &mut self,
        stage: Stage,
        solver: impl FnOnce(&mut Search<'_>) -> Result<(), Halt>,
    ) -> (Result<(), Halt>, Option<Stage>) {
        let mut outermost = Vec::new();
        let stages = self.stages.as_deref_mut().unwrap_or(&mut outermost);
        stages.push(stage);
        let result = solver(&mut Search {
            progress: self.progress,
            limit: self.limit,
            stop: self.stop,
            solution: self.solution,
            wanted: self.wanted.reborrow(),
            stages: Some(stages),
        });
        (result, stages.pop())
    }
}

impl Stage {
    /// Takes a guess from the budget, and returns whether there was one to take.
    pub fn affords_guess(&mut self) -> bool {
        match self {
            Stage::Trying { guesses_left: 0, reported } => {
                *self = Stage::Spent { reported: std::mem::take(reported) };
            }
            Stage::Trying { guesses_left, .. } => *guesses_left -= 1,
            _ => {}
        }
        !matches!(self, Stage::Spent { .. })
    }

    /// Whether [`admits`](Stage::admits) has to see solutions.
    pub fn is_watching(&self) -> bool {
        match self {
            Stage::Kept => false,
            Stage::Repeating { reported } => !reported.is_empty(),
            Stage::Trying { .. } | Stage::Spent { .. } => true,
        }
    }

    /// Whether a solution is to count. One from a solver that ignores its halt is left to the next.
    pub fn admits(&mut self, solution: &[u8]) -> bool {
        match self {
            Stage::Trying { reported, .. } if reported.len() == FEW_SOLUTIONS => {
                *self = Stage::Kept
            }
            Stage::Trying { reported, .. } => reported.push(solution.to_vec()),
            Stage::Kept => {}
            Stage::Spent { .. } => return false,
            Stage::Repeating { reported } => {
                let Some(at) = reported.iter().position(|known| known == solution) else {
                    return true;
                };
                reported.swap_remove(at);
                return false;
            }
        }
        true
    }
}
