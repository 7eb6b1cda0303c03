//! Each constraint strikes out the values that it cannot hold, until none has any more to strike.

use std::collections::VecDeque;

use super::Watch;
use super::groups::{hidden_singles, keep_matchable, naked_singles};
use super::unrolled::{ranges_from, restrict, term_range};
use crate::model::{Automaton, Constraint, LinearSum, Model, Pair};
use crate::puzzle::Digits;

/// The most edges of a sum that is unrolled to see which values it can hold. A longer sum leaves
/// few gaps between its bounds.
const UNROLL_LIMIT: u64 = 4096;

impl Model {
    /// Narrows clues by what follows from each constraint, losing no solution, or returns `None`
    /// if that shows that there is none. How much it finds is not promised.
    ///
    /// `stop` is asked now and then; once it is `true`, the clues come back as far as they have got.
    ///
    /// ```
    /// use nonant::{Digits, Model, Puzzle};
    ///
    /// let puzzle: Puzzle = "123.............".parse()?;
    /// let clues: Vec<Digits> = puzzle.clues().collect();
    /// let narrowed = Model::new(puzzle.rules()).presolve(&clues, || false).unwrap();
    /// assert_eq!(narrowed[3].single(), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If there is not one clue for each variable.
    pub fn presolve(
        &self,
        clues: &[Digits],
        mut stop: impl FnMut() -> bool,
    ) -> Option<Vec<Digits>> {
        self.fixed_point(clues, &Watch::new(&mut stop))
    }

    pub(in crate::model) fn fixed_point(
        &self,
        clues: &[Digits],
        watch: &Watch,
    ) -> Option<Vec<Digits>> {
        let mut domains = self.propagate(self.allowed(clues), watch)?;
        if !self.is_big() {
            return Some(domains);
        }
        let overlaps = self.overlaps();
        while watch.spend(domains.len()).is_some() {
            let before = domains.clone();
            overlaps.iter().for_each(|overlap| self.locked_candidates(overlap, &mut domains));
            for constraint in self.constraints() {
                if let Constraint::AllDifferent(group) = constraint
                    && self.is_full(group)
                {
                    keep_matchable(group.variables(), &mut domains)?;
                }
            }
            if domains == before {
                break;
            }
            domains = self.propagate(domains, watch)?;
        }
        Some(domains)
    }

    /// Whether the groups are long enough to repay more than singles.
    pub(in crate::model) fn is_big(&self) -> bool {
        self.digit_count() > 9
    }

    fn propagate(&self, mut domains: Vec<Digits>, watch: &Watch) -> Option<Vec<Digits>> {
        if domains.contains(&Digits::NONE) {
            return None;
        }
        let mut queue: VecDeque<usize> = (0..self.constraints().len()).collect();
        let (mut queued, mut before) = (vec![true; queue.len()], Vec::new());
        while let Some(index) = queue.pop_front()
            && let constraint = &self.constraints()[index]
            && watch.spend(constraint.variables().len()).is_some()
        {
            queued[index] = false;
            before.clear();
            before.extend(constraint.variables().iter().map(|&variable| domains[variable]));
            self.narrow(constraint, &mut domains, watch)?;
            for (&variable, &old) in constraint.variables().iter().zip(&before) {
                if domains[variable].is_empty() {
                    return None;
                }
                if domains[variable] != old {
                    let affected = self.constraints_of(variable).iter();
                    queue.extend(affected.filter(|&&at| !std::mem::replace(&mut queued[at], true)));
                }
            }
        }
        Some(domains)
    }

    /// What one constraint alone leaves each of its variables. `domains` is left as it was.
    pub(crate) fn supported(&self, constraint: &Constraint, domains: &mut [Digits]) -> Vec<Digits> {
        let variables = constraint.variables();
        let before: Vec<Digits> = variables.iter().map(|&variable| domains[variable]).collect();
        let holds = self.narrow(constraint, domains, &Watch::new(&mut || false)).is_some();
        let after = variables
            .iter()
            .zip(before)
            .map(|(&variable, old)| std::mem::replace(&mut domains[variable], old));
        after.map(|left| if holds { left } else { Digits::NONE }).collect()
    }

    /// A constraint that cannot hold returns `None` or empties a domain.
    fn narrow(&self, constraint: &Constraint, domains: &mut [Digits], watch: &Watch) -> Option<()> {
        match constraint {
            Constraint::AllDifferent(group) => {
                naked_singles(group, domains)?;
                if self.is_full(group) {
                    hidden_singles(group, domains)?;
                }
            }
            Constraint::Pair(pair) => keep_partnered(pair, domains),
            Constraint::LinearSum(sum) if self.edge_bound(sum, domains) > UNROLL_LIMIT => {
                keep_within_bounds(sum, domains);
            }
            Constraint::LinearSum(sum) => {
                keep_on_paths(self.unroll_sum(sum, domains, watch), domains);
            }
            Constraint::Automaton(automaton) => {
                keep_on_paths(restrict(automaton, domains, watch), domains);
            }
        }
        Some(())
    }
}

fn keep_partnered(pair: &Pair, domains: &mut [Digits]) {
    for side in 0..2 {
        let (own, other) = (pair.variables()[side], domains[pair.variables()[1 - side]]);
        let partnered = |&value: &u8| !(pair.partners(side, value) & other).is_empty();
        domains[own] = domains[own].into_iter().filter(partnered).collect();
    }
}

fn keep_within_bounds(sum: &LinearSum, domains: &mut [Digits]) {
    let (least, most) = ranges_from(sum, domains)[0];
    for (variable, weight) in sum.terms() {
        let (low, high) = term_range(weight, domains[variable]);
        let owed = |value: u8| i64::from(sum.total()) - i64::from(weight) * i64::from(value);
        let others_can_pay = |&value: &u8| (least - low..=most - high).contains(&owed(value));
        domains[variable] = domains[variable].into_iter().filter(others_can_pay).collect();
    }
}

/// There is no automaton if its unrolling was stopped, and then nothing is known.
fn keep_on_paths(automaton: Option<Automaton>, domains: &mut [Digits]) {
    let Some(automaton) = automaton else { return };
    for (&variable, layer) in automaton.variables().iter().zip(automaton.layers()) {
        domains[variable] = layer.iter().fold(Digits::NONE, |values, step| values | step.values());
    }
}
