//! One attempt under way: a full grid from which clues are taken, an orbit at a time.
//!
//! Adding clues in random order until one solution is left gives the same puzzle as removing them
//! in the opposite order until one cannot go, so this serves both methods.

use super::plan::Plan;
use super::setting::Setting;
use super::{GenerateError, Generated, Method};
use crate::logic::RateError;
use crate::puzzle::{Digits, Grid, Puzzle};
use crate::random::Random;
use crate::solver::Stop;

/// Its puzzle has one solution at all times.
pub(super) struct Draft<'a> {
    plan: &'a Plan,
    pub setting: Setting,
    givens: Vec<u8>,
    /// The givens as a solver takes them.
    clues: Vec<Digits>,
    count: usize,
    /// Clues that have been tried and must stay.
    kept: usize,
    /// The last is being tried.
    untried: Vec<usize>,
    /// How many cells of that orbit have gone so far.
    gone: usize,
}

impl<'a> Draft<'a> {
    pub fn new(
        plan: &'a Plan,
        mut random: Random,
        stop: &Stop,
    ) -> Result<Draft<'a>, GenerateError> {
        let setting = Setting::new(plan, &mut random, stop)?;
        let givens = setting.solution.clone();
        let (clues, count) = (givens.iter().copied().map(Digits::only).collect(), givens.len());
        let untried = random.order(plan.orbits.len());
        Ok(Draft { plan, setting, givens, clues, count, kept: 0, untried, gone: 0 })
    }

    /// Writes the clues of a puzzle that has no solution just if the next clue can go: the same
    /// puzzle, with any other digit in that cell. `false` if no clue is left to try.
    pub fn ask(&mut self, question: &mut Vec<Digits>) -> bool {
        while let Some(cell) = self.next_cell() {
            let (all, start) = (self.setting.rules.shape().digits(), question.len());
            let peers = self.setting.layout.peers[cell].iter();
            let seen = peers.fold(0u64, |seen, &peer| seen | 1 << self.givens[peer]) >> 1;
            let others = all - self.clues[cell] - Digits::from_bits(seen as u32);
            if others.is_empty() {
                self.answer(true);
                continue;
            }
            question.extend_from_slice(&self.clues);
            question[start + cell] = others;
            return true;
        }
        false
    }

    /// Takes each clue without which the aim's techniques still solve the puzzle. As they are
    /// sound and assume no uniqueness, that proves it unique.
    pub fn thin_by_logic(&mut self, stop: &Stop) -> Result<(), GenerateError> {
        let rater = self.plan.aim.thinning_rater(&self.setting.rules);
        while let Some(cell) = self.next_cell() {
            self.givens[cell] = 0;
            let rated = rater.rate(&self.givens, None, stop);
            self.givens[cell] = self.setting.solution[cell];
            if matches!(rated, Err(RateError::Unsolved(_))) || stop.is_cancelled() {
                return Err(GenerateError::Stopped);
            }
            self.answer(rated.is_ok());
        }
        Ok(())
    }

    fn orbit(&self) -> Option<&'a [usize]> {
        Some(&self.plan.orbits[*self.untried.last()?])
    }

    fn next_cell(&mut self) -> Option<usize> {
        while self.count + self.gone < self.plan.clues.start() + self.orbit()?.len() {
            self.answer(false);
        }
        Some(self.orbit()?[self.gone])
    }

    /// Settles the clue that was last asked about.
    pub fn answer(&mut self, can_go: bool) {
        let Some(orbit) = self.orbit() else { return };
        if can_go {
            self.givens[orbit[self.gone]] = 0;
            self.clues[orbit[self.gone]] = self.setting.rules.shape().digits();
            (self.count, self.gone) = (self.count - 1, self.gone + 1);
            if self.gone < orbit.len() {
                return;
            }
        } else {
            for &cell in &orbit[..self.gone] {
                self.givens[cell] = self.setting.solution[cell];
                self.clues[cell] = Digits::only(self.givens[cell]);
            }
            (self.count, self.kept) = (self.count + self.gone, self.kept + orbit.len());
            if self.plan.recipe.method == Method::Add || self.kept > *self.plan.clues.end() {
                self.untried.clear();
            }
        }
        self.gone = 0;
        self.untried.pop();
    }

    /// The finished puzzle, if it meets the recipe.
    pub fn judge(self, number: u64, stop: &Stop) -> Result<Option<Generated>, GenerateError> {
        let Setting { rules, solution, .. } = self.setting;
        if !self.plan.clues.contains(&self.count)
            || !self.plan.aim.is_met(&rules, &self.givens, stop)?
        {
            return Ok(None);
        }
        let (givens, solution) =
            (Grid::trusted(rules.shape(), self.givens), Grid::trusted(rules.shape(), solution));
        Ok(Some(Generated { number, puzzle: Puzzle::under(rules, givens), solution }))
    }
}
