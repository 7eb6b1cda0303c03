//! Requirements, which is the form in which every rule that is defined as data arrives.

use super::Builder;
use crate::model::Constraint;
use crate::model::primitive::distinct;
use crate::puzzle::{Digits, Requirement};

impl Builder<'_> {
    /// Narrows the domains by what is required of single variables. Done for all rules first, this
    /// keeps the automata of the others small.
    pub(super) fn narrow_by(&mut self, requirement: &Requirement) {
        match requirement {
            Requirement::Among { .. } => self.require(requirement),
            Requirement::AllOf(parts) => parts.iter().for_each(|part| self.narrow_by(part)),
            _ => {}
        }
    }

    pub(super) fn require(&mut self, requirement: &Requirement) {
        use Requirement::*;
        match *requirement {
            Among { variable, values } => self.restrict(variable, |value| values.contains(value)),
            Pair { variables: [first, second], ref allowed } => {
                let partners = |value: u8| allowed.get(usize::from(value) - 1).copied();
                self.pair(first, second, |a, b| partners(a).is_some_and(|all| all.contains(b)));
            }
            Different(ref variables) => self.different(variables),
            Equal(ref variables) => self.equal(variables),
            Sum { ref terms, total } => self.linear(terms.iter().copied(), total),
            Automaton { ref variables, ref steps } => self.steps(variables, steps),
            Counts { ref variables, ref allowed } => self.counts(variables, allowed),
            DistinctCount { control, offset, ref variables } => {
                self.distinct_count(control, offset, variables)
            }
            Run { control, offset, start, ref arms } => self.run(control, offset, start, arms),
            Alike { control, offset, ref variables } => self.alike(control, offset, variables),
            SameValues(ref groups) => self.same_values(groups),
            Connected { ref variables, cols, values, size } => {
                self.connected(variables, cols, values, size)
            }
            // The partition is begun before all other rules, and takes links from them.
            Regions { .. } => {}
            AnyOf(ref branches) => self.any_of(branches, Builder::require),
            AllOf(ref parts) => parts.iter().for_each(|part| self.require(part)),
        }
    }

    /// `steps` has each `(state, value, next state)` for each variable that is read.
    fn steps(&mut self, reads: &[usize], steps: &[Vec<(u32, u8, u32)>]) {
        let by_state: Vec<Vec<Vec<(Digits, u32)>>> = steps.iter().map(|it| by_state(it)).collect();
        let step = |&state: &u32, position: usize, value: u8| {
            let onwards = by_state[position].get(state as usize).into_iter().flatten();
            onwards.filter(move |(values, _)| values.contains(value)).map(|&(_, to)| to)
        };
        self.pattern(reads, 0, step, |_| true);
    }

    /// An automaton over one or two variables is quicker as a domain or a pair.
    pub(super) fn push_simplest(&mut self, constraint: Constraint) {
        let variables = distinct(constraint.variables().iter().copied());
        let (first, second) = match variables[..] {
            [only] => (only, only),
            [first, second] => (first, second),
            _ => return self.push(constraint),
        };
        let mut values = vec![0; second + 1];
        let mut partners = [Digits::NONE; 33];
        for a in self.domain(first) {
            for b in self.domain(second).into_iter().filter(|&b| first != second || a == b) {
                values[first] = a;
                values[second] = b;
                if constraint.allows(&values) {
                    partners[usize::from(a)] |= Digits::only(b);
                }
            }
        }
        self.pair(first, second, |a, b| partners[usize::from(a)].contains(b));
    }
}

/// For each state, the states that may follow it and the values that lead to each.
fn by_state(steps: &[(u32, u8, u32)]) -> Vec<Vec<(Digits, u32)>> {
    let states = steps.iter().map(|&(from, ..)| from as usize + 1).max().unwrap_or(0);
    let mut by_state = vec![Vec::new(); states];
    for &(from, value, to) in steps {
        match by_state[from as usize].last_mut() {
            Some((values, last)) if *last == to => *values |= Digits::only(value),
            _ => by_state[from as usize].push((Digits::only(value), to)),
        }
    }
    by_state
}
