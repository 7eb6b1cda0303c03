//! The reply of `compare`: each backend's score, and whether they agree.

use std::sync::Arc;

use serde::Serialize;

use crate::format::Record;
use crate::puzzle::{Grid, listed};
use crate::solver::{Backend, Registry, Status, Tally};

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
pub(crate) struct Claim {
    pub backend: usize,
    pub status: Status,
    pub solution: Option<Vec<u8>>,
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
pub(crate) fn dispute(record: &Record, claims: &[Claim], names: &[String]) -> Option<String> {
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
    pub fn count(&mut self, tally: Tally) {
        self.puzzles += 1;
        self.guesses += tally.guesses();
        self.timeouts += u64::from(tally.status() == Status::Timeout);
    }

    pub fn row(&self, agree: bool) -> Row<'_> {
        Row { score: self, per_second: self.per_second(), agree }
    }

    pub fn add(&mut self, other: &Score) {
        self.puzzles += other.puzzles;
        self.seconds += other.seconds;
        self.guesses += other.guesses;
        self.timeouts += other.timeouts;
        self.refused += other.refused;
    }

    pub fn per_second(&self) -> f64 {
        if self.puzzles == 0 { 0.0 } else { self.puzzles as f64 / self.seconds }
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
