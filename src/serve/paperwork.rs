//! The routes that take puzzles in and hand them out: as text, as a drawing and as a PDF.

use axum::http::header;
use axum::response::IntoResponse;
use serde_json::json;

use super::job::{Answer, Job, against, in_named, json_response};
use super::refusal::Refusal;
use crate::format::{Alphabet, Form, Record, Writer};
use crate::puzzle::{Grid, Puzzle};
use crate::render::{Book, Exhibit, Paper};
use crate::reply::Offered;
use crate::solver::{Engine, Registry, SolveError};

pub(super) fn backends(registry: &Registry) -> Answer {
    let backends: Vec<_> = registry.iter().map(|backend| Offered::new(&**backend)).collect();
    Ok(json_response(&json!({ "backends": backends })))
}

pub(super) fn read(mut job: Job) -> Answer {
    let number = job.options.number_from("number", 1)?.unwrap_or(1);
    let stop = job.stop.started();
    let (reader, alphabet) = job.reader()?;
    let (mut chosen, mut count) = (None, 0);
    for item in reader {
        count += 1;
        if count == number {
            chosen = Some(item);
        }
        if stop.is_cancelled() {
            return Err(Refusal::timeout("time ran out before the puzzles were counted"));
        }
    }
    let record = match chosen {
        Some(item) => {
            item.map_err(|error| Refusal::from(error.clone()).with("excerpt", error.excerpt()))
        }
        None if count == 0 => Err(Refusal::at_line(1, "no puzzle in the input")),
        None => Err(Refusal::invalid(format!("number={number}: the last puzzle is {count}"))),
    };
    let record = record.map_err(|refusal| refusal.with("count", count))?;
    let exhibit = exhibit(&record, alphabet)?;
    let (shape, board) = (exhibit.puzzle.shape(), exhibit.board());
    let gaps = (0..shape.cell_count()).filter(|&index| shape.is_gap(index));
    Ok(json_response(&json!({
        "line": record.line(),
        "count": count,
        "puzzle": exhibit.puzzle,
        "warnings": record.warnings(),
        "symbols": Vec::from_iter(shape.digits().into_iter().map(|d| exhibit.alphabet.symbol(d))),
        "side": shape.side(),
        "gaps": Vec::from_iter(gaps.map(|index| shape.cell(index))),
        "svg": board.to_svg(),
        "caption": board.caption,
    })))
}

pub(super) fn convert(mut job: Job) -> Answer {
    let form: Form = job
        .options
        .take("to")?
        .ok_or_else(|| Refusal::invalid("the option to is missing; name a form, as in to=line"))?;
    let exhibit = requested(&mut job)?;
    let (alphabet, mut text) = (exhibit.alphabet, String::new());
    let puzzle = exhibit.solution.clone().map_or(exhibit.puzzle, Puzzle::new);
    let mut writer = Writer::new(form);
    writer.set_alphabet(alphabet);
    let omitted = match (writer.write(&puzzle, &mut text), exhibit.solution, form) {
        (Ok(omitted), ..) => omitted,
        // A solution is for reading, so it may go without the shape that these forms cannot state.
        (_, Some(solution), Form::Line | Form::Grid) => {
            let (cells, side) = (solution.cells(), solution.shape().side());
            let rows = cells.chunks(if form == Form::Line { cells.len() } else { side });
            text.extend(rows.map(|row| alphabet.line(row) + "\n"));
            vec!["the shape of the grid"]
        }
        (Err(refusal), ..) => return Err(Refusal::invalid(refusal)),
    };
    writer.finish(&mut text);
    Ok(json_response(&json!({ "text": text, "omitted": omitted })))
}

pub(super) fn print(mut job: Job) -> Answer {
    let paper = job.options.take_with("paper", |name| match name {
        "a4" => Ok(Paper::A4),
        "letter" => Ok(Paper::Letter),
        _ => Err("write a4 or letter"),
    })?;
    let label = job.options.take("label")?.unwrap_or_default();
    let exhibit = Exhibit { label, ..requested(&mut job)? };
    let pdf = Book::new("").and_then(|book| {
        let mut book = book.with_paper(paper.unwrap_or_default()).with_per_page(1)?;
        book.push(exhibit)?;
        book.to_pdf()
    });
    let pdf = pdf.map_err(Refusal::invalid)?;
    Ok(([(header::CONTENT_TYPE, "application/pdf")], pdf).into_response())
}

/// The body's puzzle, with its solution if that was asked for. This takes the last options.
fn requested(job: &mut Job) -> Result<Exhibit, Refusal> {
    let (wanted, mut engine) = (job.options.flag("solution")?, job.engine()?);
    let (reader, alphabet) = job.reader()?;
    let record = reader.only()?;
    let mut exhibit = exhibit(&record, alphabet)?;
    if wanted {
        let solution = solution(&mut engine, &exhibit.start()).map_err(|error| match error {
            SolveError::Stopped => Refusal::timeout(error),
            _ => against(&record)(error),
        })?;
        exhibit.solution = Some(solution);
    }
    Ok(exhibit)
}

fn solution(engine: &mut Engine, puzzle: &Puzzle) -> Result<Grid, SolveError> {
    engine.solve(puzzle)?.into_unique()
}

fn exhibit(record: &Record, named: Option<Alphabet>) -> Result<Exhibit, Refusal> {
    let puzzle = in_named(named, record.clone())?.puzzle().into_owned();
    Ok(Exhibit { alphabet: *puzzle.alphabet(), ..Exhibit::new(puzzle) })
}
