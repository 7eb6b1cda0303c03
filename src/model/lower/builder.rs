//! A model under construction, with a method for each primitive.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::Budget;
use crate::model::{AllDifferent, Automaton, Constraint, LinearSum, Pair, Parts};
use crate::puzzle::{Digits, Rules, Shape};

/// What any constraint counts against the budget, besides its own table.
const ENTRIES_PER_CONSTRAINT: usize = 8;

pub(super) struct Builder<'a> {
    pub rules: &'a Rules,
    pub shape: Shape,
    /// The name of the rule being lowered.
    pub origin: String,
    pub budget: Budget<'a>,
    /// What depends on all the rules is found once, however many of them ask for it.
    pub region_map: OnceCell<Vec<Option<usize>>>,
    pub house_cells: OnceCell<HashSet<Vec<usize>>>,
    pub cells_of_kind: HashMap<&'static str, HashSet<usize>>,
    domains: Vec<Digits>,
    constraints: Vec<Constraint>,
    origins: Vec<String>,
}

impl<'a> Builder<'a> {
    pub fn new(rules: &'a Rules, budget: Budget<'a>) -> Builder<'a> {
        let shape = rules.shape();
        let domain = |index| if shape.is_gap(index) { Digits::only(1) } else { shape.digits() };
        let domains = (0..shape.cell_count()).map(domain).collect();
        Builder {
            rules,
            shape,
            origin: String::new(),
            budget,
            region_map: OnceCell::new(),
            house_cells: OnceCell::new(),
            cells_of_kind: HashMap::new(),
            domains,
            constraints: Vec::new(),
            origins: Vec::new(),
        }
    }

    pub fn finish(self) -> Parts {
        Parts::new(self.shape, self.domains, self.constraints, self.origins)
    }

    pub fn restrict(&mut self, variable: usize, allows: impl Fn(u8) -> bool) {
        self.domains[variable] =
            self.domains[variable].into_iter().filter(|&digit| allows(digit)).collect();
    }

    /// Records that the rules have no solution.
    pub fn contradiction(&mut self) {
        self.restrict(0, |_| false);
    }

    pub fn all_different(&mut self, variables: &[usize]) {
        let group = AllDifferent::new(variables.to_vec());
        match group.variables().len() {
            0 | 1 => {}
            count if count > self.shape.digits().len() => self.contradiction(),
            _ => self.push(Constraint::AllDifferent(group)),
        }
    }

    pub fn pair(&mut self, first: usize, second: usize, allows: impl Fn(u8, u8) -> bool) {
        if first == second {
            self.restrict(first, |digit| allows(digit, digit));
        } else if self.budget.spend(self.shape.digits().len()).is_some() {
            self.push(Constraint::Pair(Pair::new([first, second], self.shape.digits(), allows)));
        }
    }

    pub fn linear(&mut self, terms: impl IntoIterator<Item = (usize, i32)>, total: i32) {
        let sum = LinearSum::new(terms, total, self.shape.size());
        match sum.variables() {
            [] if total == 0 => {}
            [] => self.contradiction(),
            _ => self.push(Constraint::LinearSum(sum)),
        }
    }

    pub fn total(&mut self, variables: &[usize], total: u32) {
        self.linear(variables.iter().map(|&variable| (variable, 1)), total as i32);
    }

    pub fn equal_totals(&mut self, first: &[usize], second: &[usize]) {
        let (added, taken) =
            (first.iter().map(|&cell| (cell, 1)), second.iter().map(|&cell| (cell, -1)));
        self.linear(added.chain(taken), 0);
    }

    /// `step` takes a state and the next value. The variables must be distinct.
    pub fn automaton<State: Eq + Hash + Clone>(
        &mut self,
        variables: &[usize],
        start: State,
        step: impl Fn(&State, u8) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) {
        let step = |state: &State, _, value| self.budget.spend(1).and_then(|()| step(state, value));
        let automaton = Automaton::unroll(variables.to_vec(), &self.domains, start, step, accepts);
        self.push(Constraint::Automaton(automaton));
    }

    fn push(&mut self, constraint: Constraint) {
        if self.budget.spend(ENTRIES_PER_CONSTRAINT + constraint.variables().len()).is_some() {
            self.constraints.push(constraint);
            self.origins.push(self.origin.clone());
        }
    }
}
