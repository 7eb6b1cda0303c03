//! Searches of a puzzle with one clue or another altered.

use crate::puzzle::{Cell, Digits, Puzzle};
use crate::solver::{Engine, Status};

/// A trial was stopped, so nothing may be concluded from it.
pub(super) struct OutOfTime;

/// Trials in one batch. Time is checked between batches.
const BATCH: usize = 128;

pub(super) struct Found {
    pub status: Status,
    pub solution: Vec<u8>,
}

/// An engine that has accepted a puzzle's rules, and that puzzle.
pub(super) struct Trials<'a> {
    pub engine: &'a mut Engine,
    pub puzzle: &'a Puzzle,
}

impl<'a> Trials<'a> {
    pub fn new(engine: &'a mut Engine, puzzle: &'a Puzzle) -> Trials<'a> {
        Trials { engine, puzzle }
    }

    pub fn cell(&self, index: usize) -> Cell {
        self.puzzle.shape().cell(index)
    }

    /// What a cell would allow if it had no given.
    pub fn marks(&self, index: usize) -> Digits {
        self.puzzle.marks().map_or(self.puzzle.shape().digits(), |marks| marks[index])
    }

    /// Searches once for each change, in which that cell allows those digits instead of its clue.
    pub fn each_with(
        &mut self,
        changes: &[(usize, Digits)],
        limit: u64,
    ) -> Result<Vec<Found>, OutOfTime> {
        let mut found = Vec::new();
        for changes in changes.chunks(BATCH) {
            let mut clues = Vec::new();
            for &(index, digits) in changes {
                let start = clues.len();
                clues.extend(self.puzzle.clues());
                clues[start + index] = digits;
            }
            found.extend(self.search(&clues, limit)?);
        }
        Ok(found)
    }

    /// Searches puzzles with these rules and other clues.
    pub fn search(&mut self, clues: &[Digits], limit: u64) -> Result<Vec<Found>, OutOfTime> {
        if self.engine.is_cancelled() {
            return Err(OutOfTime);
        }
        let answers =
            self.engine.solve_batch(self.puzzle.rules(), clues, limit).map_err(|_| OutOfTime)?;
        let found = |trial| match answers.tally(trial).status() {
            Status::Timeout => Err(OutOfTime),
            status => {
                Ok(Found { status, solution: answers.solution(trial).unwrap_or_default().to_vec() })
            }
        };
        (0..answers.len()).map(found).collect()
    }
}
