//! The replies of a setter's tools: true candidates and estimates.

use std::borrow::Cow;

use serde::Serialize;

use super::{Verdict, cause};
use crate::diagnose::{Estimate, TrueCandidates};
use crate::puzzle::{Digits, Puzzle};
use crate::solver::Status;

#[derive(Serialize)]
pub(crate) struct Possible<'a> {
    #[serde(flatten)]
    pub verdict: Verdict,
    candidates: &'a [Digits],
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<&'a [Digits]>,
}

impl<'a> Possible<'a> {
    /// Several solutions are no fault here, and get no message.
    pub fn new(line: u64, puzzle: &Puzzle, found: &'a TrueCandidates) -> Possible<'a> {
        let complete = found.is_complete();
        let unknown: usize = found.unknown().iter().map(|digits| digits.len()).sum();
        let message = match found.status() {
            Status::None => cause(found.tally(), || Cow::Borrowed(puzzle)),
            _ if complete => None,
            _ => Some(format!("time ran out with {unknown} of the candidates unknown")),
        };
        Possible {
            verdict: Verdict { line, status: found.status().as_str(), message },
            candidates: found.possible(),
            complete,
            unknown: (!complete).then(|| found.unknown()),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Estimated<'a> {
    #[serde(flatten)]
    pub verdict: Verdict,
    estimate: Option<f64>,
    interval: Option<[f64; 2]>,
    /// The only form of a number that is too great for a float.
    text: String,
    samples: usize,
    count: u64,
    exact: bool,
    backend: &'a str,
}

impl<'a> Estimated<'a> {
    pub fn new(line: u64, estimate: Estimate, backend: &'a str) -> Estimated<'a> {
        let tally = estimate.tally();
        let seen = tally.solutions();
        let message = (estimate.solutions().is_none())
            .then(|| format!("time ran out before an estimate was made, after {seen} solutions"));
        Estimated {
            verdict: Verdict { line, status: tally.status().as_str(), message },
            estimate: estimate.solutions(),
            interval: estimate.interval(),
            text: estimate.to_string(),
            samples: estimate.samples(),
            count: seen,
            exact: tally.is_exact(),
            backend,
        }
    }
}
