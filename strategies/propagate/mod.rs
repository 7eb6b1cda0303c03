//! Constraint propagation with conflict-weighted search: the backend for variants.
//!
//! `docs/propagate.md` explains how the parts fit together.

mod any_of;
mod area;
mod automaton;
mod branch;
mod compile;
mod counts;
mod digit_sets;
mod house;
mod lists;
mod network;
mod overlap;
mod pairs;
mod peers;
mod pooled;
mod propagator;
mod regions;
mod search;
mod short_sum;
mod store;
mod sum;
mod union_table;

use super::resumable::Resumable;
use crate::{Backend, Digits, Halt, Model, Search, Solver, Unsupported};
use branch::Style;
use search::DepthFirst;

pub(crate) struct Propagate;

impl Backend for Propagate {
    fn name(&self) -> &str {
        "propagate"
    }

    fn description(&self) -> &str {
        "Constraint propagation with conflict-weighted search. Accepts every puzzle."
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        Ok(self.compile_resumable(model)?)
    }
}

impl Propagate {
    pub(super) fn compile_resumable(
        &self,
        model: &Model,
    ) -> Result<Box<dyn Resumable>, Unsupported> {
        compile::check(model).map_err(|what| Unsupported::new(self, what))?;
        Ok(Box::new(Deferred { model: model.clone(), solver: None }))
    }
}

/// A solver whose propagators are built by its first search, so that the time limit covers them.
struct Deferred {
    model: Model,
    solver: Option<DepthFirst>,
}

impl Solver for Deferred {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        let solver = match &mut self.solver {
            Some(solver) => solver,
            None => {
                let model = &self.model;
                let style =
                    if compile::is_mostly_sums(model) { Style::BY_VALUE } else { Style::BY_PLACE };
                self.solver.insert(DepthFirst::new(model, compile::network(model, search)?, style))
            }
        };
        solver.search(clues, search)
    }

    fn offers_branches(&self) -> bool {
        true
    }
}

impl Resumable for Deferred {
    fn resume(&mut self, search: &mut Search<'_>) -> Result<(), Halt> {
        self.solver.as_mut().expect("it has made a guess").resume(search)
    }

    fn unexplored(&self) -> Option<f64> {
        self.solver.as_ref()?.unexplored()
    }
}
