//! The branches that each lane has yet to try.

use super::board::Board;
use super::vector::MAX_LANES;

/// A stack of boards for each lane, from which the oldest can also be taken.
#[derive(Default)]
pub struct Stacks {
    /// Every lane's board at each height. A guess fixes a cell, so there are at most 82 levels.
    levels: Vec<Level>,
    /// For each lane, the height of its oldest board, and that above its newest.
    bottoms: [usize; MAX_LANES],
    tops: [usize; MAX_LANES],
}

type Level = Box<[Board; MAX_LANES]>;

impl Stacks {
    /// Adds a board, which the caller must fill.
    #[inline(always)]
    pub fn push(&mut self, lane: usize) -> &mut Board {
        let height = self.tops[lane];
        self.tops[lane] += 1;
        if height == self.levels.len() {
            self.grow();
        }
        &mut self.levels[height][lane]
    }

    #[inline(always)]
    pub fn pop_newest(&mut self, lane: usize) -> Option<&Board> {
        if self.is_empty(lane) {
            self.clear(lane);
            return None;
        }
        self.tops[lane] -= 1;
        Some(&self.levels[self.tops[lane]][lane])
    }

    /// The stack must not be empty.
    #[inline(always)]
    pub fn pop_oldest(&mut self, lane: usize) -> &Board {
        self.bottoms[lane] += 1;
        &self.levels[self.bottoms[lane] - 1][lane]
    }

    /// Of all the lanes' oldest boards, that with the most candidates.
    #[cold]
    pub fn pop_largest(&mut self) -> Option<&Board> {
        let lanes = (0..MAX_LANES).filter(|&lane| !self.is_empty(lane));
        let lane =
            lanes.max_by_key(|&lane| self.levels[self.bottoms[lane]][lane].candidate_count())?;
        Some(self.pop_oldest(lane))
    }

    #[inline(always)]
    pub fn is_empty(&self, lane: usize) -> bool {
        self.bottoms[lane] == self.tops[lane]
    }

    #[inline(always)]
    pub fn clear(&mut self, lane: usize) {
        self.bottoms[lane] = 0;
        self.tops[lane] = 0;
    }

    pub fn clear_all(&mut self) {
        (0..MAX_LANES).for_each(|lane| self.clear(lane));
    }

    #[cold]
    fn grow(&mut self) {
        self.levels.push(Box::new([Board::EMPTY; MAX_LANES]));
    }
}
