//! `solve`: a solution, and whether it is the only one.

use serde::Serialize;

use super::request::against;
use super::{Answer, Reply, Request, Verdict};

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

pub(super) fn answer(mut request: Request<'_>) -> Answer {
    let mut engine = request.engine()?;
    let first = request.options.flag("first")?;
    let record = request.record()?;
    let puzzle = record.puzzle();
    let outcome = if first { engine.solve_first(&puzzle) } else { engine.solve(&puzzle) };
    let outcome = outcome.map_err(against(&record))?;
    Ok(Reply::json(&Solved {
        verdict: Verdict::of_search(&record, outcome.tally()),
        solution: outcome.solution().map(|solution| solution.cells()),
        backend: engine.backend_name(),
        guesses: Some(outcome.tally().guesses()),
    }))
}
