//! `nonant print`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use clap::ValueEnum;

use super::Failure;
use super::input::{Chunk, Input, shown};
use super::options::{BackendArg, Format, InputArgs, RunArgs};
use super::output::Output;
use super::page::{Page, Style};
use super::pipeline::{self, Ends, lock};
use super::report::{Exit, Problem, Report, say};
use crate::api;
use crate::format::Record;
use crate::logic::{Level, RateError, Rater};
use crate::puzzle::{Puzzle, Rules};
use crate::render::{Book, Exhibit, Paper};
use crate::solver::{Engine, Registry, Status, Stop};

/// A level is a nicety: a variant that takes longer to grade goes without.
const TIME_TO_GRADE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Write to this .pdf or .svg file, whole or not at all [default: standard output]
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// What to write to standard output [default: pdf]
    #[arg(long, short, ignore_case = true, help_heading = "Output")]
    format: Option<Kind>,
    /// Print no progress, warnings or notes on single puzzles
    #[arg(long, short, help_heading = "Output")]
    quiet: bool,
    /// Head every page with this
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Pages")]
    title: Option<String>,
    /// Puzzles on a page [default: what suits the puzzles]
    #[arg(long, value_name = "1|2|4|6", help_heading = "Pages")]
    per_page: Option<usize>,
    /// The size of the pages
    #[arg(long, default_value = "a4", ignore_case = true, help_heading = "Pages")]
    paper: PaperArg,
    /// Add the solutions at the back; in an SVG, write the solution in
    #[arg(long, help_heading = "Pages")]
    solutions: bool,
    /// Show pencil marks in every empty cell, and a player's entries
    #[arg(long, help_heading = "Pages")]
    marks: bool,
    /// Leave out each puzzle's own title and author
    #[arg(long, help_heading = "Pages")]
    no_credits: bool,
    /// Draw the puzzles as they are, without solving or grading them
    #[arg(long, conflicts_with = "solutions", help_heading = "Running")]
    unchecked: bool,
    #[command(flatten)]
    backend: BackendArg,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// A book of any number of puzzles
    Pdf,
    /// A picture of one puzzle
    Svg,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperArg {
    A4,
    Letter,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Exit, Failure> {
    let (kind, mut input) = (args.kind()?, Input::new(&args.input)?);
    let title = args.title.as_deref().unwrap_or_default();
    let mut book = args.book(if kind == Kind::Pdf { title } else { "" })?;
    input.protect_from(args.output.as_deref())?;
    let mut output = Output::open(args.output.as_deref())?;
    if kind == Kind::Pdf && output.is_terminal() {
        return Err(Failure::refused("a PDF is not for a terminal; add --output book.pdf"));
    }
    let (exhibits, exit) = gather(&args, kind, &mut input, registry)?;
    if exit != Exit::Success {
        // A book with a puzzle missing would be numbered unlike its source, and look finished.
        if !args.quiet {
            say("Nothing was printed.");
        }
        return Ok(exit);
    }
    let bytes = match (kind, &exhibits[..]) {
        (Kind::Svg, [exhibit]) => exhibit.to_svg(title).into_bytes(),
        _ => {
            let pushed = exhibits.into_iter().try_for_each(|exhibit| book.push(exhibit));
            pushed.and_then(|()| book.to_pdf()).map_err(Failure::refused)?
        }
    };
    if args.output.as_ref().is_some_and(|path| path != "-") {
        output.write_all(&bytes)?;
    } else {
        // Not through `output`, which may be translating colour codes.
        io::stdout().write_all(&bytes)?;
    }
    output.finish()?;
    Ok(Exit::Success)
}

impl Args {
    fn kind(&self) -> Result<Kind, Failure> {
        let Some(path) = self.output.as_deref().filter(|&path| path != "-") else {
            return Ok(self.format.unwrap_or(Kind::Pdf));
        };
        let ending = path.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
        let fault = match Kind::from_str(ending, true) {
            Ok(kind) if self.format.is_none_or(|format| format == kind) => return Ok(kind),
            Ok(_) => "does not end as --format says",
            Err(_) => "must end in .pdf or .svg",
        };
        Err(Failure::refused(format!("{} {fault}", shown(path))))
    }

    fn book(&self, title: &str) -> Result<Book, Failure> {
        let book = Book::new(title).map_err(Failure::refused)?.with_paper(match self.paper {
            PaperArg::A4 => Paper::A4,
            PaperArg::Letter => Paper::Letter,
        });
        match self.per_page {
            Some(puzzles) => book.with_per_page(puzzles).map_err(Failure::refused),
            None => Ok(book),
        }
    }
}

/// Reads, proves and grades every puzzle, on all threads, and reports those at fault.
fn gather(
    args: &Args,
    kind: Kind,
    input: &mut Input,
    registry: &Registry,
) -> Result<(Vec<Exhibit>, Exit), Failure> {
    let (backend, mut report) = (args.backend.find(registry)?, Report::new(args.quiet));
    let blank = Page::new(Style { format: Format::Line, colour: false }, report.notes_wanted());
    let (mut read, mut puzzles) = (0, 0);
    let ends = Ends {
        fill: |(first, chunk): &mut (usize, Chunk), most| {
            let more = input.fill(chunk, most)?;
            (*first, read) = (read, read + chunk.records.len());
            puzzles += chunk.records.iter().flatten().count();
            if kind == Kind::Svg && puzzles > 1 {
                return Err(Failure::refused(
                    "an SVG holds one puzzle, and the input has several; print them to a .pdf",
                ));
            }
            Ok(more)
        },
        publish: |page: &mut Page| {
            report.publish(page, &mut io::sink())?;
            page.reset(report.notes_wanted());
            Ok(true)
        },
    };
    let by_first_record = Mutex::new(BTreeMap::new());
    let new_worker = || {
        let engine = |stop| Engine::new(backend.clone()).with_stop(stop);
        let (solver, grader) = (engine(args.run.stop()), engine(Stop::after(TIME_TO_GRADE)));
        let (mut editor, gathered) = (Editor { args, kind, solver, grader }, &by_first_record);
        move |(first, chunk): &(usize, Chunk), page: &mut Page| {
            let mut exhibits = Vec::new();
            page.file.clone_from(&chunk.file);
            page.each_record(chunk, |record, page| exhibits.extend(editor.prepare(record, page)));
            lock(gathered).insert(*first, exhibits);
        }
    };
    pipeline::run(
        args.run.threads(),
        pipeline::TIME_PER_CHUNK,
        ends,
        || blank.clone(),
        new_worker,
    )?;
    let exhibits = std::mem::take(&mut *lock(&by_first_record));
    Ok((exhibits.into_values().flatten().collect(), report.finish()))
}

/// Makes one puzzle after another ready for the page.
struct Editor<'a> {
    args: &'a Args,
    kind: Kind,
    solver: Engine,
    grader: Engine,
}

impl Editor<'_> {
    /// `None` if the puzzle cannot be printed, and `page` then says why.
    fn prepare(&mut self, record: &Record, page: &mut Page) -> Option<Exhibit> {
        let (line, args) = (record.line(), self.args);
        let mut exhibit = Exhibit::new(record.puzzle().into_owned());
        (exhibit.alphabet, exhibit.marks) = (*record.alphabet(), args.marks);
        if args.no_credits {
            exhibit.puzzle.set_title("");
            exhibit.puzzle.set_author("");
        }
        if let (Kind::Pdf, Err(error)) = (self.kind, Book::check(&exhibit)) {
            page.refuse(line, &format!("{error}; --no-credits leaves them out"));
            return None;
        }
        if !args.unchecked {
            let start = exhibit.start();
            let outcome =
                self.solver.solve(&start).map_err(|error| page.refuse(line, &error)).ok()?;
            if outcome.status() != Status::Unique {
                page.unless_proper(outcome.status(), line, || {
                    api::cause(outcome.tally(), || start)
                });
                return None;
            }
            let level = self.level(&start).map_or("", Level::as_str);
            let (initial, rest) = level.split_at(level.len().min(1));
            exhibit.label = initial.to_uppercase() + rest;
            exhibit.solution = outcome.solution().filter(|_| args.solutions).cloned();
        }
        let mut warn =
            |text: &str| page.problem(Problem::Warning, line, || format!("warning: {text}"));
        if *record.rules() != Rules::CLASSIC && exhibit.board().omits_a_rule {
            warn("a custom rule is too long to print, so the page is not enough to solve from");
        }
        if exhibit.puzzle.entries().filled() > 0 && !args.marks {
            warn("the player's entries are left out; --marks prints them");
        }
        Some(exhibit)
    }

    /// The level of a proper puzzle, if it can be had in time.
    fn level(&mut self, puzzle: &Puzzle) -> Option<Level> {
        if *puzzle.rules() != Rules::CLASSIC || puzzle.marks().is_some() {
            return self.grader.rate(puzzle).ok().map(|grade| grade.level());
        }
        // Whatever outlasts the expert's techniques is extreme, and how extreme is the slow part.
        let mut rater = Rater::new(puzzle.rules());
        rater.ceiling = *Level::Expert.ratings().end();
        match rater.rate(puzzle.givens().cells(), None, &self.args.run.stop().started()) {
            Ok(grade) => Some(grade.level()),
            Err(RateError::Stuck) => Some(Level::Extreme),
            Err(_) => None,
        }
    }
}
