//! `compare`: each backend's score on the same puzzles, and whether they agree.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::batch::search_items;
use super::request::against;
use super::{Answer, Reply, Request, Verdict};
use crate::format::{ReadError, Record};
use crate::puzzle::{Grid, listed};
use crate::solver::{Backend, Engine, Registry, Status, Stop, Tally};

pub(crate) const UNSUPPORTED: &str = "none of these backends supports the puzzle";

/// Backends side by side, each with an engine that it keeps from one run to the next.
pub(crate) struct Comparison {
    names: Vec<String>,
    engines: Vec<Engine>,
    clock: fn() -> Duration,
}

/// What the backends, taken together, made of one puzzle.
pub(crate) enum Finding {
    Agreed,
    Disputed(String),
    /// Every backend that took the puzzle ran out of time.
    OutOfTime,
    Unsupported,
}

impl Comparison {
    /// Each backend has the whole of `stop`'s time for each puzzle.
    pub fn new(backends: &[Arc<dyn Backend>], stop: &Stop, clock: fn() -> Duration) -> Comparison {
        let engine = |backend: &Arc<_>| Engine::new(Arc::clone(backend)).with_stop(stop.clone());
        Comparison {
            names: backends.iter().map(|backend| backend.name().to_owned()).collect(),
            engines: backends.iter().map(engine).collect(),
            clock,
        }
    }

    /// A score for each backend, and a finding for each of the `items` that is a puzzle.
    pub fn run(&mut self, items: &[Result<Record, ReadError>]) -> (Vec<Score>, Vec<Finding>) {
        let records = || items.iter().flatten();
        let mut claims: Vec<Vec<Claim>> = records().map(|_| Vec::new()).collect();
        let mut scores = Vec::new();
        for (backend, engine) in self.engines.iter_mut().enumerate() {
            let mut score = Score::new(&self.names[backend]);
            let mut slots = claims.iter_mut();
            let start = (self.clock)();
            search_items(engine, items, 2, |_, search| {
                match search.and_then(|search| Some((search, slots.next()?))) {
                    Some((Ok(searched), claims)) => {
                        score.count(searched.tally);
                        let solution = searched.solution.map(Vec::from);
                        claims.push(Claim { backend, status: searched.tally.status(), solution });
                    }
                    Some((Err(_), _)) => score.refused += 1,
                    None => {}
                }
            });
            score.seconds = (self.clock)().saturating_sub(start).as_secs_f64();
            scores.push(score);
        }
        let finding =
            |(record, claims): (_, Vec<Claim>)| match dispute(record, &claims, &self.names) {
                Some(dispute) => Finding::Disputed(dispute),
                None if claims.is_empty() => Finding::Unsupported,
                None if claims.iter().all(|claim| claim.status == Status::Timeout) => {
                    Finding::OutOfTime
                }
                None => Finding::Agreed,
            };
        (scores, records().zip(claims).map(finding).collect())
    }
}

pub(super) fn answer(mut request: Request<'_>) -> Answer {
    let mut backends = Vec::<Arc<dyn Backend>>::new();
    match request.options.take::<String>("backend")? {
        None => backends = contenders(&request.host.registry),
        Some(names) => {
            for name in names.split(',') {
                // Each has the whole time limit, so none may be named twice.
                if backends.iter().all(|known| known.name() != name) {
                    backends.push(request.backend(name)?);
                }
            }
        }
    }
    let record = request.record()?;
    let mut comparison = Comparison::new(&backends, &request.stop, request.host.clock);
    let (scores, mut findings) = comparison.run(&[Ok(record.clone())]);
    let message = match findings.remove(0) {
        Finding::Agreed | Finding::OutOfTime => None,
        Finding::Disputed(dispute) => Some(dispute),
        Finding::Unsupported => return Err(against(&record)(UNSUPPORTED)),
    };
    let rows: Vec<_> = scores.iter().map(|score| score.row(message.is_none())).collect();
    let status = if message.is_none() { "agree" } else { "disagree" };
    let mut reply = json!(Verdict { line: record.line(), status, message });
    reply["backends"] = json!(rows);
    Ok(Reply::json(&reply))
}

/// One backend's row of the table.
#[derive(Default, Serialize)]
pub(crate) struct Score {
    pub backend: String,
    pub puzzles: u64,
    /// Summed over threads, so that the rate is that of one.
    pub seconds: f64,
    pub guesses: u64,
    pub timeouts: u64,
    pub refused: u64,
}

/// What one backend said of one puzzle.
struct Claim {
    backend: usize,
    status: Status,
    solution: Option<Vec<u8>>,
}

#[derive(Serialize)]
pub(crate) struct Row<'a> {
    #[serde(flatten)]
    score: &'a Score,
    per_second: f64,
    agree: bool,
}

/// The backends that are compared unless others are named. `auto` would only repeat one of them.
pub(crate) fn contenders(registry: &Registry) -> Vec<Arc<dyn Backend>> {
    registry.iter().filter(|backend| backend.name() != "auto").cloned().collect()
}

/// How the claims contradict the puzzle or each other, if they do.
fn dispute(record: &Record, claims: &[Claim], names: &[String]) -> Option<String> {
    let puzzle = record.puzzle();
    for claim in claims {
        let Some(cells) = &claim.solution else { continue };
        let grid = Grid::new(puzzle.shape(), cells.clone()).map_err(|fault| fault.to_string());
        if let Err(fault) =
            grid.and_then(|grid| puzzle.verify(&grid).map_err(|fault| fault.to_string()))
        {
            return Some(format!("{} gave a wrong solution: {fault}", names[claim.backend]));
        }
    }
    let first = claims.iter().find(|claim| claim.status != Status::Timeout)?;
    let agrees = |claim: &Claim| {
        let same_verdict = claim.status == first.status || claim.status == Status::Timeout;
        let same_solution = claim.solution.is_none() || claim.solution == first.solution;
        same_verdict && (same_solution || first.status == Status::Multiple)
    };
    let said = |claim: &Claim| format!("{} says {}", names[claim.backend], claim.status);
    (!claims.iter().all(agrees))
        .then(|| format!("the backends disagree: {}", listed(claims.iter().map(said))))
}

impl Score {
    pub fn new(backend: &str) -> Score {
        Score { backend: backend.to_owned(), ..Score::default() }
    }

    fn count(&mut self, tally: Tally) {
        self.puzzles += 1;
        self.guesses += tally.guesses();
        self.timeouts += u64::from(tally.status() == Status::Timeout);
    }

    pub fn row(&self, agree: bool) -> Row<'_> {
        Row { score: self, per_second: self.per_second(), agree }
    }

    #[cfg(feature = "cli")]
    pub fn add(&mut self, other: &Score) {
        self.puzzles += other.puzzles;
        self.seconds += other.seconds;
        self.guesses += other.guesses;
        self.timeouts += other.timeouts;
        self.refused += other.refused;
    }

    pub fn per_second(&self) -> f64 {
        // A browser's coarse clock may see no time pass.
        if self.seconds == 0.0 { 0.0 } else { self.puzzles as f64 / self.seconds }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Reader;

    fn dispute_over(puzzle: &str, claims: [(Status, Option<&str>); 2]) -> Option<String> {
        let record = Reader::new(puzzle.as_bytes()).next().unwrap().unwrap();
        let digits = |text: &str| text.bytes().map(|symbol| symbol - b'0').collect();
        let claims = claims.into_iter().enumerate();
        let claims = claims.map(|(backend, (status, grid))| Claim {
            backend,
            status,
            solution: grid.map(digits),
        });
        dispute(&record, &claims.collect::<Vec<_>>(), &["a".into(), "b".into()])
    }

    #[test]
    fn only_contradictions_are_disputes() {
        let (open, one, other) =
            ("12343412........", Some("1234341221434321"), Some("1234341243212143"));
        assert_eq!(dispute_over(open, [(Status::Multiple, one), (Status::Multiple, other)]), None);
        assert_eq!(dispute_over(open, [(Status::Timeout, None), (Status::Multiple, other)]), None);
        assert_eq!(
            dispute_over(open, [(Status::Unique, one), (Status::Multiple, one)]).unwrap(),
            "the backends disagree: a says unique and b says multiple"
        );
        assert!(dispute_over(open, [(Status::Unique, one), (Status::Unique, other)]).is_some());
        assert!(dispute_over(open, [(Status::None, None), (Status::Timeout, one)]).is_some());
        let wrong = Some("1234341221434312");
        assert!(
            dispute_over(open, [(Status::Unique, wrong), (Status::Unique, wrong)])
                .unwrap()
                .contains("wrong solution")
        );
    }
}
