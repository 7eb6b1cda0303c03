//! `nonant hint`

use super::Failure;
use super::explain::{conclude, in_json, print_position, print_step};
use super::options::{BackendArg, Format, StreamArgs};
use super::page::Page;
use super::report::Exit;
use super::stream::answer_each;
use crate::format::Record;
use crate::logic::{Ending, Step, Techniques};
use crate::solver::{Engine, Registry};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How much to give away. JSON always has the whole step
    #[arg(long, short, value_name = "HOW MUCH", default_value = "step")]
    reveal: Reveal,
    /// Use only these techniques, separated by commas; `basics` is singles and locked candidates
    #[arg(long, visible_alias = "techniques", value_name = "NAME")]
    technique: Option<Techniques>,
    /// List every instance in the position, not only the easiest
    #[arg(long, requires = "technique")]
    all: bool,
    /// Show the candidates, with the step marked
    #[arg(long, short)]
    candidates: bool,
    /// Spell out a long chain, inference by inference, as the grid format always does
    #[arg(long, short)]
    details: bool,
    #[command(flatten)]
    backend: BackendArg,
    #[command(flatten)]
    stream: StreamArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Reveal {
    /// Where to look
    Where,
    /// Also which technique to use
    Technique,
    /// The whole step
    Step,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Exit, Failure> {
    answer_each(&args.stream, args.backend.find(registry)?, |engine, record, page| {
        hint(engine, record, &args, page)
    })
}

fn hint(engine: &mut Engine, record: &Record, args: &Args, page: &mut Page) {
    let (puzzle, techniques) = (record.puzzle(), args.technique.unwrap_or_default());
    let hints =
        if args.all { engine.hints(&puzzle, techniques) } else { engine.hint(&puzzle, techniques) };
    let Some(hints) = in_json(hints, record, page) else { return };
    let shows_grid = args.candidates || (page.style.format == Format::Grid && !args.all);
    let spells_out = args.details || page.style.format == Format::Grid;
    for step in hints.steps() {
        match args.reveal {
            Reveal::Step => print_step(step, "", spells_out, page),
            partly => page.line(&nudge(step, partly)),
        }
        if shows_grid {
            print_position(
                &hints,
                0,
                Some(step).filter(|_| args.reveal == Reveal::Step),
                record,
                page,
            );
        }
    }
    match hints.ending() {
        Ending::Solved => page.line("The puzzle is solved."),
        Ending::Step => {}
        _ => conclude(&hints, record, page),
    }
}

fn nudge(step: &Step, reveal: Reveal) -> String {
    let technique = if reveal == Reveal::Technique {
        format!(", and try {}", step.technique())
    } else {
        String::new()
    };
    format!("Look at {}{technique}.", step.look_name())
}
