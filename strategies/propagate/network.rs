//! The propagators of a model, run until none can narrow a domain.

use super::automaton::Paths;
use super::digit_sets::DigitSets;
use super::house::{Census, House};
use super::lists::Lists;
use super::overlap::Overlaps;
use super::pairs::Pairs;
use super::store::{Conflict, Store, Variable, is_fixed};
use super::sum::Sum;
use crate::{Halt, Search};

/// Work, in variables or edges looked at, between two looks at the stop condition.
const WORK_PER_POLL: usize = 50_000;

/// A propagator runs only when no domain is empty and each fixed value has left its peers.
pub enum Propagator {
    House(House),
    DigitSets(Box<DigitSets>),
    Sum(Sum),
    Paths(Paths),
    Locked(House, Overlaps),
}

impl Propagator {
    #[inline]
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        match self {
            Propagator::House(house) => house.propagate(store),
            Propagator::DigitSets(sets) => sets.propagate(store),
            Propagator::Sum(sum) => sum.propagate(store),
            Propagator::Paths(paths) => paths.propagate(store),
            Propagator::Locked(house, overlaps) => {
                overlaps
                    .propagate(house.digits & !Census::of(&house.variables, store).fixed, store);
                Ok(())
            }
        }
    }
}

pub struct Scheduled {
    pub propagator: Propagator,
    pub variables: Box<[Variable]>,
    pub work: usize,
}

pub struct Network {
    peers: Lists<Variable>,
    pairs: Pairs,
    propagators: Vec<Scheduled>,
    /// A bit for each propagator that must run.
    pending: Vec<u64>,
    /// For each variable, the bits of the propagators that it wakes.
    watchers: Vec<u64>,
    work: usize,
    /// Where the latest conflict showed.
    culprit: Culprit,
    cursor: usize,
    rr: usize,
}

enum Culprit {
    Variable(Variable),
    Propagator(usize),
}

impl Network {
    /// Earlier `propagators` run first.
    pub fn new(
        variables: usize,
        peers: Lists<Variable>,
        pairs: Pairs,
        propagators: Vec<Scheduled>,
    ) -> Network {
        let words = propagators.len().div_ceil(64);
        let mut watchers = vec![0; variables * words];
        for (index, scheduled) in propagators.iter().enumerate() {
            for &variable in &scheduled.variables {
                watchers[usize::from(variable) * words + index / 64] |= 1 << (index % 64);
            }
        }
        let (pending, culprit) = (vec![0; words], Culprit::Variable(0));
        Network { peers, pairs, propagators, pending, watchers, work: 0, culprit, cursor: 0, rr: 0 }
    }

    pub fn propagators(&self) -> &[Scheduled] {
        &self.propagators
    }

    /// The variables at which the latest conflict showed.
    pub fn culprits(&self) -> &[Variable] {
        match &self.culprit {
            Culprit::Variable(variable) => std::slice::from_ref(variable),
            Culprit::Propagator(index) => &self.propagators[*index].variables,
        }
    }

    /// Follows up the store's changes. Returns whether a solution may remain.
    pub fn propagate(&mut self, store: &mut Store, search: &mut Search<'_>) -> Result<bool, Halt> {
        self.pending.fill(0);
        self.cursor = 0;
        loop {
            if let Err(variable) = self.spread_changes(store) {
                self.culprit = Culprit::Variable(variable);
                return Ok(false);
            }
            let Some(index) = self.next_pending() else { return Ok(true) };
            let scheduled = &mut self.propagators[index];
            self.work += scheduled.work;
            if self.work > WORK_PER_POLL {
                self.work = 0;
                search.poll()?;
            }
            if scheduled.propagator.propagate(store).is_err() {
                self.culprit = Culprit::Propagator(index);
                return Ok(false);
            }
        }
    }

    /// Applies what holds between two variables, and wakes the propagators. Fails with a variable
    /// that has no value left.
    #[inline]
    fn spread_changes(&mut self, store: &mut Store) -> Result<(), Variable> {
        while let Some(variable) = store.next_changed() {
            let domain = store.get(variable);
            if is_fixed(domain) {
                if domain == 0 {
                    return Err(variable);
                }
                store.remove_from_all(&self.peers[variable.into()], domain);
            }
            self.pairs.propagate(variable, domain, store);
            let watchers = &self.watchers[usize::from(variable) * self.pending.len()..];
            self.pending.iter_mut().zip(watchers).for_each(|(word, woken)| *word |= woken);
        }
        Ok(())
    }

    #[inline]
    fn next_pending(&mut self) -> Option<usize> {
        if self.rr == 1 {
            let mut mask = !0u64 << (self.cursor % 64);
            for index in self.cursor / 64..self.pending.len() {
                let w = self.pending[index] & mask;
                if w != 0 {
                    let bit = w.trailing_zeros() as usize;
                    self.pending[index] ^= 1 << bit;
                    self.cursor = index * 64 + bit + 1;
                    return Some(index * 64 + bit);
                }
                mask = !0;
            }
        }
        let (index, word) = self.pending.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.cursor = index * 64 + bit + 1;
        Some(index * 64 + bit)
    }
}
