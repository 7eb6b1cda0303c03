//! The text of Interactive Sudoku Solver: items such as `.Cage~15~R1C1~R1C2`.

mod args;
mod rules;
mod tabulated;

use std::collections::HashMap;

use super::super::text::Line;
use super::super::{InputForm, Item, ReadError, ReadOptions, reader};
use super::draft::{Draft, Parsed, number, quoted};
use super::grid_beside_rules;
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
pub(super) fn starts(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    let rest = if rest.contains('~') { rest.trim_start_matches('.') } else { rest };
    let (name, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    let is_name = matches!(name.as_bytes(), [b'A'..=b'Z', _, _, ..])
        && name.contains(|c: char| c.is_ascii_lowercase() && c != 'x')
        && (after.is_empty() || after.starts_with(['~', '.', ' ', '\t', '#']));
    is_name || after.starts_with("~R") || after.starts_with("~r")
}

/// The puzzles in a text that starts on `line`: one, unless its lines are plainly a puzzle each.
pub(super) fn read(line: u64, text: &str, options: &ReadOptions) -> Vec<Item> {
    let (others, own): (Vec<_>, Vec<_>) =
        (line..).zip(text.lines()).partition(|(_, written)| is_other_form(written));
    let constraints = match constraints(line, own) {
        Ok(constraints) if options.form != Some(InputForm::Iss) => constraints,
        _ => return vec![whole(line, text, options)],
    };
    let lines = by_line(&constraints);
    let other = |(number, written)| reader::read_quoted(&Line::new(number, written), options);
    let mut items: Vec<Item> = others.into_iter().map(other).collect();
    // A classic grid may be the givens of the rules beside it, unless they have their own.
    let is_beside_others = items.iter().any(Result::is_ok)
        && could_be_whole(&lines)
        && (lines.iter().all(|line| has_givens(line))
            || items.iter().flatten().all(|record| !record.is_classic()));
    if !is_beside_others && !is_batch(&lines) {
        let other =
            items.iter().flatten().next().map(|record| Err(grid_beside_rules(record.line())));
        return vec![other.unwrap_or_else(|| whole(line, text, options))];
    }
    let mut warning = Some("each line was read as a puzzle; --from iss reads them all as one");
    let record = |constraints: &[Constraint]| {
        let mut draft = puzzle(constraints, options)?;
        draft.warnings.extend(warning.take().map(str::to_owned));
        Ok(draft.record(constraints[0].line))
    };
    items.extend(lines.into_iter().map(record));
    items.sort_by_key(|item| item.as_ref().map_or_else(ReadError::line, |record| record.line()));
    items
}

/// Whether the text is one puzzle with no givens.
pub(super) fn lacks_grid(text: &str) -> bool {
    let own = (1..).zip(text.lines()).filter(|(_, written)| !is_other_form(written));
    constraints(1, own).is_ok_and(|all| !has_givens(&all) && !is_batch(&by_line(&all)))
}

/// Whether the line is long enough for a puzzle, and is neither items nor the rest of one.
fn is_other_form(written: &str) -> bool {
    const SHORTEST: usize = 16;
    let text = written.split('#').next().unwrap_or_default().trim();
    text.len() >= SHORTEST
        && !starts(text)
        && (!text.contains('~') || text.starts_with("http") || text.starts_with('{'))
}

fn by_line(constraints: &[Constraint]) -> Vec<&[Constraint]> {
    constraints.chunk_by(|a, b| a.line == b.line).collect()
}

fn has_givens(constraints: &[Constraint]) -> bool {
    constraints.iter().any(|constraint| constraint.kind() == "Given")
}

/// The one puzzle in a text.
pub(super) fn whole(line: u64, text: &str, options: &ReadOptions) -> Item {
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

/// Whether most lines could be a puzzle each.
fn could_be_whole(lines: &[&[Constraint]]) -> bool {
    const FEWEST_ARGUMENTS: usize = 4;
    let is_full = |line: &&&[Constraint]| {
        line.len() > 1 || (line[0].kind() == "Given" && line[0].words().len() >= FEWEST_ARGUMENTS)
    };
    lines.iter().filter(is_full).count() * 2 > lines.len()
}

/// Whether most lines could be a puzzle each, and two of them state what one puzzle states once.
fn is_batch(lines: &[&[Constraint]]) -> bool {
    let mut stated: HashMap<(&str, String), u64> = HashMap::new();
    lines.len() > 1
        && could_be_whole(lines)
        && lines.iter().copied().flatten().any(|constraint| {
            subjects(constraint).into_iter().any(|subject| {
                let key = (constraint.kind(), subject.to_ascii_uppercase());
                *stated.entry(key).or_insert(constraint.line) != constraint.line
            })
        })
}

/// What no other item of the same kind speaks of in one puzzle.
fn subjects(constraint: &Constraint) -> Vec<&str> {
    let words = constraint.words();
    match constraint.kind() {
        "Given" => {
            let digits = words.into_iter().filter_map(|word| word.split_once('_'));
            digits.filter(|(_, digits)| !digits.contains('_')).map(|(cell, _)| cell).collect()
        }
        "Cage" | "LittleKiller" | "Sandwich" => words.into_iter().skip(1).collect(),
        "Shape" | "Jigsaw" => vec![""],
        "And" | "End" | "Or" => Vec::new(),
        _ => vec![&constraint.text],
    }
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
