//! From a model's constraints to propagators.

use super::automaton::Paths;
use super::digit_sets::{self, DigitSets};
use super::house::House;
use super::network::{Network, Propagator, Scheduled};
use super::overlap::Overlaps;
use super::pairs::{self, Pairs, Relations};
use super::peers::Peers;
use super::pooled::{Pool, tight_pools};
use super::store::Variable;
use super::sum::Sum;
use crate::{Constraint, Digits, Halt, LinearSum, Model, Search};

/// An implied sum of this many variables seldom narrows one, so it waits for a fixed value. A
/// longer one is worth its time only if its digit sets are known.
const LONG_SUM: usize = 6;

/// Compiling can take long, so it looks at the stop condition of the `search` that is waiting.
pub fn network(model: &Model, search: &mut Search<'_>) -> Result<Network, Halt> {
    let peers = peers(model);
    let relations = relations(model, &peers);
    let locks_candidates = !is_mostly_sums(model);
    let mut compiler =
        Compiler { model, peers, relations, locks_candidates, propagators: Vec::new() };
    for constraint in model.constraints() {
        search.poll()?;
        match constraint {
            Constraint::AllDifferent(group) => compiler.all_different(&compact(group.variables())),
            Constraint::LinearSum(sum) => compiler.sum(sum, false),
            Constraint::Automaton(automaton) => {
                let paths = Paths::new(automaton);
                let (variables, work) = (compact(automaton.variables()), paths.edge_count());
                let propagator = Propagator::Paths(paths);
                compiler.propagators.push(Scheduled {
                    propagator,
                    variables,
                    work,
                    waits_for_fixed: false,
                });
            }
            _ => {}
        }
    }
    model.implied_sums().iter().for_each(|sum| compiler.sum(sum, true));
    tight_pools(model, &compiler.peers).iter().for_each(|pool| compiler.pool(pool));
    Ok(compiler.finish())
}

/// Whether sums cover at least half of the grid.
pub fn is_mostly_sums(model: &Model) -> bool {
    let is_sum = |&index: &usize| matches!(model.constraints()[index], Constraint::LinearSum(_));
    let is_summed = |&variable: &usize| model.constraints_of(variable).iter().any(is_sum);
    2 * (0..model.variable_count()).filter(is_summed).count() >= model.variable_count()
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
    locks_candidates: bool,
    propagators: Vec<Scheduled>,
}

impl Compiler<'_> {
    /// That the variables differ is left to `peers`. This adds what follows for them as a group.
    fn all_different(&mut self, variables: &[Variable]) {
        let digits = Digits::up_to(self.model.digit_count());
        if variables.len() == digits.len() {
            let house = || House { variables: variables.into(), digits: digits.bits() };
            self.add(variables, Propagator::House(house()));
            if self.locks_candidates {
                self.add(
                    variables,
                    Propagator::Locked(house(), Overlaps::new(self.model, variables)),
                );
            }
        } else if let Some(partners) = self.common_relation(variables)
            && let Some(sets) = digit_sets::of_partners(variables.len(), partners)
        {
            let sets = DigitSets::new(self.model, &self.peers, variables, sets);
            self.add(variables, Propagator::DigitSets(Box::new(sets)));
        }
    }

    /// The relation that holds, both ways, between any two of the variables, if there is one.
    fn common_relation(&self, variables: &[Variable]) -> Option<&[u64]> {
        let relation = self.relations.get(variables.first_chunk::<2>()?)?;
        let relates = |a, b| a == b || self.relations.get(&[a, b]) == Some(relation);
        variables.iter().all(|&a| variables.iter().all(|&b| relates(a, b))).then_some(relation)
    }

    fn sum(&mut self, linear: &LinearSum, is_implied: bool) {
        let highest = self.model.digit_count();
        let sum = Sum::new(linear.terms().collect(), linear.total().into(), &self.peers, highest);
        let sets = sum.as_cage().and_then(|(variables, total)| {
            let sets = digit_sets::with_total(variables.len(), total, highest)?;
            Some(DigitSets::new(self.model, &self.peers, variables, sets))
        });
        let variables = compact(linear.variables());
        if is_implied && sets.is_none() && variables.len() > LONG_SUM {
            return;
        }
        let propagator =
            sets.map_or(Propagator::Sum(sum), |sets| Propagator::DigitSets(sets.into()));
        self.add(&variables, propagator).waits_for_fixed =
            is_implied && variables.len() >= LONG_SUM;
    }

    fn pool(&mut self, pool: &Pool) {
        let terms = pool.variables.iter().map(|&variable| (variable.into(), 1)).collect();
        let sum = Sum::new(terms, pool.total, &self.peers, self.model.digit_count());
        self.add(&pool.variables, Propagator::Sum(sum));
    }

    fn add(&mut self, variables: &[Variable], propagator: Propagator) -> &mut Scheduled {
        let (work, waits_for_fixed) = (variables.len(), false);
        self.propagators.push_mut(Scheduled {
            propagator,
            variables: variables.into(),
            work,
            waits_for_fixed,
        })
    }

    fn finish(mut self) -> Network {
        self.propagators.sort_by_key(|scheduled| match scheduled.propagator {
            Propagator::DigitSets(_) => 0,
            Propagator::House(_) => 1,
            Propagator::Sum(_) => 2,
            Propagator::Paths(_) => 3,
            Propagator::Locked(..) => 4,
        });
        let count = self.model.variable_count();
        let pairs = Pairs::new(count, &self.relations);
        Network::new(count, self.peers.lists(), pairs, self.propagators)
    }
}
