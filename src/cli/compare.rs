//! `nonant compare`

use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde::Serialize;

use super::Failure;
use super::input::Chunk;
use super::options::{Format, StreamArgs, find_backend};
use super::page::Page;
use super::pipeline::lock;
use super::report::{Exit, Problem, say};
use super::searching::search_items;
use super::stream::Stream;
use crate::format::Record;
use crate::puzzle::{Grid, listed};
use crate::solver::{Backend, Engine, Registry, Status};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The backends to run, separated by commas [default: all but auto]
    #[arg(long, short, value_name = "NAMES", value_delimiter = ',')]
    backend: Vec<String>,
    #[command(flatten)]
    stream: StreamArgs,
}

/// One backend's row of the table.
#[derive(Default, Serialize)]
struct Score {
    backend: String,
    puzzles: u64,
    /// Summed over threads, so that the rate is that of one.
    seconds: f64,
    guesses: u64,
    timeouts: u64,
    refused: u64,
}

/// What one backend said of one puzzle.
struct Claim {
    backend: usize,
    status: Status,
    solution: Option<Vec<u8>>,
}

#[derive(Default)]
struct Standings {
    scores: Vec<Score>,
    disagreements: u64,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Exit, Failure> {
    let backends: Vec<Arc<dyn Backend>> = if args.backend.is_empty() {
        registry.iter().filter(|backend| backend.name() != "auto").cloned().collect()
    } else {
        args.backend.iter().map(|name| find_backend(registry, name)).collect::<Result<_, _>>()?
    };
    let score =
        |backend: &Arc<dyn Backend>| Score { backend: backend.name().into(), ..Score::default() };
    let standings =
        Mutex::new(Standings { scores: backends.iter().map(score).collect(), disagreements: 0 });

    let mut stream = Stream::open(&args.stream)?;
    stream.answer(|stop| {
        let engine =
            |backend: &Arc<dyn Backend>| Engine::new(backend.clone()).with_stop(stop.clone());
        let mut engines: Vec<Engine> = backends.iter().map(engine).collect();
        let standings = &standings;
        move |chunk: &Chunk, page: &mut Page| compare(&mut engines, chunk, standings, page)
    })?;

    let (standings, mut page) = (lock(&standings), stream.printer.page());
    print_table(&standings, &mut page);
    stream.printer.publish(&mut page)?;
    if standings.disagreements > 0 {
        say(&format!("error: THE BACKENDS DISAGREE on {} of the puzzles", standings.disagreements));
    }
    stream.finish()
}

fn compare(engines: &mut [Engine], chunk: &Chunk, standings: &Mutex<Standings>, page: &mut Page) {
    let mut claims: Vec<Vec<Claim>> = chunk.records.iter().map(|_| Vec::new()).collect();
    for (backend, engine) in engines.iter_mut().enumerate() {
        let start = Instant::now();
        let (mut score, mut slots) = (Score::default(), claims.iter_mut());
        search_items(engine, &chunk.records, 2, |_, search| match (search, slots.next()) {
            (Some(Ok(searched)), Some(claims)) => {
                let status = searched.tally.status();
                score.puzzles += 1;
                score.guesses += searched.tally.guesses();
                score.timeouts += u64::from(status == Status::Timeout);
                claims.push(Claim { backend, status, solution: searched.solution.map(Vec::from) });
            }
            (Some(Err(_)), _) => score.refused += 1,
            _ => {}
        });
        score.seconds = start.elapsed().as_secs_f64();
        lock(standings).scores[backend].add(&score);
    }

    let names: Vec<String> =
        lock(standings).scores.iter().map(|score| score.backend.clone()).collect();
    for (item, claims) in chunk.records.iter().zip(claims) {
        let Some(record) = page.begin(item) else { continue };
        if claims.is_empty() {
            page.refuse(record.line(), &"none of these backends supports the puzzle");
        } else if let Some(dispute) = dispute(record, &claims, &names) {
            lock(standings).disagreements += 1;
            page.problem(Problem::Disagreement, record.line(), || dispute);
        } else if claims.iter().all(|claim| claim.status == Status::Timeout) {
            page.problem(Problem::Timeout, record.line(), || {
                "every backend ran out of time".into()
            });
        }
    }
    // The table is the only output; faults in the input are told on standard error.
    page.text.clear();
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
    fn add(&mut self, other: &Score) {
        self.puzzles += other.puzzles;
        self.seconds += other.seconds;
        self.guesses += other.guesses;
        self.timeouts += other.timeouts;
        self.refused += other.refused;
    }

    fn per_second(&self) -> f64 {
        if self.puzzles == 0 { 0.0 } else { self.puzzles as f64 / self.seconds }
    }
}

fn print_table(standings: &Standings, page: &mut Page) {
    #[derive(Serialize)]
    struct Row<'a> {
        #[serde(flatten)]
        score: &'a Score,
        per_second: f64,
        agree: bool,
    }

    if page.style.format == Format::Json {
        for score in &standings.scores {
            page.json(&Row {
                score,
                per_second: score.per_second(),
                agree: standings.disagreements == 0,
            });
        }
        return;
    }
    let width = standings.scores.iter().map(|score| score.backend.len()).fold(7, usize::max);
    page.line(&format!(
        "{:width$}    puzzles        time    puzzles/s       guesses  timeouts  refused",
        "backend"
    ));
    for score @ Score { backend, puzzles, seconds, guesses, timeouts, refused } in &standings.scores
    {
        let (time, rate) = (std::time::Duration::from_secs_f64(*seconds), score.per_second());
        let (time, decimals) = (format!("{time:.2?}"), usize::from(rate < 100.0) * 2);
        page.line(&format!(
            "{backend:width$} {puzzles:10} {time:>11} {rate:12.decimals$} {guesses:13} {timeouts:9} {refused:8}"
        ));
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
