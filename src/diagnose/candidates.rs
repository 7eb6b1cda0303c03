//! The digits that each cell holds in some solution.

use std::ops::ControlFlow;

use super::trials::{OutOfTime, Trials};
use crate::puzzle::{Digits, Puzzle};
use crate::solver::{Engine, Status, Tally, Unsupported};

/// A puzzle with no more solutions than this is answered by listing them, in one search.
const FEW_SOLUTIONS: u64 = 256;

/// What [`Engine::candidates`] found: for each cell, in reading order, the digits that it holds in
/// some solution.
///
/// ```
/// let candidates = nonant::Engine::default().candidates(&"12343412.1.3.3.1".parse()?)?;
/// assert_eq!(candidates.possible()[8], [2, 4].into_iter().collect());
/// assert!(candidates.is_complete());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrueCandidates {
    tally: Tally,
    possible: Vec<Digits>,
    unknown: Vec<Digits>,
}

impl Engine {
    /// Finds the true candidates. A player's entries play no part. The engine's time limit covers
    /// the whole call, and what was proved by then is kept.
    pub fn candidates(&mut self, puzzle: &Puzzle) -> Result<TrueCandidates, Unsupported> {
        self.under_one_deadline(|engine| {
            let mut found = TrueCandidates::nothing_known(puzzle);
            let mut listed = 0;
            let tally = engine.enumerate(puzzle, |solution| {
                found.note(solution.cells());
                listed += 1;
                if listed < FEW_SOLUTIONS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            found.tally = tally;
            if tally.is_exact() {
                found.unknown.fill(Digits::NONE);
            }
            // If time runs out, the candidates that are still unknown say so.
            let _ = found.try_each(&mut Trials::new(engine, puzzle));
            Ok(found)
        })
    }
}

impl TrueCandidates {
    fn nothing_known(puzzle: &Puzzle) -> TrueCandidates {
        let shape = puzzle.shape();
        let of_cell = |(index, clue)| if shape.is_gap(index) { Digits::NONE } else { clue };
        TrueCandidates {
            tally: Tally::default(),
            possible: vec![Digits::NONE; shape.cell_count()],
            unknown: puzzle.clues().enumerate().map(of_cell).collect(),
        }
    }

    fn note(&mut self, solution: &[u8]) {
        for ((possible, unknown), &digit) in
            self.possible.iter_mut().zip(&mut self.unknown).zip(solution)
        {
            *possible |= Digits::only(digit);
            *unknown -= Digits::only(digit);
        }
    }

    /// Searches for a solution with each unknown candidate. A solution settles a candidate in every
    /// cell, and a refuted candidate is left out of all later searches.
    fn try_each(&mut self, trials: &mut Trials<'_>) -> Result<(), OutOfTime> {
        let of_cell =
            |index: usize| self.unknown[index].into_iter().map(move |digit| (index, digit));
        let questions: Vec<(usize, u8)> = (0..self.unknown.len()).flat_map(of_cell).collect();
        let mut allowed: Vec<Digits> = trials.puzzle.clues().collect();
        trials.in_rounds(questions, |trials, (index, digit)| {
            if !self.unknown[index].contains(digit) {
                return Ok(());
            }
            let mut clues = allowed.clone();
            clues[index] = Digits::only(digit);
            let found = trials.search_one(&clues, 1)?;
            if found.status == Status::None {
                self.unknown[index] -= Digits::only(digit);
                allowed[index] -= Digits::only(digit);
            } else {
                self.note(&found.solution);
            }
            Ok(())
        })
    }

    /// Whether the puzzle has no solution, one or several.
    pub fn status(&self) -> Status {
        self.tally.status()
    }

    /// The solutions that were listed before single candidates were tried.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// For each cell, the digits that it holds in a solution that was found.
    pub fn possible(&self) -> &[Digits] {
        &self.possible
    }

    /// For each cell, the digits that were neither found nor ruled out when time ran out.
    pub fn unknown(&self) -> &[Digits] {
        &self.unknown
    }

    /// Whether no digit is [unknown](TrueCandidates::unknown).
    pub fn is_complete(&self) -> bool {
        self.unknown.iter().all(|digits| digits.is_empty())
    }
}
