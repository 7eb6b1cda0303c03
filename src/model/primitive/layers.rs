//! The layers of an automaton, deterministic or not: how they are unrolled, and walked.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::puzzle::Digits;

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

/// The number of states that a layer leads to.
pub(in crate::model) fn states_after(layer: &[Transition]) -> usize {
    layer.iter().map(|step| step.to() + 1).max().unwrap_or(0)
}

/// The steps of one layer before any state is dropped or merged.
#[derive(Default)]
struct Moves {
    /// The next state and the values that lead there, for one state after another.
    steps: Vec<(u32, Digits)>,
    /// For each state, where its steps end.
    ends: Vec<usize>,
}

/// Unrolls a fold into layers in which every state lies on a whole path, and no two states of a
/// layer have the same transitions. `domains` has the values of each position, of which there is at
/// least one. `step` takes a state, a position and a value, and gives each state that may follow.
pub(in crate::model) fn unroll<State: Eq + Hash + Clone, Next: IntoIterator<Item = State>>(
    domains: impl IntoIterator<Item = Digits>,
    start: State,
    step: impl Fn(&State, usize, u8) -> Next,
    accepts: impl Fn(&State) -> bool,
) -> Vec<Vec<Transition>> {
    let mut states = vec![start];
    let mut all_moves = Vec::new();
    let mut numbers = FxHashMap::default();
    for (position, domain) in domains.into_iter().enumerate() {
        let mut moves = Moves::default();
        let mut reached = Vec::new();
        numbers.clear();
        for state in &states {
            for value in domain {
                for next in step(state, position, value) {
                    let to = *numbers.entry(next).or_insert_with_key(|next| {
                        reached.push(next.clone());
                        reached.len() as u32 - 1
                    });
                    moves.steps.push((to, Digits::only(value)));
                }
            }
            moves.ends.push(moves.steps.len());
        }
        all_moves.push(moves);
        states = reached;
    }
    let mut classes: Vec<Option<u32>> =
        states.iter().map(|state| accepts(state).then_some(0)).collect();
    let mut layers: Vec<_> =
        all_moves.into_iter().rev().map(|moves| merge_states(&moves, &mut classes)).collect();
    layers.reverse();
    layers
}

/// One layer, with dead states dropped and states that have the same future made one. `classes`
/// comes in for the states after the layer, and goes out for those before it.
fn merge_states(moves: &Moves, classes: &mut Vec<Option<u32>>) -> Vec<Transition> {
    let mut known: FxHashMap<Vec<(u32, Digits)>, u32> = FxHashMap::default();
    let mut layer = Vec::new();
    let mut future = Vec::new();
    let mut start = 0;
    let class_of = |&end: &usize| {
        let steps = &moves.steps[std::mem::replace(&mut start, end)..end];
        future.clear();
        future
            .extend(steps.iter().filter_map(|&(to, values)| Some((classes[to as usize]?, values))));
        if future.is_empty() {
            return None;
        }
        join_parallel_steps(&mut future);
        known.get(&future).copied().or_else(|| {
            let from = known.len() as u32;
            layer.extend(future.iter().map(|&(to, values)| Transition { from, to, values }));
            known.insert(future.clone(), from);
            Some(from)
        })
    };
    *classes = moves.ends.iter().map(class_of).collect();
    layer
}

/// Leaves one step to each state, in the order of their lowest values.
fn join_parallel_steps(steps: &mut Vec<(u32, Digits)>) {
    steps.sort_unstable_by_key(|&(to, _)| to);
    steps.dedup_by(|later, kept| {
        if later.0 == kept.0 {
            kept.1 |= later.1;
        }
        later.0 == kept.0
    });
    steps.sort_unstable_by_key(|&(to, values)| (values.bits().trailing_zeros(), to));
}

/// Whether no state has two transitions for one value.
pub(in crate::model) fn is_deterministic(layers: &[Vec<Transition>]) -> bool {
    layers.iter().flat_map(|layer| layer.chunk_by(|a, b| a.from == b.from)).all(|steps| {
        let all = steps.iter().fold(Digits::NONE, |all, step| all | step.values);
        all.len() == steps.iter().map(|step| step.values.len()).sum::<usize>()
    })
}

/// For each layer and for the end, whether each state is reached by the values that `allowed`
/// gives for each position.
fn reached(layers: &[Vec<Transition>], allowed: impl Fn(usize) -> Digits) -> Vec<Vec<bool>> {
    let mut reached = vec![vec![true]];
    for (position, layer) in layers.iter().enumerate() {
        let mut next = vec![false; states_after(layer)];
        let allowed = allowed(position);
        for step in layer.iter().filter(|step| !(step.values & allowed).is_empty()) {
            next[step.to()] |= reached[position][step.from()];
        }
        reached.push(next);
    }
    reached
}

/// Whether some whole path fits the `values` of the variables that are `read`, where 0 fits any step.
pub(super) fn has_path(layers: &[Vec<Transition>], read: &[usize], values: &[u8]) -> bool {
    reached(layers, |position| super::possible(values[read[position]]))[layers.len()]
        .contains(&true)
}

/// For each position, those of its `allowed` values that lie on a whole path.
pub(in crate::model) fn on_paths(
    layers: &[Vec<Transition>],
    allowed: impl Fn(usize) -> Digits,
) -> Vec<Digits> {
    let reached = reached(layers, &allowed);
    let mut leads_on = reached[layers.len()].clone();
    let mut supported = vec![Digits::NONE; layers.len()];
    for (position, layer) in layers.iter().enumerate().rev() {
        let mut earlier = vec![false; reached[position].len()];
        for step in
            layer.iter().filter(|step| reached[position][step.from()] && leads_on[step.to()])
        {
            let values = step.values & allowed(position);
            supported[position] |= values;
            earlier[step.from()] |= !values.is_empty();
        }
        leads_on = earlier;
    }
    supported
}
