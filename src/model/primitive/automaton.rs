//! The primitive of sandwiches, skyscrapers and whatever else reads its cells in order.

use std::collections::HashMap;
use std::hash::Hash;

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

/// A step from a state before a variable to a state after it.
///
/// ```
/// use nonant::{Constraint, Model, Rule, Rules, Side};
///
/// let mut rules = Rules::CLASSIC;
/// rules.add(Rule::Skyscraper { side: Side::Left, at: 1, count: 3 })?;
/// for constraint in Model::new(&rules).constraints() {
///     if let Constraint::Automaton(automaton) = constraint {
///         assert!(automaton.layers()[0].iter().all(|step| step.from() == 0));
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transition {
    from: u32,
    to: u32,
    values: Digits,
}

impl Transition {
    /// The state before the variable.
    pub fn from(self) -> usize {
        self.from as usize
    }

    /// The state after it.
    pub fn to(self) -> usize {
        self.to as usize
    }

    /// The values that take this step.
    pub fn values(self) -> Digits {
        self.values
    }
}

impl Automaton {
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
        let (mut states, mut moves) = (vec![start], Vec::new());
        for (position, &variable) in variables.iter().enumerate() {
            let (mut numbers, mut reached) = (HashMap::new(), Vec::new());
            let mut number = |state: State| {
                *numbers.entry(state).or_insert_with_key(|state| {
                    reached.push(state.clone());
                    reached.len() - 1
                })
            };
            let moves_from = |state: &State| -> Vec<(u8, usize)> {
                let values = domains[variable].into_iter();
                values
                    .filter_map(|value| Some((value, number(step(state, position, value)?))))
                    .collect()
            };
            moves.push(states.iter().map(moves_from).collect::<Vec<_>>());
            states = reached;
        }
        let mut classes: Vec<Option<u32>> =
            states.iter().map(|state| accepts(state).then_some(0)).collect();
        let mut layers: Vec<_> =
            moves.iter().rev().map(|moves| merge_states(moves, &mut classes)).collect();
        layers.reverse();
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
        let mut reached = vec![true];
        for (&variable, layer) in self.variables.iter().zip(&self.layers) {
            let fits = |step: &&Transition| {
                values[variable] == 0 || step.values.contains(values[variable])
            };
            // Each state is entered by a transition, so there are no more states than those.
            let mut next = vec![false; layer.len()];
            layer.iter().filter(fits).for_each(|step| next[step.to()] |= reached[step.from()]);
            reached = next;
        }
        reached.contains(&true)
    }
}

/// One layer, with dead states dropped and states that have the same future made one. `classes`
/// comes in for the states after the layer, and goes out for those before it.
fn merge_states(moves: &[Vec<(u8, usize)>], classes: &mut Vec<Option<u32>>) -> Vec<Transition> {
    let (mut known, mut layer) = (HashMap::new(), Vec::new());
    let class_of = |moves: &Vec<(u8, usize)>| {
        let mut future: Vec<(u32, Digits)> = Vec::new();
        for (value, to) in moves.iter().filter_map(|&(value, to)| Some((value, classes[to]?))) {
            match future.iter_mut().find(|(known, _)| *known == to) {
                Some((_, values)) => *values |= Digits::only(value),
                None => future.push((to, Digits::only(value))),
            }
        }
        let from = known.len() as u32;
        (!future.is_empty()).then(|| {
            *known.entry(future).or_insert_with_key(|future| {
                layer.extend(future.iter().map(|&(to, values)| Transition { from, to, values }));
                from
            })
        })
    };
    *classes = moves.iter().map(class_of).collect();
    layer
}
