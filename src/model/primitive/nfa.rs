//! The primitive of patterns that an [`Automaton`](super::Automaton) cannot say as they stand.

use super::distinct;
use super::layers::{self, Transition};

/// A nondeterministic automaton: the values that it reads, in order, spell at least one path from
/// the first state to the last.
///
/// Its layers are those of an [`Automaton`](crate::Automaton), except that a state may have several
/// transitions for one value. It may also read a variable more than once.
///
/// [`Constraint`](crate::Constraint) shows how to find one in a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nfa {
    variables: Vec<usize>,
    reads: Vec<usize>,
    layers: Vec<Vec<Transition>>,
}

impl Nfa {
    pub(in crate::model) fn new(reads: Vec<usize>, layers: Vec<Vec<Transition>>) -> Nfa {
        Nfa { variables: distinct(reads.iter().copied()), reads, layers }
    }

    /// The variables, each once and in rising order.
    pub fn variables(&self) -> &[usize] {
        &self.variables
    }

    /// For each layer, the variable that it reads.
    pub fn reads(&self) -> &[usize] {
        &self.reads
    }

    /// The transitions of each layer, sorted by the state that they leave.
    pub fn layers(&self) -> &[Vec<Transition>] {
        &self.layers
    }

    pub(super) fn allows(&self, values: &[u8]) -> bool {
        layers::has_path(&self.layers, &self.reads, values)
    }
}
