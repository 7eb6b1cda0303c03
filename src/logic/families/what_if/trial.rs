//! What follows from one assumption, with the cause of each candidate's loss.

use super::inference::{Grounds, Inference, Loss};
use crate::logic::frame::Node;
use crate::puzzle::Digits;

/// So many of a round's contradictions are kept, as one may have a shorter proof than another.
const MOST_FAILURES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub inference: Inference,
    /// How much of the trail it was drawn from.
    pub known: usize,
}

pub(super) struct Trial {
    pub assumed: Node,
    pub drawn: Vec<Drawn>,
    /// Each loss in turn, with the index of the inference that caused it; none for the assumption.
    pub trail: Vec<(Loss, Option<usize>)>,
    /// How much of the trail has been followed up.
    followed: usize,
}

impl Trial {
    pub fn new(grounds: &Grounds<'_>, assumed: Node) -> Trial {
        let mut losses = Vec::new();
        grounds.place(assumed.0, assumed.1, &mut losses);
        let trail = losses.into_iter().map(|loss| (loss, None)).collect();
        Trial { assumed, drawn: Vec::new(), trail, followed: 0 }
    }

    /// Draws the inferences one after another, up to the first contradiction, which it returns.
    pub fn replay(
        grounds: &Grounds<'_>,
        assumed: Node,
        inferences: impl Iterator<Item = Inference>,
    ) -> Option<(Trial, Drawn)> {
        let mut trial = Trial::new(grounds, assumed);
        let mut domains = trial.domains(grounds);
        for inference in inferences {
            let drawn = Drawn { inference, known: trial.trail.len() };
            let mut losses = Vec::new();
            if grounds.apply(inference, &domains, &mut losses).is_err() {
                return Some((trial, drawn));
            }
            trial.record(drawn, &losses, &mut domains);
            if let Some(&(cell, _)) = losses.iter().find(|&&(cell, _)| domains[cell].is_empty()) {
                let failure =
                    Drawn { inference: Inference::Naked { cell }, known: trial.trail.len() };
                return Some((trial, failure));
            }
        }
        None
    }

    pub fn goes_on(&self) -> bool {
        self.followed < self.trail.len()
    }

    /// Draws every inference that the last round's losses allow, and returns any that fail, which
    /// ends the trial. None builds on another of its own round, so each has the least depth.
    pub fn advance(&mut self, grounds: &Grounds<'_>) -> Vec<Drawn> {
        let before = self.domains(grounds);
        let mut after = before.clone();
        let known = self.trail.len();
        let fresh = self.trail[self.followed..].iter().map(|&(loss, _)| loss);
        let mut failures = Vec::new();
        let mut losses = Vec::new();
        for inference in grounds.suggest(&before, fresh) {
            losses.clear();
            match grounds.apply(inference, &before, &mut losses) {
                Ok(()) => self.record(Drawn { inference, known }, &losses, &mut after),
                Err(_) => failures.push(Drawn { inference, known }),
            }
            if failures.len() == MOST_FAILURES {
                break;
            }
        }
        self.followed = if failures.is_empty() { known } else { self.trail.len() };
        failures
    }

    fn domains(&self, grounds: &Grounds<'_>) -> Vec<Digits> {
        let mut domains = grounds.domains.clone();
        self.trail.iter().for_each(|&((cell, lost), _)| domains[cell] -= lost);
        domains
    }

    /// Keeps an inference if any of its losses is new.
    fn record(&mut self, drawn: Drawn, losses: &[Loss], domains: &mut [Digits]) {
        let before = self.trail.len();
        for &(cell, lost) in losses {
            let lost = lost & domains[cell];
            if !lost.is_empty() {
                domains[cell] -= lost;
                self.trail.push(((cell, lost), Some(self.drawn.len())));
            }
        }
        if self.trail.len() > before {
            self.drawn.push(drawn);
        }
    }
}
