//! The default backend: the best of the others that accepts the model.

use std::sync::Arc;

use crate::{Backend, Batch, Digits, Halt, Model, Search, Solver, Unsupported};

pub(crate) struct Auto {
    best_first: Vec<Arc<dyn Backend>>,
}

impl Auto {
    pub fn new(best_first: Vec<Arc<dyn Backend>>) -> Auto {
        Auto { best_first }
    }
}

impl Backend for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn description(&self) -> &str {
        "The best backend for the puzzle. Accepts every puzzle."
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        for backend in &self.best_first {
            if let Ok(solver) = backend.compile(model) {
                return Ok(Box::new(Chosen { backend: backend.clone(), solver }));
            }
        }
        Err(Unsupported::new(self, "a model that every other backend refuses"))
    }
}

struct Chosen {
    backend: Arc<dyn Backend>,
    solver: Box<dyn Solver>,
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
