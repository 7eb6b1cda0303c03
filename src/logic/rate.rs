//! Rating: always take the easiest step, and remember the hardest.

use std::sync::Arc;

use super::frame::{Effect, Findings, Layout, Position};
use super::{Grade, Rating, Technique, Techniques, ladder};
use crate::puzzle::{Digits, Puzzle, Rules};
use crate::solver::{Engine, SolveError, Stop};

/// Why a puzzle got no grade.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RateError {
    /// It is not a proper puzzle, or time ran out.
    #[error(transparent)]
    Unsolved(#[from] SolveError),
    /// It is proper, but the techniques that are sound on its grid do not finish it.
    #[error("the techniques that are sound on this puzzle do not finish it")]
    Stuck,
}

impl Engine {
    /// Rates a proper puzzle from its start, whatever a player has entered since. The engine's
    /// time limit covers the whole rating.
    ///
    /// ```
    /// let puzzle = "000006089007203000500000040300510060000000000040039002010000004000807500290300000".parse()?;
    /// let grade = nonant::Engine::default().rate(&puzzle)?;
    /// println!("{} by {:?}", grade.level(), grade.hardest());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(&mut self, puzzle: &Puzzle) -> Result<Grade, RateError> {
        self.under_one_deadline(|engine| {
            let unmarked = puzzle.without_marks();
            // Beside entries, pencil marks are the player's notes and no part of the puzzle.
            let puzzle = if puzzle.entries().filled() > 0 { &unmarked } else { puzzle };
            let mut prove = |puzzle| engine.solve(puzzle).map_err(SolveError::from)?.into_unique();
            prove(puzzle)?;
            let is_unique = puzzle.marks().is_none() || prove(&unmarked).is_ok();
            let rater = Rater { is_unique, ..Rater::new(puzzle.rules()) };
            rater.rate(puzzle.givens().cells(), puzzle.marks(), engine.stop())
        })
    }
}

/// Rates many puzzles of one set of rules, which the caller has proved proper.
#[derive(Clone)]
pub(crate) struct Rater {
    layout: Arc<Layout>,
    is_unique: bool,
    /// No step above this is taken: a puzzle that needs one is stuck.
    pub ceiling: Rating,
}

impl Rater {
    pub fn new(rules: &Rules) -> Rater {
        Rater { layout: Layout::of(rules), is_unique: true, ceiling: Rating::from_tenths(u8::MAX) }
    }

    /// `stop` must have been started.
    pub fn rate(
        &self,
        givens: &[u8],
        marks: Option<&[Digits]>,
        stop: &Stop,
    ) -> Result<Grade, RateError> {
        const EVERY: Techniques = Techniques::of(Technique::ALL);
        let mut position = Position::new(&self.layout, givens, marks, true);
        let mut findings = Findings::new(&self.layout, EVERY, stop);
        // A hidden single may be easier than its usual rating, so the first rung is always tried.
        let within_reach = |rung: &&ladder::Rung| {
            rung.easiest == Technique::HiddenSingle || rung.easiest.rating() <= self.ceiling
        };
        let (none, on_the_scale) = (Rating::from_tenths(0), self.layout.is_classic);
        let mut grade = Grade {
            overall: none,
            to_first_placement: none,
            first: none,
            hardest: None,
            on_the_scale,
        };
        while !position.is_solved() {
            ladder::climb(
                ladder::for_rating().take_while(within_reach),
                &position,
                self.is_unique,
                &mut findings,
            );
            if findings.was_stopped {
                return Err(SolveError::Stopped.into());
            }
            let step = findings
                .found
                .pop()
                .filter(|step| step.rating <= self.ceiling)
                .ok_or(RateError::Stuck)?;
            if step.rating > grade.overall {
                (grade.overall, grade.hardest) = (step.rating, Some(step.technique));
            }
            if grade.first == none {
                grade.first = step.rating;
            }
            if grade.to_first_placement == none && matches!(step.effect, Effect::Place(_)) {
                grade.to_first_placement = grade.overall;
            }
            position.apply(&step.effect);
        }
        Ok(grade)
    }
}
