//! The cores that `--threads` allows, shared between puzzles and the helpers of one long search.

use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use super::pipeline::STACK_SIZE;
use crate::solver::Engine;

#[derive(Clone)]
pub(super) struct Cores {
    count: usize,
    /// It falls below zero if a chunk of puzzles arrives while helpers are at work.
    idle: Arc<AtomicIsize>,
}

/// A core that is in use until this is dropped.
pub(super) struct Busy(Arc<AtomicIsize>);

impl Cores {
    pub fn new(count: usize) -> Cores {
        Cores { count, idle: Arc::new(AtomicIsize::new(count as isize)) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Takes a core, whether or not one is idle.
    pub fn occupy(&self) -> Busy {
        self.idle.fetch_sub(1, Relaxed);
        Busy(Arc::clone(&self.idle))
    }

    /// Lets the engine's long searches use the cores that have no puzzle of their own.
    pub fn lend_to(&self, engine: Engine) -> Engine {
        let cores = self.clone();
        engine.with_threads(self.count, move |task| {
            let busy = cores.occupy();
            let is_idle = cores.idle.load(Relaxed) >= 0;
            let work = move || {
                task();
                drop(busy);
            };
            is_idle && std::thread::Builder::new().stack_size(STACK_SIZE).spawn(work).is_ok()
        })
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.fetch_add(1, Relaxed);
    }
}
