//! The JSON objects that answer for one puzzle, shared by the command line and the server.

pub(crate) mod compared;
pub(crate) mod generated;
pub(crate) mod logic;
pub(crate) mod setter;

use std::borrow::Cow;

use serde::Serialize;

use crate::diagnose::Diagnosis;
use crate::format::{Alphabet, Record, json_line};
use crate::puzzle::{Puzzle, Rules, Shape, Symmetry};
use crate::solver::{Backend, SolveError, Status, Tally};

/// The status of input that is no puzzle, or whose rules the backend refuses.
pub(crate) const INVALID: &str = "invalid";

/// What every reply starts with.
#[derive(Serialize)]
pub(crate) struct Verdict {
    pub line: u64,
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl Verdict {
    pub fn of_search(record: &Record, tally: Tally) -> Verdict {
        let message = cause(tally, || record.puzzle());
        Verdict { line: record.line(), status: tally.status().as_str(), message }
    }

    pub fn invalid(line: u64, message: impl ToString) -> Verdict {
        Verdict { line, status: INVALID, message: Some(message.to_string()) }
    }
}

#[derive(Serialize)]
pub(crate) struct Solved<'a> {
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<&'a [u8]>,
    pub backend: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guesses: Option<u64>,
}

#[derive(Serialize)]
pub(crate) struct Counted<'a> {
    #[serde(flatten)]
    pub verdict: Verdict,
    pub count: u64,
    pub exact: bool,
    pub backend: &'a str,
}

#[derive(Serialize)]
pub(crate) struct Offered<'a> {
    name: &'a str,
    description: &'a str,
}

impl<'a> Offered<'a> {
    pub fn new(backend: &'a dyn Backend) -> Offered<'a> {
        Offered { name: backend.name(), description: backend.description() }
    }
}

/// How far a check counts solutions unless it is told otherwise.
pub(crate) const COUNT_LIMIT: u64 = 1000;

#[derive(Serialize)]
pub(crate) struct Checked<'a> {
    #[serde(flatten)]
    verdict: Verdict,
    givens: &'a [u8],
    clues: usize,
    count: u64,
    exact: bool,
    symmetry: Vec<Symmetry>,
    #[serde(flatten)]
    diagnosis: &'a Diagnosis,
}

impl<'a> Checked<'a> {
    pub fn new(line: u64, puzzle: &'a Puzzle, diagnosis: &'a Diagnosis) -> Checked<'a> {
        const ITEMS_NAMED: usize = 12;
        let (status, tally, givens) = (diagnosis.status(), diagnosis.tally(), puzzle.givens());
        let amiss = status != Status::Unique || !diagnosis.wrong_entries().is_empty();
        let message = amiss.then(|| diagnosis.sentences(puzzle, ITEMS_NAMED).join(" "));
        Checked {
            verdict: Verdict { line, status: status.as_str(), message },
            givens: givens.cells(),
            clues: givens.filled(),
            count: tally.solutions(),
            exact: tally.is_exact(),
            symmetry: givens.symmetries(),
            diagnosis,
        }
    }
}

/// Why a search did not end in one solution, in words; `None` if it did.
pub(crate) fn cause<'a>(tally: Tally, puzzle: impl FnOnce() -> Cow<'a, Puzzle>) -> Option<String> {
    const CLASHES_NAMED: usize = 5;
    Some(match tally.status() {
        Status::Unique | Status::Solved => return None,
        Status::Multiple => SolveError::Multiple.to_string(),
        Status::Timeout if tally.solutions() == 0 => {
            "time ran out before a solution was found".into()
        }
        Status::Timeout => {
            "time ran out after one solution, before it was proved the only one".into()
        }
        Status::None => {
            let mut clashes: Vec<String> =
                puzzle().clashes().iter().map(|clash| clash.to_string()).collect();
            if clashes.len() > CLASHES_NAMED {
                let others = clashes.split_off(CLASHES_NAMED).len();
                clashes.push(format!("and {others} more"));
            }
            if clashes.is_empty() {
                SolveError::None.to_string()
            } else {
                format!("no solution: {}", clashes.join("; "))
            }
        }
    })
}

/// A puzzle on one line: its givens where those say it all, and else its JSON.
pub(crate) fn one_line(puzzle: &Puzzle, alphabet: &Alphabet) -> String {
    if is_plain(puzzle) { alphabet.line(puzzle.givens().cells()) } else { json_line(puzzle) }
}

/// Whether the givens say it all.
fn is_plain(puzzle: &Puzzle) -> bool {
    let usual = Shape::of_size(puzzle.shape().side())
        .is_ok_and(|shape| *puzzle.rules() == Rules::new(shape));
    usual && (puzzle.marks().is_none() || puzzle.entries().filled() > 0)
}
