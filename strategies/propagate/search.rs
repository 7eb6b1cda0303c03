//! Depth-first search without recursion: try a guess, then its negation.

use super::branch::{Brancher, Guess, Style};
use super::network::Network;
use super::store::{Mask, Store};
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
        }
    }

    fn start(&mut self, clues: &[Digits]) {
        self.brancher.reset();
        self.guesses.clear();
        self.saved.clear();
        self.shares.clear();
        self.share = 1.0;
        self.given_away = 0;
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
        let domains = &self.saved[start..][..self.store.domains().len()];
        let mut clues: Vec<Digits> = domains.iter().map(|&mask| Digits::from_bits(mask)).collect();
        clues[usize::from(guess.variable)] -= Digits::from_bits(guess.value);
        self.given_away += 1;
        Some(clues)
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
                search.found(|values| self.write(values))?;
            }
            (latest, is_assumed) = (self.refute(), false);
            if latest.is_none() {
                return Ok(());
            }
        }
    }
}
