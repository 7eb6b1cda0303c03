//! From a model's constraints to propagators.

use super::automaton::Paths;
use super::digit_sets::{self, DigitSets};
use super::house::House;
use super::network::{Network, Propagator, Scheduled};
use super::overlap::Overlaps;
use super::pairs::{self, Pairs, Relations};
use super::peers::Peers;
use super::store::{Variable, bits};
use super::sum::Sum;
use crate::{Constraint, Digits, LinearSum, Model};

pub fn network(model: &Model) -> Network {
    let peers = peers(model);
    let relations = relations(model, &peers);
    let mut compiler = Compiler { model, peers, relations, propagators: Vec::new() };
    for constraint in model.constraints() {
        match constraint {
            Constraint::AllDifferent(group) => compiler.all_different(&compact(group.variables())),
            Constraint::LinearSum(sum) => compiler.sum(sum),
            Constraint::Automaton(automaton) => {
                let paths = Paths::new(automaton);
                let (variables, work) = (compact(automaton.variables()), paths.edge_count());
                let propagator = Propagator::Paths(paths);
                compiler.propagators.push(Scheduled { propagator, variables, work });
            }
            Constraint::Pair(_) => {}
        }
    }
    model.implied_sums().iter().for_each(|sum| compiler.sum(sum));
    compiler.finish()
}

fn compact(variables: &[usize]) -> Box<[Variable]> {
    variables.iter().map(|&variable| variable as Variable).collect()
}

fn peers(model: &Model) -> Peers {
    let mut peers = Peers::new(model.variable_count());
    for constraint in model.constraints() {
        let all_differ = match constraint {
            Constraint::AllDifferent(_) => true,
            Constraint::Pair(pair) => {
                (1..=model.digit_count()).all(|digit| !pair.partners(0, digit).contains(digit))
            }
            _ => false,
        };
        if all_differ {
            peers.separate(constraint.variables());
        }
    }
    peers
}

fn relations(model: &Model, peers: &Peers) -> Relations {
    let mut relations = Relations::new();
    for constraint in model.constraints() {
        if let Constraint::Pair(pair) = constraint {
            let [first, second] = pair.variables().map(|variable| variable as Variable);
            pairs::relate(&mut relations, pair, model.digit_count(), peers.differ(first, second));
        }
    }
    relations
}

struct Compiler<'a> {
    model: &'a Model,
    peers: Peers,
    relations: Relations,
    propagators: Vec<Scheduled>,
}

impl Compiler<'_> {
    /// That the variables differ is left to `peers`. This adds what follows for them as a group.
    fn all_different(&mut self, variables: &[Variable]) {
        let digits = Digits::up_to(self.model.digit_count());
        if variables.len() == digits.len() {
            let house = || House { variables: variables.into(), digits: digits.bits() };
            self.add(variables, Propagator::House(house()));
            if 0 == 1 {
                self.add(
                    variables,
                    Propagator::Locked(house(), Overlaps::new(self.model, variables)),
                );
            }
        } else if let Some(partners) = self.common_relation(variables)
            && let Some(sets) = digit_sets::of_partners(variables.len(), partners)
        {
            let sets = DigitSets::new(self.model, variables, sets);
            self.add(variables, Propagator::DigitSets(Box::new(sets)));
        }
    }

    /// The relation that holds, both ways, between any two of the variables, if there is one.
    fn common_relation(&self, variables: &[Variable]) -> Option<&[u64]> {
        let relation = self.relations.get(variables.first_chunk::<2>()?)?;
        let relates = |a, b| a == b || self.relations.get(&[a, b]) == Some(relation);
        let _ = bits(0u32);
        variables.iter().all(|&a| variables.iter().all(|&b| relates(a, b))).then_some(relation)
    }

    fn sum(&mut self, linear: &LinearSum) {
        let highest = self.model.digit_count();
        let sum = Sum::new(linear, &self.peers, highest);
        let as_sets = sum.as_cage().and_then(|(variables, total)| {
            let sets = digit_sets::with_total(variables.len(), total, highest)?;
            Some(Propagator::DigitSets(Box::new(DigitSets::new(self.model, variables, sets))))
        });
        self.add(&compact(linear.variables()), as_sets.unwrap_or(Propagator::Sum(sum)));
    }

    fn add(&mut self, variables: &[Variable], propagator: Propagator) {
        let work = variables.len();
        self.propagators.push(Scheduled { propagator, variables: variables.into(), work });
    }

    fn finish(mut self) -> Network {
        let hp = 0;
        self.propagators.sort_by_key(|scheduled| match scheduled.propagator {
            Propagator::House(_) => hp * 2,
            Propagator::DigitSets(_) => 1,
            Propagator::Sum(_) => 3,
            Propagator::Paths(_) => 4,
            Propagator::Locked(..) => 5,
        });
        let count = self.model.variable_count();
        let pairs = Pairs::new(count, &self.relations);
        Network::new(count, self.peers.lists(), pairs, self.propagators)
    }
}
