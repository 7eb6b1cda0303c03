//! Depth-first search without recursion: try a guess, then its negation.

use super::branch::{Brancher, Guess, Style};
use super::network::Network;
use super::restart::Restarts;
use super::store::{Mask, Store, Variable, bits, is_fixed};
use crate::strategies::resumable::Resumable;
use crate::{Digits, Halt, Model, Search, Solver};

pub struct DepthFirst {
    network: Network,
    brancher: Brancher,
    store: Box<Store>,
    /// The guesses whose negations are still to be searched.
    guesses: Vec<Guess>,
    /// The domains from before each of them, end to end.
    saved: Vec<Mask>,
    /// The share of the whole tree that lies under each of those negations.
    shares: Vec<f64>,
    /// The share under the current node.
    share: f64,
    /// How many of the oldest negations other threads have taken over.
    given_away: usize,
    restarts: Restarts,
}

impl DepthFirst {
    pub fn new(model: &Model, network: Network, style: Style) -> DepthFirst {
        DepthFirst {
            brancher: Brancher::new(model.variable_count(), &network, style),
            store: Store::new(model.variable_count(), network.note_count),
            network,
            guesses: Vec::new(),
            saved: Vec::new(),
            shares: Vec::new(),
            share: 1.0,
            given_away: 0,
            restarts: Restarts::NEW,
        }
    }

    fn start(&mut self, clues: &[Digits]) {
        self.brancher.reset();
        self.guesses.clear();
        self.saved.clear();
        self.shares.clear();
        self.share = 1.0;
        self.given_away = 0;
        self.restarts = Restarts::NEW;
        self.store.start(clues.iter().map(|clue| clue.bits()));
    }

    fn assume(&mut self, guess: Guess) {
        self.guesses.push(guess);
        self.share /= 2.0;
        self.shares.push(self.share);
        self.store.save(&mut self.saved);
        self.store.keep(guess.variable, guess.value);
    }

    /// Undoes the latest guess and rules it out.
    fn refute(&mut self) -> Option<Guess> {
        if self.guesses.len() == self.given_away {
            return None;
        }
        let guess = self.guesses.pop()?;
        self.share = self.shares.pop()?;
        self.store.restore(&mut self.saved);
        self.store.keep(guess.variable, !guess.value);
        Some(guess)
    }

    /// The clues under the oldest negation, which this search will then leave out.
    fn give_away(&mut self) -> Option<Vec<Digits>> {
        let guess = self.guesses.get(self.given_away)?;
        let start = self.given_away * (self.saved.len() / self.guesses.len());
        let mut domains = self.saved[start..][..self.store.domains().len()].to_vec();
        domains[usize::from(guess.variable)] &= !guess.value;
        // After a restart it may be there again, and another thread would count it.
        if self.restarts.was_reported_within(&domains) {
            return None;
        }
        self.given_away += 1;
        Some(domains.into_iter().map(Digits::from_bits).collect())
    }

    /// Takes back all guesses whose negations are still its own, if it is getting nowhere. What it
    /// ruled out before the first of them stays so.
    fn restart_if_stalled(&mut self) -> bool {
        let unexplored = self.unexplored().unwrap_or(1.0);
        let whole = self.shares.get(self.given_away).map(|half| 2.0 * half);
        let has_stalled = self.restarts.has_stalled(unexplored, whole.unwrap_or(unexplored));
        let Some(whole) = whole.filter(|_| has_stalled) else { return false };
        for _ in self.guesses.drain(self.given_away..) {
            self.store.restore(&mut self.saved);
        }
        self.shares.truncate(self.given_away);
        self.share = whole;
        true
    }

    /// Rules out each value that fails at once. Returns whether a solution may remain.
    fn probe(&mut self, search: &mut Search<'_>) -> Result<bool, Halt> {
        for variable in 0..self.store.domains().len() as Variable {
            for value in bits(self.store.get(variable)).map(|bit| 1 << bit) {
                let domain = self.store.get(variable);
                if is_fixed(domain) || domain & value == 0 {
                    continue;
                }
                self.store.save(&mut self.saved);
                self.store.keep(variable, value);
                let may_hold = self.network.propagate(&mut self.store, search)?;
                self.store.restore(&mut self.saved);
                if !may_hold {
                    self.store.keep(variable, !value);
                    if !self.network.propagate(&mut self.store, search)? {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    fn write(&self, values: &mut [u8]) {
        for (value, domain) in values.iter_mut().zip(self.store.domains()) {
            *value = domain.trailing_zeros() as u8 + 1;
        }
    }
}

impl Solver for DepthFirst {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        self.start(clues);
        self.resume(search)
    }
}

impl Resumable for DepthFirst {
    fn unexplored(&self) -> Option<f64> {
        Some(self.share + self.shares[self.given_away..].iter().sum::<f64>())
    }

    fn resume(&mut self, search: &mut Search<'_>) -> Result<(), Halt> {
        let (mut latest, mut is_assumed) = (None, false);
        loop {
            let failed = !self.network.propagate(&mut self.store, search)?;
            if let Some(guess) = latest {
                if is_assumed {
                    self.brancher.record(guess, failed);
                }
                if failed {
                    self.brancher.blame(guess, self.network.culprits());
                }
            }
            if !failed {
                if let Some(guess) = self.brancher.choose(&self.store) {
                    search.guess()?;
                    self.assume(guess);
                    search.offer_branch(|| self.give_away());
                    (latest, is_assumed) = (Some(guess), true);
                    continue;
                }
                if self.restarts.is_new(self.store.domains()) {
                    search.found(|values| self.write(values))?;
                }
            } else if self.restarts.is_look_due() && self.restart_if_stalled() {
                if self.restarts.is_worth_probing() && !self.probe(search)? {
                    return Ok(());
                }
                latest = None;
                continue;
            }
            (latest, is_assumed) = (self.refute(), false);
            if latest.is_none() {
                return Ok(());
            }
        }
    }
}
