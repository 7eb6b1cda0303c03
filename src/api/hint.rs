//! `hint`: the next step from a position.

use super::explain::Explained;
use super::request::against;
use super::{Answer, Refusal, Reply, Request};
use crate::solver::Engine;

pub(super) fn answer(mut request: Request<'_>) -> Answer {
    let techniques = request.options.take("techniques")?;
    let all = request.options.flag("all")?;
    if all && techniques.is_none() {
        return Err(Refusal::invalid("all=true needs techniques"));
    }
    let mut engine = request.engine()?;
    let record = request.record()?;
    let puzzle = record.puzzle();
    let find = if all { Engine::hints } else { Engine::hint };
    let hints =
        find(&mut engine, &puzzle, techniques.unwrap_or_default()).map_err(against(&record))?;
    Ok(Reply::json(&Explained::new(record.line(), &puzzle, &hints)))
}
