//! New puzzles. Puzzle n of a seed is the first of its attempts 0, 1, 2 ... that meets the recipe.
//!
//! An attempt draws all that is random from its own random, and asks a solver only whether a solution
//! exists. So no backend, CPU or order of work can change a puzzle.

mod aim;
mod cages;
mod draft;
mod fill;
mod jigsaw;
mod plan;
mod recipe;
mod setting;
mod waves;

use std::ops::{ControlFlow, Range};

pub use recipe::{Method, Recipe, Variant};

use crate::puzzle::{Grid, Puzzle};
use crate::solver::{Engine, Unsupported};
use plan::Plan;
use waves::Waves;

/// A new puzzle, proved to have one solution.
///
/// ```
/// let made = nonant::Engine::default().generate(&nonant::Recipe::default(), 42)?;
/// assert_eq!(&nonant::solve(made.puzzle())?, made.solution());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    number: u64,
    puzzle: Puzzle,
    solution: Grid,
}

impl Generated {
    /// Its place, from 0, among the puzzles of its seed.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }
}

/// Why a puzzle was not made.
///
/// ```
/// use nonant::{Engine, GenerateError, Recipe};
///
/// let made = Engine::default().generate(&Recipe::default().with_clues(0..=16), 42);
/// assert!(matches!(made, Err(GenerateError::Impossible(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle meets the recipe, for the reason given.
    #[error("{0}")]
    Impossible(String),
    /// The backend does not take such puzzles.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// Time ran out. The recipe may be merely rare.
    #[error("time ran out before a puzzle was found")]
    Stopped,
}

impl Engine {
    /// The first puzzle of a seed. A rare recipe may take for ever, unless the engine has a time limit.
    ///
    /// ```
    /// use nonant::{Engine, Level, Recipe, Symmetry};
    ///
    /// let recipe = Recipe::default().with_level(Level::Hard).with_symmetry(Symmetry::Rotate180);
    /// let mut engine = Engine::default();
    /// let made = engine.generate(&recipe, 42)?;
    /// assert_eq!(engine.rate(made.puzzle())?.level(), Level::Hard);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(&mut self, recipe: &Recipe, seed: u64) -> Result<Generated, GenerateError> {
        Waves::new(Plan::new(recipe)?, seed, 0..1).next(self)
    }

    /// Calls `each` with the seed's puzzles of these numbers, in order, until it breaks. This is
    /// several times as fast as making them singly. The time limit applies to each puzzle. On a
    /// tiny grid, two numbers may give the same puzzle.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// nonant::Engine::default().generate_many(&nonant::Recipe::default(), 42, 0..10, |made| {
    ///     println!("{}", made.puzzle().givens());
    ///     ControlFlow::Continue(())
    /// })?;
    /// # Ok::<(), nonant::GenerateError>(())
    /// ```
    pub fn generate_many(
        &mut self,
        recipe: &Recipe,
        seed: u64,
        numbers: Range<u64>,
        mut each: impl FnMut(Generated) -> ControlFlow<()>,
    ) -> Result<(), GenerateError> {
        let mut waves = Waves::new(Plan::new(recipe)?, seed, numbers.clone());
        for _ in numbers {
            if each(waves.next(self)?).is_break() {
                break;
            }
        }
        Ok(())
    }
}
