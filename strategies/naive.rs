//! Plain recursion: take the first empty cell, try each value in turn, and recurse.
//!
//! It deduces nothing, so it is slow, and easy to trust as the reference for the others.

use crate::{Backend, Digits, Halt, Model, Search, Solver, Unsupported};

pub(crate) struct Naive;

impl Backend for Naive {
    fn name(&self) -> &str {
        "naive"
    }

    fn description(&self) -> &str {
        "Plain recursion, the reference. Accepts every puzzle."
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        Ok(Box::new(Recursion { model: model.clone() }))
    }
}

struct Recursion {
    model: Model,
}

impl Solver for Recursion {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        let mut values: Vec<u8> = clues.iter().map(|clue| clue.single().unwrap_or(0)).collect();
        self.fill(&mut values, clues, search)
    }
}

impl Recursion {
    /// Reports every way to replace the zeros in `values`, which breaks no constraint so far.
    fn fill(
        &self,
        values: &mut [u8],
        clues: &[Digits],
        search: &mut Search<'_>,
    ) -> Result<(), Halt> {
        let Some(empty) = values.iter().position(|&value| value == 0) else {
            return search.found(|solution| solution.copy_from_slice(values));
        };
        for value in clues[empty] {
            values[empty] = value;
            if self.fits(values, empty) {
                search.guess()?;
                self.fill(values, clues, search)?;
            }
        }
        values[empty] = 0;
        Ok(())
    }

    /// Only the constraints on the variable just set can have been broken.
    fn fits(&self, values: &[u8], variable: usize) -> bool {
        let constraints = self.model.constraints();
        self.model.constraints_of(variable).iter().all(|&index| constraints[index].allows(values))
    }
}
