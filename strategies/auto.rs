//! The default backend: `simd` for a classic grid, and otherwise `propagate`, which hands a search
//! over to `sat` when it has guessed for too long.

use super::{Propagate, Sat, Simd};
use crate::{Backend, Batch, Constraint, Digits, Halt, Model, Search, Solver, Unsupported};

pub(crate) struct Auto;

impl Backend for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn description(&self) -> &str {
        "The best backend for the puzzle. Accepts every puzzle."
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        if let Ok(simd) = Chosen::new(&Simd, model) {
            return Ok(Box::new(simd));
        }
        match (Chosen::new(&Propagate, model), Chosen::new(&Sat, model)) {
            (Ok(first), Ok(second)) => {
                let budget = guess_budget(model);
                Ok(Box::new(Relay { first, second, budget, handed_over: false }))
            }
            (Ok(only), Err(_)) | (Err(_), Ok(only)) => Ok(Box::new(only)),
            (Err(refusal), Err(_)) => Err(refusal),
        }
    }
}

/// The guesses that `propagate` may make before `sat` is the better bet. Learning from dead ends pays
/// early on a big grid, where a wrong guess hides for long, and late on sums and automata, which make
/// many clauses.
fn guess_budget(model: &Model) -> u64 {
    let is_simple = |constraint: &Constraint| {
        matches!(constraint, Constraint::AllDifferent(_) | Constraint::Pair(_))
    };
    match (model.digit_count(), model.constraints().iter().all(is_simple)) {
        (..=9, true) => 1_000_000,
        (..=16, true) => 20_000,
        (_, true) => 2_000,
        (..=9, false) => 5_000_000,
        (_, false) => 200_000,
    }
}

/// Another backend's solver, under that backend's name.
struct Chosen {
    backend: &'static dyn Backend,
    solver: Box<dyn Solver>,
}

impl Chosen {
    fn new(backend: &'static dyn Backend, model: &Model) -> Result<Chosen, Unsupported> {
        Ok(Chosen { backend, solver: backend.compile(model)? })
    }
}

impl Solver for Chosen {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        self.solver.search(clues, search)
    }

    fn search_batch(&mut self, batch: &mut Batch<'_>) {
        self.solver.search_batch(batch);
    }

    fn delegate(&self) -> Option<&str> {
        Some(self.backend.name())
    }
}

struct Relay {
    first: Chosen,
    second: Chosen,
    budget: u64,
    /// Whether the last search went to `second`.
    handed_over: bool,
}

impl Solver for Relay {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        self.handed_over = false;
        let take_over = |search: &mut Search<'_>| {
            self.handed_over = true;
            self.second.search(clues, search)
        };
        search.hand_over(self.budget, |search| self.first.search(clues, search), take_over)
    }

    fn delegate(&self) -> Option<&str> {
        if self.handed_over { self.second.delegate() } else { self.first.delegate() }
    }
}
