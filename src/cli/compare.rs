//! `nonant compare`

use std::sync::{Arc, Mutex};

use super::Failure;
use super::input::Chunk;
use super::options::{Format, StreamArgs, find_backend};
use super::page::Page;
use super::pipeline::lock;
use super::report::{Exit, Problem, say};
use super::stream::Stream;
use crate::api::compare::{Comparison, Finding, Score, UNSUPPORTED, contenders};
use crate::clock;
use crate::solver::{Backend, Registry};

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
    let scores = backends.iter().map(|backend| Score::new(backend.name())).collect();
    let standings = Mutex::new(Standings { scores, disagreements: 0 });

    let mut stream = Stream::open(&args.stream)?;
    stream.answer(|stop| {
        let mut comparison = Comparison::new(&backends, &stop, clock::now);
        let standings = &standings;
        move |chunk: &Chunk, page: &mut Page| compare(&mut comparison, chunk, standings, page)
    })?;

    let (standings, mut page) = (lock(&standings), stream.printer.page());
    print_table(&standings, &mut page);
    stream.printer.publish(&mut page)?;
    if standings.disagreements > 0 {
        say(&format!("error: THE BACKENDS DISAGREE on {} of the puzzles", standings.disagreements));
    }
    stream.finish()
}

fn compare(
    comparison: &mut Comparison,
    chunk: &Chunk,
    standings: &Mutex<Standings>,
    page: &mut Page,
) {
    let (scores, findings) = comparison.run(&chunk.records);
    let mut standings = lock(standings);
    standings.scores.iter_mut().zip(&scores).for_each(|(total, score)| total.add(score));
    let mut findings = findings.into_iter();
    page.each_record(chunk, |record, page| match findings.next() {
        Some(Finding::Unsupported) => page.refuse(record.line(), &UNSUPPORTED),
        Some(Finding::Disputed(dispute)) => {
            standings.disagreements += 1;
            page.problem(Problem::Disagreement, record.line(), || dispute);
        }
        Some(Finding::OutOfTime) => {
            page.problem(Problem::Timeout, record.line(), || {
                "every backend ran out of time".into()
            });
        }
        Some(Finding::Agreed) | None => {}
    });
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
