//! The primitive of sandwiches, skyscrapers and whatever else reads its cells in order.

use std::hash::Hash;

use super::layers::{self, Transition};
use crate::puzzle::Digits;

/// Variables whose values, in order, spell a path from the first state to the last.
///
/// Layer `i` leads, by the value of variable `i`, from one set of states to the next. Each set is
/// numbered from 0, and the first and the last hold only state 0. A state has at most one
/// transition for a value and lies on some whole path, so values and paths match one to one.
///
/// [`Constraint`](crate::Constraint) shows how to find one in a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    variables: Vec<usize>,
    layers: Vec<Vec<Transition>>,
}

impl Automaton {
    /// The `variables` must be distinct, and the `layers` deterministic.
    pub(in crate::model) fn new(variables: Vec<usize>, layers: Vec<Vec<Transition>>) -> Automaton {
        Automaton { variables, layers }
    }

    /// Unrolls a fold over `variables`, which are distinct and at least one, into the smallest
    /// automaton. `domains` has a set for each variable of the model, and `step` takes a state,
    /// a position among `variables` and a value.
    pub(crate) fn unroll<State: Eq + Hash + Clone>(
        variables: Vec<usize>,
        domains: &[Digits],
        start: State,
        step: impl Fn(&State, usize, u8) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Automaton {
        let domains = variables.iter().map(|&variable| domains[variable]);
        let layers = layers::unroll(domains, start, step, accepts);
        Automaton { variables, layers }
    }

    /// The variables, in the order in which they are read.
    pub fn variables(&self) -> &[usize] {
        &self.variables
    }

    /// For each variable, its transitions, sorted by the state that they leave. If no values are
    /// accepted, every layer is empty.
    pub fn layers(&self) -> &[Vec<Transition>] {
        &self.layers
    }

    pub(super) fn allows(&self, values: &[u8]) -> bool {
        layers::has_path(&self.layers, &self.variables, values)
    }
}
