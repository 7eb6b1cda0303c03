//! Constraint propagation with conflict-weighted search: the backend for variants.
//!
//! `docs/propagate.md` explains how the parts fit together.

mod automaton;
mod branch;
mod compile;
mod digit_sets;
mod house;
mod lists;
mod network;
mod overlap;
mod pairs;
mod peers;
mod pooled;
mod search;
mod short_sum;
mod store;
mod sum;
mod union_table;

use crate::{Backend, Model, Solver, Unsupported};
use branch::Style;

pub(crate) struct Propagate;

impl Backend for Propagate {
    fn name(&self) -> &str {
        "propagate"
    }

    fn description(&self) -> &str {
        "Constraint propagation with conflict-weighted search. Accepts every puzzle."
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        let style = if compile::is_mostly_sums(model) { Style::BY_VALUE } else { Style::BY_PLACE };
        Ok(Box::new(search::DepthFirst::new(model, compile::network(model), style)))
    }
}
