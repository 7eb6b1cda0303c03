//! f-puzzles: a JSON object, which links carry compressed.

mod entry;
mod rules;

use serde_json::{Map, Value};

use super::draft::{Cause, Draft, Parsed, quoted};
use super::strict_json;
use crate::format::lz_string::{self, Fault};
use crate::format::read::text::percent_decoded;
use crate::puzzle::{Cell, Rule, Shape, listed, regions_of};
use entry::{Entry, is_unset};

/// How every compressed JSON object starts.
pub(super) const PAYLOAD_START: &str = "N4Ig";
/// The most UTF-16 units that a payload may unpack to.
const UNPACKED_LIMIT: usize = 4 << 20;
const MOST_REPAIRS: usize = 32;

const DRAWINGS: [&str; 5] = ["line", "cage", "circle", "rectangle", "text"];
const NOT_RULES: [&str; 11] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
];
const COLOURS: [&str; 2] = ["c", "cArray"];
const SOLVERS_NOTES: [&str; 3] = ["centerPencilMarks", "cornerPencilMarks", "highlight"];

/// Whether the object has a size and a grid of objects.
pub(super) fn is_puzzle(object: &Map<String, Value>) -> bool {
    object.contains_key("size") && object.get("grid").is_some_and(|grid| grid[0][0].is_object())
}

/// Reads the payload with which the text starts.
pub(super) fn payload(text: &str) -> Parsed<Draft> {
    let packed = percent_decoded(text).replace(' ', "+").into_bytes();
    let unpack = |packed: &[u8]| {
        let text = lz_string::decompress(packed, UNPACKED_LIMIT)?;
        match strict_json::parse(&text) {
            Ok(Value::Object(object)) => Ok(object),
            _ => Err(Fault::Broken),
        }
    };
    match unpack(&packed) {
        Ok(object) => read(&object),
        Err(Fault::TooBig) => {
            Err("f-puzzles: the data unpacks to over 4 Mi characters, which is the limit".into())
        }
        Err(Fault::Broken) => {
            // Some servers collapse `//` in a path.
            let mut slashes = memchr::memchr_iter(b'/', &packed).take(MOST_REPAIRS);
            let object = slashes
                .find_map(|at| unpack(&[&packed[..=at], &packed[at..]].concat()).ok())
                .ok_or("f-puzzles: the compressed data is damaged or cut short")?;
            let mut draft = read(&object)?;
            draft.warnings.push("the link had lost a slash, which was put back".into());
            Ok(draft)
        }
    }
}

pub(super) fn read(object: &Map<String, Value>) -> Parsed<Draft> {
    puzzle(object).map_err(|cause| cause.within("f-puzzles"))
}

fn puzzle(object: &Map<String, Value>) -> Parsed<Draft> {
    let usual = Shape::of_size(Entry::new(object).required("size")?)?;
    let mut cells = grid(object, usual)?;
    let mut draft = with_regions(usual, &mut cells)?;
    let is_coloured =
        cells.iter_mut().any(|cell| COLOURS.iter().any(|key| cell.get(key).is_some()));
    fill(&mut draft, cells)?;
    let text = |key| object.get(key).and_then(Value::as_str).unwrap_or_default();
    draft.puzzle.set_title(text("title"));
    draft.puzzle.set_author(text("author"));
    for (key, value) in object {
        if !NOT_RULES.contains(&key.as_str())
            && !DRAWINGS.contains(&key.as_str())
            && !is_unset(value)
        {
            rules::add(&mut draft, object, key).map_err(|cause| cause.within(quoted(key)))?;
        }
    }
    let mut drawn: Vec<&str> =
        DRAWINGS.into_iter().filter(|key| has_drawing(object, key)).collect();
    drawn.extend(is_coloured.then_some("cell colours"));
    if !drawn.is_empty() {
        draft.warnings.push(format!("drawings were ignored: {}", listed(drawn.iter())));
        if !text("ruleset").trim().is_empty() {
            let warning = "the ruleset is prose and was not read; any rule that it gives the drawings is missing";
            draft.warnings.push(warning.into());
        }
    }
    Ok(draft)
}

/// Whether the key holds a drawing that is more than the picture of a rule.
fn has_drawing(object: &Map<String, Value>, key: &str) -> bool {
    // Scripts draw a twin for each line of theirs.
    const MOST_COMPARED: usize = 1000;
    fn items(value: &Value) -> &[Value] {
        value.as_array().map_or(&[], Vec::as_slice)
    }
    let rules = object.iter().filter(|(key, _)| !DRAWINGS.contains(&key.as_str()));
    let lines = rules.flat_map(|(_, value)| items(value)).filter_map(|rule| rule.get("lines"));
    let lines: Vec<&Value> = lines.take(MOST_COMPARED).collect();
    object.get(key).map_or(&[][..], items).iter().any(|drawing| !lines.contains(&&drawing["lines"]))
}

/// The cells' objects in reading order.
fn grid(object: &Map<String, Value>, shape: Shape) -> Parsed<Vec<Entry<'_>>> {
    let size = shape.side();
    let misfit = || Cause(format!("the grid must be {size} rows of {size} cells"));
    let rows = object.get("grid").and_then(Value::as_array).filter(|rows| rows.len() == size);
    let mut cells = Vec::new();
    for row in rows.ok_or_else(misfit)? {
        for cell in row.as_array().filter(|row| row.len() == size).ok_or_else(misfit)? {
            cells.push(Entry::new(cell.as_object().ok_or_else(misfit)?));
        }
    }
    Ok(cells)
}

/// An empty puzzle with the cells' regions: boxes of some shape, or else a jigsaw.
fn with_regions(usual: Shape, cells: &mut [Entry<'_>]) -> Parsed<Draft> {
    let label = |(index, cell): (usize, &mut Entry<'_>)| match cell.raw("region") {
        None => Ok(Some(usual.box_of(index))),
        Some(_) => cell.optional("region").map_err(|cause| cause.within(usual.cell(index))),
    };
    let labels = cells.iter_mut().enumerate().map(label).collect::<Parsed<Vec<_>>>()?;
    let regions = regions_of(usual, labels);
    let size = usual.side();
    let shapes = (1..=size).filter(|&rows| size.is_multiple_of(rows));
    let boxed =
        shapes.filter_map(|rows| Shape::with_boxes(rows, size / rows).ok()).find(|&shape| {
            regions == regions_of(shape, shape.indices().map(|index| Some(shape.box_of(index))))
        });
    let mut draft = Draft::new(boxed.unwrap_or(usual));
    draft.add_all(boxed.is_none().then_some(Rule::Jigsaw { regions }))?;
    Ok(draft)
}

fn fill(draft: &mut Draft, mut cells: Vec<Entry<'_>>) -> Parsed {
    let is_flagged = cells.iter_mut().any(|cell| cell.get("given").is_some());
    for (index, entry) in cells.into_iter().enumerate() {
        let cell = draft.shape().cell(index);
        fill_cell(draft, cell, entry, is_flagged).map_err(|cause| cause.within(cell))?;
    }
    if !is_flagged && draft.puzzle.givens().filled() > 0 {
        draft.warnings.push("no digit is marked as given, so all were taken as givens".into());
    }
    Ok(())
}

fn fill_cell(draft: &mut Draft, cell: Cell, mut entry: Entry<'_>, is_flagged: bool) -> Parsed {
    let digit = entry.optional("value")?.unwrap_or(0);
    if entry.get("given").is_some() || !is_flagged {
        draft.puzzle.set_given(cell, digit)?;
    } else {
        draft.puzzle.set_entry(cell, digit)?;
    }
    let marks = entry.digits("givenPencilMarks")?;
    if !marks.is_empty() {
        draft.restrict(cell, draft.digits(&marks)?)?;
    }
    match entry.text("parity")?.to_ascii_lowercase().as_str() {
        "" => {}
        "odd" => draft.add(Rule::Odd { cells: vec![cell] })?,
        "even" => draft.add(Rule::Even { cells: vec![cell] })?,
        other => return Err(format!("unknown parity {}", quoted(other)).into()),
    }
    entry.finish(&[&COLOURS[..], &SOLVERS_NOTES].concat())
}
