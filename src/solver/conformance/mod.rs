//! A suite that any backend can run: call [`check`] from one of its tests.
//!
//! The expected solutions come from each puzzle's own rules, never from the model or from another
//! backend. The suite is deterministic and reads no clock.

mod cases;
mod checks;
mod open_cases;
mod reference;
mod subject;

use std::fmt;
use std::sync::Arc;

use super::{Backend, Unsupported};
use crate::model::Model;
use cases::Case;
use subject::Subject;

/// Runs the whole suite, and returns the first fault found.
///
/// It compares whole sets of solutions, and tries limits, batches, stops and long runs of calls
/// on one solver. A backend may refuse some rules, but not all of them.
///
/// ```
/// let backend = nonant::Registry::builtin().get("naive").unwrap();
/// let report = nonant::conformance::check(backend)?;
/// assert!(report.refusals().is_empty());
/// # Ok::<(), nonant::conformance::Failure>(())
/// ```
pub fn check(backend: Arc<dyn Backend>) -> Result<Report, Failure> {
    let mut report = Report { passed: 0, refusals: Vec::new() };
    for family in cases::all().chunk_by(|a, b| a.puzzle.rules() == b.puzzle.rules()) {
        if let Err(refusal) = backend.compile(&Model::new(family[0].puzzle.rules())) {
            report.refusals.push(refusal);
            continue;
        }
        checks::run(&mut Subject::batched(backend.clone()), family)?;
        checks::run(&mut Subject::singly(backend.clone()), family)?;
        report.passed += family.len();
    }
    match report.refusals.first() {
        Some(refusal) if report.passed == 0 => Err(Failure::new(
            &cases::all()[0],
            "compiling",
            "some rules to be accepted",
            format!("a refusal of them all, as \"{refusal}\""),
        )),
        _ => Ok(report),
    }
}

/// What a backend that passed was tried on.
///
/// [`check`] has an example.
#[derive(Clone, Debug)]
pub struct Report {
    passed: usize,
    refusals: Vec<Unsupported>,
}

impl Report {
    /// The number of puzzles that it answered. A release may add more.
    pub fn passed(&self) -> usize {
        self.passed
    }

    /// Its refusal of each set of rules that it was therefore not tried on.
    pub fn refusals(&self) -> &[Unsupported] {
        &self.refusals
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} puzzles passed, {} sets of rules refused", self.passed, self.refusals.len())
    }
}

/// A backend's fault. It displays the case, the puzzle as JSON, what was expected and what came.
///
/// [`check`] has an example.
#[derive(Clone, thiserror::Error)]
#[error(
    "failed on \"{case}\" while {activity}\n  puzzle:   {puzzle}\n  expected: {expected}\n  got:      {got}"
)]
pub struct Failure {
    case: String,
    activity: String,
    puzzle: String,
    expected: String,
    got: String,
}

impl Failure {
    fn new(case: &Case, activity: &str, expected: impl ToString, got: impl ToString) -> Failure {
        Failure {
            case: case.name.clone(),
            activity: activity.to_owned(),
            puzzle: serde_json::to_string(&case.puzzle).unwrap_or_else(|error| error.to_string()),
            expected: expected.to_string(),
            got: got.to_string(),
        }
    }
}

/// As `Display`, since a test shows a failure through `unwrap` or `?`.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
