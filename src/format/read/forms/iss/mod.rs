//! The text of Interactive Sudoku Solver: items such as `.Cage~15~R1C1~R1C2`.

mod args;
pub mod lines;
mod rules;
mod tabulated;

use super::draft::{Draft, Parsed, number, quoted};
use crate::format::read::error::ReadError;
use crate::format::read::options::ReadOptions;
use crate::format::read::record::Item;
use crate::puzzle::{Digits, Rule, Shape, regions_of};
use args::Args;

/// One item, with no dot and no white space, and the line on which it starts.
struct Constraint {
    line: u64,
    text: String,
}

impl Constraint {
    fn kind(&self) -> &str {
        self.text.split('~').next().filter(|kind| !kind.is_empty()).unwrap_or("Given")
    }

    fn words(&self) -> Vec<&str> {
        self.text.split('~').skip(1).collect()
    }

    fn fault(&self, cause: &str) -> ReadError {
        let message = format!("ISS {}: {cause}", quoted(self.kind()));
        ReadError::new(self.line, message).showing(&format!(".{}", self.text), 0)
    }
}

/// Whether the line starts with an item.
pub fn starts(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    let rest = if rest.contains('~') { rest.trim_start_matches('.') } else { rest };
    let (name, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    let is_name = matches!(name.as_bytes(), [b'A'..=b'Z', _, _, ..])
        && name.contains(|c: char| c.is_ascii_lowercase() && c != 'x')
        && (after.is_empty() || after.starts_with(['~', '.', ' ', '\t', '#']));
    is_name || after.starts_with("~R") || after.starts_with("~r")
}

/// The one puzzle in a text.
pub fn whole(line: u64, text: &str, options: &ReadOptions) -> Item {
    Ok(puzzle(&constraints(line, (line..).zip(text.lines()))?, options)?.record(line))
}

fn constraints<'a>(
    first_line: u64,
    lines: impl IntoIterator<Item = (u64, &'a str)>,
) -> Result<Vec<Constraint>, ReadError> {
    let mut constraints: Vec<Constraint> = Vec::new();
    for (line, written) in lines {
        let bare: String =
            written.split('#').next().unwrap_or_default().split_whitespace().collect();
        let mut pieces = bare.split('.');
        match (pieces.next().unwrap_or_default(), constraints.last_mut()) {
            ("", _) => {}
            (rest, Some(open))
                if rest.contains(['~', 'R', 'r', 'C', 'c', '_']) || rest.len() <= 2 =>
            {
                open.text += rest;
            }
            _ => {
                let message = "an ISS item such as .Cage~3~R1C1~R1C2 expected";
                return Err(ReadError::new(line, message).showing(written, 0));
            }
        }
        let items = pieces.filter(|piece| !piece.is_empty());
        constraints.extend(items.map(|text| Constraint { line, text: text.to_owned() }));
    }
    if constraints.is_empty() {
        return Err(ReadError::new(first_line, "no ISS item found"));
    }
    Ok(constraints)
}

fn puzzle(constraints: &[Constraint], options: &ReadOptions) -> Result<Draft, ReadError> {
    let of_kind = |kind| constraints.iter().filter(move |constraint| constraint.kind() == kind);
    let mut stated = None;
    for constraint in of_kind("Shape") {
        let shape = shape(&constraint.words()).map_err(|cause| constraint.fault(&cause.0))?;
        if stated.replace(shape).is_some_and(|earlier| earlier != shape) {
            return Err(constraint.fault("the puzzle already has another size"));
        }
    }
    let usual = stated.unwrap_or(Shape::CLASSIC);
    let shape = options.shape.filter(|shape| shape.side() == usual.side()).unwrap_or(usual);
    let mut draft = Draft::new(shape);
    let mut lacks_boxes = of_kind("NoBoxes").next().is_some() || !shape.has_boxes();
    for constraint in constraints {
        let words = constraint.words();
        let added = match constraint.kind() {
            "Shape" => Ok(()),
            "Given" => words.iter().try_for_each(|word| given(&mut draft, word)),
            "Jigsaw" => jigsaw(&mut draft, &words, std::mem::take(&mut lacks_boxes)),
            kind => rules::add(&mut draft, kind, Args::new(shape, &words)),
        };
        added.map_err(|cause| constraint.fault(&cause.0))?;
    }
    if lacks_boxes && usual.has_boxes() {
        let no_boxes = Rule::Jigsaw { regions: Vec::new() };
        draft.add(no_boxes).map_err(|cause| constraints[0].fault(&cause.0))?;
    }
    Ok(draft)
}

fn shape(words: &[&str]) -> Parsed<Shape> {
    let (rows, cols) = words.first().and_then(|size| size.split_once('x')).unwrap_or_default();
    let has_usual_digits = match words.get(1..).unwrap_or_default() {
        [] => true,
        [digits] => digits.strip_prefix("1-").unwrap_or(digits) == rows,
        _ => false,
    };
    if rows != cols || !has_usual_digits {
        return Err("only a square grid with the digits from 1 to its size can be read".into());
    }
    Ok(Shape::of_size(number(rows)?)?)
}

/// `R1C1_5` is a given, and `R1C1_1_3` allows two digits.
fn given(draft: &mut Draft, word: &str) -> Parsed {
    let mut parts = word.split('_');
    let cell = args::cell(draft.shape(), parts.next().unwrap_or_default())?;
    let digits: Digits = draft.digits(&parts.map(number).collect::<Parsed<Vec<u8>>>()?)?;
    match (digits.single(), draft.puzzle.givens().get(cell)) {
        (Some(digit), None) => Ok(draft.puzzle.set_given(cell, digit)?),
        (Some(digit), Some(earlier)) if digit == earlier => Ok(()),
        _ if digits.is_empty() => Err(format!("{cell} has no digit").into()),
        _ => draft.restrict(cell, digits),
    }
}

fn jigsaw(draft: &mut Draft, words: &[&str], replaces_boxes: bool) -> Parsed {
    let shape = draft.shape();
    let ([layout] | [_, layout]) = words else { return Err("a layout expected".into()) };
    let (found, expected) = (layout.chars().count(), shape.cell_count());
    if found != expected {
        return Err(format!("{found} cells found, {expected} expected").into());
    }
    let (regions, rest): (Vec<_>, Vec<_>) = regions_of(shape, layout.chars().map(Some))
        .into_iter()
        .partition(|region| region.len() == shape.side());
    // One label may stand for all the cells that are in no region.
    if let [misfit, _, ..] = &rest[..] {
        let (cell, found, size) = (misfit[0], misfit.len(), shape.side());
        return Err(format!("the region at {cell} has {found} cells, {size} expected").into());
    }
    if replaces_boxes {
        draft.add(Rule::Jigsaw { regions })
    } else {
        draft.add_all(regions.into_iter().map(|cells| Rule::ExtraRegion { cells }))
    }
}
