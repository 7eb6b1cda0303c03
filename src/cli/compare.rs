//! `nonant compare`

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::Failure;
use super::input::Chunk;
use super::options::{Format, StreamArgs, find_backend};
use super::page::Page;
use super::pipeline::lock;
use super::report::{Exit, Problem, say};
use super::searching::search_items;
use super::stream::Stream;
use crate::reply::compared::{Claim, Score, contenders, dispute};
use crate::solver::{Backend, Engine, Registry, Status};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The backends to run, separated by commas [default: all but auto]
    #[arg(long, short, value_name = "NAMES", value_delimiter = ',')]
    backend: Vec<String>,
    #[command(flatten)]
    stream: StreamArgs,
}

#[derive(Default)]
struct Standings {
    scores: Vec<Score>,
    disagreements: u64,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Exit, Failure> {
    let backends: Vec<Arc<dyn Backend>> = if args.backend.is_empty() {
        contenders(registry)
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
                score.count(searched.tally);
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

fn print_table(standings: &Standings, page: &mut Page) {
    if page.style.format == Format::Json {
        for score in &standings.scores {
            page.json(&score.row(standings.disagreements == 0));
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
