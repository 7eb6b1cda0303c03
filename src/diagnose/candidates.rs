//! The digits that each cell holds in some solution.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::trials::{OutOfTime, Trials};
use crate::puzzle::{Digits, Puzzle};
use crate::solver::{Engine, Status, Tally, Unsupported};

/// A puzzle with no more solutions than this is answered by listing them, in one search.
const FEW_SOLUTIONS: u64 = 256;

/// What [`Engine::candidates`] found: for each cell, in reading order, the digits that it holds in
/// some solution.
///
/// ```
/// let candidates = nonant::Engine::default().candidates(&"12343412.1.3.3.1".parse()?)?;
/// assert_eq!(candidates.possible()[8], [2, 4].into_iter().collect());
/// assert!(candidates.is_complete());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrueCandidates {
    tally: Tally,
    possible: Vec<Digits>,
    unknown: Vec<Digits>,
}

impl Engine {
    /// Finds the true candidates. A player's entries play no part. The engine's time limit covers
    /// the whole call, and what was proved by then is kept.
    pub fn candidates(&mut self, puzzle: &Puzzle) -> Result<TrueCandidates, Unsupported> {
        self.under_one_deadline(|engine| {
            let mut found = TrueCandidates::nothing_known(puzzle);
            let tally = engine.enumerate_up_to(puzzle, FEW_SOLUTIONS, |solution| {
                found.note(solution.cells());
                ControlFlow::Continue(())
            })?;
            found.tally = tally;
            if tally.is_exact() {
                found.unknown.fill(Digits::NONE);
            }
            Ok(if found.is_complete() { found } else { Inquiry::settle(engine, puzzle, found) })
        })
    }
}

impl TrueCandidates {
    fn nothing_known(puzzle: &Puzzle) -> TrueCandidates {
        let shape = puzzle.shape();
        let of_cell = |(index, clue)| if shape.is_gap(index) { Digits::NONE } else { clue };
        TrueCandidates {
            tally: Tally::default(),
            possible: vec![Digits::NONE; shape.cell_count()],
            unknown: puzzle.clues().enumerate().map(of_cell).collect(),
        }
    }

    fn note(&mut self, solution: &[u8]) {
        for ((possible, unknown), &digit) in
            self.possible.iter_mut().zip(&mut self.unknown).zip(solution)
        {
            *possible |= Digits::only(digit);
            *unknown -= Digits::only(digit);
        }
    }

    /// Whether the puzzle has no solution, one or several.
    pub fn status(&self) -> Status {
        self.tally.status()
    }

    /// The solutions that were listed before single candidates were tried.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// For each cell, the digits that it holds in a solution that was found.
    pub fn possible(&self) -> &[Digits] {
        &self.possible
    }

    /// For each cell, the digits that were neither found nor ruled out when time ran out.
    pub fn unknown(&self) -> &[Digits] {
        &self.unknown
    }

    /// Whether no digit is [unknown](TrueCandidates::unknown).
    pub fn is_complete(&self) -> bool {
        self.unknown.iter().all(|digits| digits.is_empty())
    }
}

/// The trials of single candidates, and what they have shown. All threads share it.
struct Inquiry {
    puzzle: Puzzle,
    found: Mutex<TrueCandidates>,
    is_over: AtomicBool,
}

impl Inquiry {
    /// If time runs out, the candidates that are still unknown say so.
    fn settle(engine: &mut Engine, puzzle: &Puzzle, found: TrueCandidates) -> TrueCandidates {
        let inquiry = Arc::new(Inquiry {
            puzzle: puzzle.clone(),
            found: Mutex::new(found),
            is_over: AtomicBool::new(false),
        });
        let (watched, shared) = (Arc::clone(&inquiry), Arc::clone(&inquiry));
        let stop = engine.stop().clone().or_when(move || watched.is_over.load(Ordering::Relaxed));
        engine.start_helpers(&stop, move |engine, place| {
            let _ = shared.try_each(engine, place);
        });
        let _ = inquiry.try_each(engine, 0.0);
        inquiry.is_over.store(true, Ordering::Relaxed);
        inquiry.found().clone()
    }

    fn found(&self) -> MutexGuard<'_, TrueCandidates> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Searches for a solution with each unknown candidate, starting that share of the way through
    /// them. A solution settles a candidate in every cell, and a refuted candidate is left out of
    /// all later searches.
    fn try_each(&self, engine: &mut Engine, start: f64) -> Result<(), OutOfTime> {
        let unknown = self.found().unknown.clone();
        let of_cell = |index: usize| unknown[index].into_iter().map(move |digit| (index, digit));
        let mut questions: Vec<(usize, u8)> = (0..unknown.len()).flat_map(of_cell).collect();
        let skipped = (start * questions.len() as f64) as usize;
        questions.rotate_left(skipped);
        Trials::new(engine, &self.puzzle).in_rounds(questions, |trials, (index, digit)| {
            let Some(clues) = self.clues_to_try(index, digit) else { return Ok(()) };
            let trial = trials.search_one(&clues, 1)?;
            match trial.status {
                Status::None => self.found().unknown[index] -= Digits::only(digit),
                _ => self.found().note(&trial.solution),
            }
            Ok(())
        })
    }

    /// The clues that test a candidate, unless it is settled.
    fn clues_to_try(&self, index: usize, digit: u8) -> Option<Vec<Digits>> {
        let found = self.found();
        if !found.unknown[index].contains(digit) {
            return None;
        }
        let allowed = |(cell, clue)| match self.puzzle.shape().is_gap(cell) {
            true => clue,
            false => found.possible[cell] | found.unknown[cell],
        };
        let mut clues: Vec<Digits> = self.puzzle.clues().enumerate().map(allowed).collect();
        clues[index] = Digits::only(digit);
        Some(clues)
    }
}
