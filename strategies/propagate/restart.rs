//! When to take all guesses back. The first ones were made before anything was known of the
//! conflicts, and a poor one can make the tree many times larger.

use super::store::Mask;

/// The conflicts before the first look at the progress. Each later look waits twice as long, so
/// the work that restarts throw away is no more than that of the last run.
const FIRST_LOOK: u64 = 100;
/// The conflicts after which a restart is worth a trial of every value.
const PROBING: u64 = 400;
/// A search has stalled if so much is still left of what was left at the last look.
const STALLED: f64 = 0.8;
/// A search that has found this many solutions never restarts.
const MANY_SOLUTIONS: usize = 2;

pub struct Restarts {
    conflicts: u64,
    next_look: u64,
    /// The share of the tree that was left after the last look.
    unexplored: f64,
    /// The first solutions, which the search may come upon again.
    reported: Vec<Vec<Mask>>,
}

impl Restarts {
    pub const NEW: Restarts =
        Restarts { conflicts: 0, next_look: FIRST_LOOK, unexplored: 1.0, reported: Vec::new() };

    /// Counts a conflict, and returns whether it is time to look at the progress.
    #[inline]
    pub fn is_look_due(&mut self) -> bool {
        self.conflicts += 1;
        self.conflicts == self.next_look && self.reported.len() < MANY_SOLUTIONS
    }

    /// Whether to restart, with the share of the tree that is `unexplored`, and what that would be
    /// `after` a restart.
    pub fn has_stalled(&mut self, unexplored: f64, after: f64) -> bool {
        self.next_look *= 2;
        let has_stalled = unexplored >= STALLED * self.unexplored;
        self.unexplored = if has_stalled { after } else { unexplored };
        has_stalled
    }

    pub fn is_worth_probing(&self) -> bool {
        self.conflicts >= PROBING
    }

    /// Notes a solution, and returns whether it is met for the first time.
    #[inline]
    pub fn is_new(&mut self, solution: &[Mask]) -> bool {
        let is_new = self.reported.iter().all(|known| known != solution);
        if is_new && self.reported.len() < MANY_SOLUTIONS {
            self.reported.push(solution.to_vec());
        }
        is_new
    }

    /// Whether a solution that was reported lies within these domains.
    pub fn was_reported_within(&self, domains: &[Mask]) -> bool {
        self.reported.iter().any(|known| known.iter().zip(domains).all(|(one, all)| one & all != 0))
    }
}
