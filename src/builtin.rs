//! The one list of built-in backends.

use std::cell::Cell;
use std::sync::{Arc, LazyLock};

use crate::puzzle::{Grid, Puzzle, Rules};
use crate::solver::{Backend, Engine, Registry, SolveError};
use crate::strategies::{Auto, Dlx, Naive, Propagate, Sat, Simd};

static AUTO: LazyLock<Arc<dyn Backend>> = LazyLock::new(|| Arc::new(Auto));

impl Registry {
    /// The library's own backends, with `auto` first.
    pub fn builtin() -> Registry {
        Registry::of(vec![
            AUTO.clone(),
            Arc::new(Simd),
            Arc::new(Propagate),
            Arc::new(Dlx),
            Arc::new(Sat),
            Arc::new(Naive),
        ])
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new(AUTO.clone())
    }
}

/// The one solution of a puzzle, by the best backend for it. It never gives up; for a time limit,
/// another backend or many puzzles, use an [`Engine`].
///
/// ```
/// let puzzle = "12343412214343..".parse()?;
/// assert_eq!(nonant::solve(&puzzle)?.to_string(), "1234341221434321");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Result<Grid, SolveError> {
    // Making an engine takes as long as an easy classic puzzle, so a thread keeps one for those.
    thread_local!(static CLASSIC: Cell<Option<Engine>> = const { Cell::new(None) });
    if *puzzle.rules() != Rules::CLASSIC {
        return Engine::default().solve(puzzle)?.into_unique();
    }
    let mut engine = CLASSIC.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let outcome = engine.solve(puzzle);
    let _ = CLASSIC.try_with(|kept| kept.set(Some(engine)));
    outcome?.into_unique()
}
