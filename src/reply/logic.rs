//! Replies of `hint`, `explain` and `rate`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{INVALID, Verdict, cause};
use crate::logic::{Ending, Explanation, Grade, Level, RateError, Rating, Step, Technique};
use crate::puzzle::{Cell, Digits, Puzzle, listed};
use crate::solver::{SolveError, Status};

const STUCK: &str = "stuck";

#[derive(Serialize)]
pub(crate) struct Explained<'a> {
    #[serde(flatten)]
    pub verdict: Verdict,
    steps: &'a [Step],
    summary: BTreeMap<Technique, usize>,
    mistakes: &'a [Cell],
    /// The digits and candidates where the explanation ends, or on which the hint stands.
    grid: &'a [u8],
    candidates: &'a [Digits],
}

impl<'a> Explained<'a> {
    pub fn new(line: u64, puzzle: &Puzzle, explanation: &'a Explanation) -> Explained<'a> {
        let (steps, (grid, candidates)) = (explanation.steps(), explanation.before(usize::MAX));
        let (status, message) = ending_in_words(puzzle, explanation);
        let verdict = Verdict { line, status, message };
        Explained {
            verdict,
            steps,
            summary: summary(steps),
            mistakes: explanation.mistakes(),
            grid: grid.cells(),
            candidates,
        }
    }
}

/// How many steps use each technique, the easiest first.
pub(crate) fn summary(steps: &[Step]) -> BTreeMap<Technique, usize> {
    let mut counts = BTreeMap::new();
    steps.iter().for_each(|step| *counts.entry(step.technique()).or_insert(0) += 1);
    counts
}

/// What an explanation shows of the puzzle as a search would put it; `Unique` if nothing is amiss.
pub(crate) fn status_of(explanation: &Explanation) -> Status {
    if explanation.ending() == Ending::Stopped {
        Status::Timeout
    } else {
        explanation.outcome().status()
    }
}

fn ending_in_words(puzzle: &Puzzle, explanation: &Explanation) -> (&'static str, Option<String>) {
    let status = status_of(explanation);
    let (word, message) = match (explanation.ending(), status) {
        (Ending::Mistake, _) => ("mistake", mistakes_in_words(puzzle, explanation.mistakes())),
        (Ending::Stopped, _) => {
            (status.as_str(), "time ran out before the next step was found".into())
        }
        (Ending::Stuck, Status::Multiple) => (
            status.as_str(),
            "stuck: the puzzle has more than one solution, so it needs more clues".into(),
        ),
        (_, Status::Multiple | Status::None) => {
            return (
                status.as_str(),
                cause(explanation.outcome().tally(), || std::borrow::Cow::Borrowed(puzzle)),
            );
        }
        (Ending::Stuck, _) => (
            STUCK,
            "stuck: the puzzle has one solution, but needs a harder technique than those tried"
                .into(),
        ),
        (Ending::Step, _) => return ("step", None),
        _ => return ("solved", None),
    };
    (word, Some(message))
}

fn mistakes_in_words(puzzle: &Puzzle, cells: &[Cell]) -> String {
    let fault = |&cell: &Cell| match puzzle.entries().get(cell) {
        Some(digit) => {
            format!("the {} entered at {cell} is wrong", puzzle.alphabet().symbol(digit))
        }
        None => format!("the pencil marks at {cell} leave out the right digit"),
    };
    listed(cells.iter().map(fault))
}

/// A grade's fields. All are null for a puzzle that has none.
#[derive(Serialize)]
pub(crate) struct Graded {
    pub rating: Option<Rating>,
    ep: Option<Rating>,
    ed: Option<Rating>,
    pub level: Option<Level>,
    pub technique: Option<Technique>,
}

impl Graded {
    pub fn new(grade: Option<Grade>) -> Graded {
        Graded {
            rating: grade.and_then(Grade::rating),
            ep: grade.and_then(Grade::pearl),
            ed: grade.and_then(Grade::diamond),
            level: grade.map(Grade::level),
            technique: grade.and_then(Grade::hardest),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Rated {
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(flatten)]
    grade: Graded,
}

impl Rated {
    pub fn new(line: u64, rated: &Result<Grade, RateError>) -> Rated {
        let status = match rated {
            Ok(_) => "solved",
            Err(RateError::Stuck) => STUCK,
            Err(RateError::Unsolved(error)) => {
                unsolved_status(error).map_or(INVALID, Status::as_str)
            }
        };
        let message = rated.as_ref().err().map(RateError::to_string);
        Rated {
            verdict: Verdict { line, status, message },
            grade: Graded::new(rated.as_ref().ok().copied()),
        }
    }
}

/// `None` if the puzzle was never searched.
pub(crate) fn unsolved_status(error: &SolveError) -> Option<Status> {
    match error {
        SolveError::Clash(_) | SolveError::None => Some(Status::None),
        SolveError::Multiple => Some(Status::Multiple),
        SolveError::Stopped => Some(Status::Timeout),
        SolveError::Unsupported(_) => None,
    }
}
