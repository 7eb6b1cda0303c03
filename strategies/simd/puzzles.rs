//! One face for a lone search and for a batch.

use super::board::Board;
use crate::{Batch, Digits, Halt, Search};

/// Where the lanes get their puzzles, and where they report.
pub enum Puzzles<'a, 'b> {
    One { clues: &'a [Digits], search: &'a mut Search<'b>, result: &'a mut Result<(), Halt> },
    Many(&'a mut Batch<'b>),
}

impl Puzzles<'_, '_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Puzzles::One { .. } => 1,
            Puzzles::Many(batch) => batch.len(),
        }
    }

    #[inline(always)]
    pub fn board(&self, puzzle: usize) -> Board {
        Board::of(match self {
            Puzzles::One { clues, .. } => clues,
            Puzzles::Many(batch) => batch.clues(puzzle),
        })
    }

    #[inline(always)]
    pub fn guess(&mut self, puzzle: usize) -> Result<(), Halt> {
        match self {
            Puzzles::One { search, .. } => search.guess(),
            Puzzles::Many(batch) => batch.search(puzzle).guess(),
        }
    }

    #[inline(always)]
    pub fn found(&mut self, puzzle: usize, write: impl FnOnce(&mut [u8])) -> Result<(), Halt> {
        match self {
            Puzzles::One { search, .. } => search.found(write),
            Puzzles::Many(batch) => batch.search(puzzle).found(write),
        }
    }

    /// Records that a puzzle's search ran to its end, or was halted.
    #[inline(always)]
    pub fn finish(&mut self, puzzle: usize, end: Result<(), Halt>) {
        match self {
            Puzzles::One { result, .. } => **result = end,
            Puzzles::Many(batch) if end.is_ok() => batch.exhausted(puzzle),
            Puzzles::Many(_) => {}
        }
    }
}
