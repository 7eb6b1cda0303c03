//! `nonant count`

use super::Failure;
use super::input::Chunk;
use super::options::{BackendArg, Format, StreamArgs};
use super::page::Page;
use super::report::{Exit, Problem};
use super::searching::{Searched, answer_items};
use super::stream::Stream;
use crate::reply::Counted;
use crate::solver::{Engine, Registry};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    backend: BackendArg,
    #[command(flatten)]
    stream: StreamArgs,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Exit, Failure> {
    let (backend, limit) = (args.backend.find(registry)?, args.limit.unwrap_or(u64::MAX));
    let mut stream = Stream::open(&args.stream)?;
    stream.answer(|stop| {
        let mut engine = Engine::new(backend.clone()).with_stop(stop);
        move |chunk: &Chunk, page: &mut Page| {
            answer_items(&mut engine, &chunk.records, limit, page, answer)
        }
    })?;
    stream.finish()
}

fn answer(searched: Searched<'_>, page: &mut Page) {
    let Searched { record, tally, backend, .. } = searched;
    if page.style.format == Format::Json {
        let (count, exact) = (tally.solutions(), tally.is_exact());
        page.json(&Counted { verdict: searched.verdict(), count, exact, backend });
    } else {
        page.line(&tally.to_string());
    }
    if tally.was_stopped() {
        let found = tally.solutions();
        page.problem(Problem::Timeout, record.line(), || {
            format!("time ran out after {found} solutions")
        });
    }
}
