//! From a model's constraints to propagators.

use super::any_of::{Branch, Branches};
use super::area::Area;
use super::automaton::Paths;
use super::counts::Counts;
use super::digit_sets::{self, DigitSets};
use super::house::House;
use super::network::{Network, Scheduled};
use super::overlap::Overlaps;
use super::pairs::{self, LonePair, Pairs, Relations};
use super::peers::{Onlookers, Peers};
use super::pooled::{Pool, tight_pools};
use super::propagator::Propagator;
use super::regions;
use super::store::{CAPACITY, Note, Variable};
use super::sum::Sum;
use crate::{AllOf, Constraint, Digits, Halt, LinearSum, Model, Search, Transition};

/// An implied sum of this many variables seldom narrows one, so it waits for a fixed value. A
/// longer one is worth its time only if its digit sets are known.
const LONG_SUM: usize = 6;

/// Says what is beyond the propagators, which nothing on a grid of the supported sizes is.
pub fn check(model: &Model) -> Result<(), String> {
    if model.variable_count() > CAPACITY {
        return Err(format!("more than {CAPACITY} variables"));
    }
    let is_beyond = |constraint: &Constraint| matches!(constraint, Constraint::Partition(it) if !regions::is_supported(it));
    let beyond = model.constraints().iter().position(is_beyond);
    beyond.map_or(Ok(()), |index| Err(model.origin(index).to_owned()))
}

/// Compiling can take long, so it looks at the stop condition of the `search` that is waiting.
pub fn network(model: &Model, search: &mut Search<'_>) -> Result<Network, Halt> {
    let peers = peers(model);
    let relations = relations(model, &peers);
    let locks_candidates = !is_mostly_sums(model);
    let mut compiler = Compiler {
        model,
        peers,
        relations,
        locks_candidates,
        propagators: Vec::new(),
        note_count: 0,
    };
    for constraint in model.constraints() {
        search.poll()?;
        match constraint {
            Constraint::AllDifferent(group) => compiler.all_different(&compact(group.variables())),
            Constraint::LinearSum(sum) => compiler.sum(sum, false),
            // These are among the relations.
            Constraint::Pair(_) => {}
            Constraint::Automaton(_)
            | Constraint::Nfa(_)
            | Constraint::Cardinality(_)
            | Constraint::AnyOf(_)
            | Constraint::Connected(_)
            | Constraint::Partition(_) => {
                let propagator = compiler.alone(constraint);
                compiler.add(&compact(constraint.variables()), propagator);
            }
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
    note_count: usize,
}

impl Compiler<'_> {
    /// A propagator that enforces a constraint with no help, and narrows only its variables.
    fn alone(&mut self, constraint: &Constraint) -> Propagator {
        let variables = compact(constraint.variables());
        let highest = self.model.digit_count();
        match constraint {
            Constraint::AllDifferent(_) => Propagator::Different(variables),
            Constraint::Pair(pair) => Propagator::Pair(LonePair::new(pair, highest).into()),
            Constraint::LinearSum(sum) => self.sum_or_sets(sum, |_, _| Onlookers::NONE),
            Constraint::Automaton(paths) => self.paths(paths.variables(), paths.layers()),
            Constraint::Nfa(paths) => self.paths(paths.reads(), paths.layers()),
            Constraint::Cardinality(counted) => {
                Propagator::Counts(Counts::new(counted, &variables, &self.peers, highest))
            }
            Constraint::AnyOf(any_of) => {
                let branches = any_of.branches().iter().map(|it| self.branch(it)).collect();
                Propagator::Branches(Branches::new(variables, branches, || self.new_note()).into())
            }
            Constraint::Connected(area) => Propagator::Area(Area::new(area, &variables).into()),
            Constraint::Partition(partition) => {
                Propagator::Regions(regions::propagator(partition, &self.peers))
            }
        }
    }

    fn paths(&mut self, reads: &[usize], layers: &[Vec<Transition>]) -> Propagator {
        Propagator::Paths(Paths::new(compact(reads), layers, || self.new_note()).into())
    }

    fn branch(&mut self, branch: &AllOf) -> Branch {
        let compact = |&(variable, values): &(usize, Digits)| (variable as Variable, values.bits());
        let mut propagators: Vec<_> =
            branch.constraints().iter().map(|it| self.alone(it)).collect();
        propagators.sort_by_key(Propagator::turn);
        Branch { domains: branch.domains().iter().map(compact).collect(), propagators }
    }

    fn new_note(&mut self) -> Note {
        self.note_count += 1;
        Note(self.note_count - 1)
    }

    /// That the variables differ is left to `peers`. This adds what follows for them as a group.
    fn all_different(&mut self, variables: &[Variable]) {
        let domains = variables.iter().map(|&variable| self.model.domains()[usize::from(variable)]);
        let digits = domains.fold(Digits::NONE, |all, domain| all | domain);
        if variables.len() == digits.len() && variables.len() > 2 {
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
            let sets =
                DigitSets::new(self.model, variables, sets, Onlookers::new(&self.peers, variables));
            self.add(variables, Propagator::DigitSets(Box::new(sets)));
        }
    }

    /// The relation that holds, both ways, between any two of the variables, if there is one.
    fn common_relation(&self, variables: &[Variable]) -> Option<&[u64]> {
        let relation = self.relations.get(variables.first_chunk::<2>()?)?;
        let relates = |a, b| a == b || self.relations.get(&[a, b]) == Some(relation);
        variables.iter().all(|&a| variables.iter().all(|&b| relates(a, b))).then_some(relation)
    }

    /// The digit sets of a cage, if they are few, or else the bounds of any sum.
    fn sum_or_sets(
        &self,
        linear: &LinearSum,
        onlookers: impl Fn(&Peers, &[Variable]) -> Onlookers,
    ) -> Propagator {
        let highest = self.model.digit_count();
        let sum = Sum::new(linear.terms().collect(), linear.total().into(), &self.peers, highest);
        let sets = sum.as_cage().and_then(|(variables, total)| {
            let sets = digit_sets::with_total(variables.len(), total, highest)?;
            Some(DigitSets::new(self.model, variables, sets, onlookers(&self.peers, variables)))
        });
        sets.map_or(Propagator::Sum(sum), |sets| Propagator::DigitSets(sets.into()))
    }

    fn sum(&mut self, linear: &LinearSum, is_implied: bool) {
        let propagator = self.sum_or_sets(linear, Onlookers::new);
        let variables = compact(linear.variables());
        if is_implied && matches!(propagator, Propagator::Sum(_)) && variables.len() > LONG_SUM {
            return;
        }
        self.add(&variables, propagator).waits_for_fixed =
            is_implied && variables.len() >= LONG_SUM;
    }

    fn pool(&mut self, pool: &Pool) {
        let terms = pool.variables.iter().map(|&variable| (variable.into(), 1)).collect();
        let sum = Sum::new(terms, pool.total, &self.peers, self.model.digit_count());
        self.add(&pool.variables, Propagator::Sum(sum));
    }

    fn add(&mut self, variables: &[Variable], propagator: Propagator) -> &mut Scheduled {
        let index = self.propagators.len();
        let variables = variables.into();
        self.propagators.push(Scheduled { propagator, variables, waits_for_fixed: false });
        &mut self.propagators[index]
    }

    fn finish(mut self) -> Network {
        self.propagators.sort_by_key(|scheduled| scheduled.propagator.turn());
        let count = self.model.variable_count();
        let pairs = Pairs::new(count, &self.relations);
        Network::new(count, self.peers.lists(), pairs, self.propagators, self.note_count)
    }
}
