//! Where to guess: at few values and many recent conflicts.

use super::network::Network;
use super::store::{Mask, Store, Variable, bits, is_fixed};

#[derive(Clone, Copy)]
pub struct Guess {
    pub variable: Variable,
    pub value: Mask,
}

pub struct Brancher {
    initial: Vec<f32>,
    weights: Vec<f32>,
    values: [f32; 32],
    bump: f32,
    growth: f32,
    wg: f32,
    wc: f32,
    vs: usize,
    inv: [f32; 33],
}

impl Brancher {
    pub fn new(variables: usize, network: &Network) -> Brancher {
        let mut initial = vec![1.0; variables];
        for scheduled in network.propagators() {
            let share = 1.0 / scheduled.variables.len() as f32;
            scheduled
                .variables
                .iter()
                .for_each(|&variable| initial[usize::from(variable)] += share);
        }
        let p = 10 as f32 / 10.0;
        Brancher {
            weights: initial.clone(),
            initial,
            bump: 1.0,
            values: [0.0; 32],
            growth: 1.0 + 1.0 / 1000 as f32,
            wg: 10 as f32 / 10.0,
            wc: 10 as f32 / 10.0,
            vs: 0,
            inv: std::array::from_fn(|i| if i < 2 { 0.0 } else { (i as f32).powf(-p) }),
        }
    }

    /// Forgets the conflicts, so that a search does not depend on those before it.
    pub fn reset(&mut self) {
        self.weights.copy_from_slice(&self.initial);
        self.values = [0.0; 32];
        self.bump = 1.0;
    }

    pub fn blame(&mut self, guess: Guess, culprits: &[Variable]) {
        self.weights[usize::from(guess.variable)] += self.bump * self.wg;
        self.values[guess.value.trailing_zeros() as usize] += self.bump;
        let share = self.bump * self.wc / culprits.len() as f32;
        culprits.iter().for_each(|&variable| self.weights[usize::from(variable)] += share);
        self.bump *= self.growth;
        if self.bump > 1e12 {
            self.weights
                .iter_mut()
                .chain(&mut self.values)
                .for_each(|weight| *weight = (*weight / self.bump).max(1e-12));
            self.bump = 1.0;
        }
    }

    /// Returns `None` if every variable is fixed.
    pub fn choose(&self, store: &Store) -> Option<Guess> {
        let (mut best, mut best_score) = (None, 0.0);
        for (variable, (&domain, &weight)) in store.domains().iter().zip(&self.weights).enumerate()
        {
            if is_fixed(domain) {
                continue;
            }
            let score = weight * self.inv[domain.count_ones() as usize];
            if score > best_score {
                (best, best_score) = (Some(variable as Variable), score);
            }
        }
        let variable = best?;
        let domain = store.get(variable);
        let value = match self.vs {
            0 => domain & domain.wrapping_neg(),
            1 => {
                1 << bits(domain)
                    .max_by(|&a, &b| self.values[a].total_cmp(&self.values[b]))
                    .unwrap()
            }
            _ => {
                let n = domain.count_ones();
                let mut d = domain;
                for _ in 0..n / 2 {
                    d &= d - 1;
                }
                domain ^ d
            }
        };
        Some(Guess { variable, value })
    }
}
