//! The puzzle file, which is a puzzle as serde sees it. Files are kept for good: whatever
//! version 1 reads, it must always read.
//!
//! One spelling is written and several are read, so reading starts from a tree of plain values.

mod picture;
mod rule;

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(crate) use picture::regions_of;

use super::{Cell, Digits, Grid, Puzzle, PuzzleError, Rule, Shape, listed};
use picture::Picture;

pub(crate) const FILE_VERSION: u64 = 1;
const FIELDS: [&str; 9] =
    ["version", "title", "author", "size", "box", "givens", "entries", "marks", "rules"];
/// The most rules that a text may list, repeats included.
pub(crate) const MOST_LISTED_RULES: usize = 20_000;

/// A puzzle as it is written.
#[derive(Serialize)]
pub(super) struct PuzzleFile {
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    #[serde(rename = "box")]
    shape: Shape,
    givens: Vec<u8>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    entries: BTreeMap<Cell, u8>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<Cell, Digits>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Rule>,
}

impl From<Puzzle> for PuzzleFile {
    fn from(puzzle: Puzzle) -> PuzzleFile {
        let shape = puzzle.shape();
        let marked = puzzle.marks.iter().enumerate().filter(|&(_, &marks)| marks != shape.digits());
        let entered = puzzle.entries.digits();
        PuzzleFile {
            version: FILE_VERSION,
            rules: puzzle.rules.list().to_vec(),
            shape,
            entries: entered.map(|(index, digit)| (shape.cell(index), digit)).collect(),
            title: puzzle.title.clone(),
            author: puzzle.author.clone(),
            givens: puzzle.givens.cells().to_vec(),
            marks: marked.map(|(index, &marks)| (shape.cell(index), marks)).collect(),
        }
    }
}

/// A puzzle as it is read, before any check.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Unchecked(Map<String, Value>);

impl TryFrom<Unchecked> for Puzzle {
    type Error = PuzzleError;

    fn try_from(file: Unchecked) -> Result<Puzzle, PuzzleError> {
        read_file(&file.0).map_err(|fault| PuzzleError::new(fault.message))
    }
}

/// Why a file is no puzzle, and where, so that a reader which knows lines can name one.
pub(crate) struct FileFault {
    pub field: String,
    /// The rule's index, in `rules`.
    pub index: Option<usize>,
    pub message: String,
}

fn fault(field: &str, message: String) -> FileFault {
    FileFault { field: field.to_owned(), index: None, message }
}

fn in_field<E: Display>(field: &'static str) -> impl Fn(E) -> FileFault {
    move |cause| fault(field, format!("{field}: {cause}"))
}

/// The puzzle that a file's fields describe.
pub(crate) fn read_file(file: &Map<String, Value>) -> Result<Puzzle, FileFault> {
    check_version(file.get("version")).map_err(|message| fault("version", message))?;
    if let Some(field) = file.keys().find(|key| !FIELDS.contains(&key.as_str())) {
        let known = listed(FIELDS);
        return Err(fault(field, format!("unknown field {field:?}; the fields are {known}")));
    }
    let get = |field| file.get(field).filter(|value| !value.is_null());
    let mut puzzle = Puzzle::new(givens(stated_shape(get("size"), get("box"))?, get("givens"))?);
    let text =
        |field| get(field).map_or(Ok(String::new()), String::deserialize).map_err(in_field(field));
    puzzle.set_title(&text("title")?);
    puzzle.set_author(&text("author")?);
    if let Some(entries) = get("entries") {
        set_entries(&mut puzzle, entries).map_err(in_field("entries"))?;
    }
    if let Some(marks) = get("marks") {
        set_marks(&mut puzzle, marks).map_err(in_field("marks"))?;
    }
    if let Some(rules) = get("rules") {
        add_rules(&mut puzzle, rules)?;
    }
    Ok(puzzle)
}

fn check_version(version: Option<&Value>) -> Result<(), String> {
    let version = version.ok_or("the version is missing; a puzzle file starts with version = 1")?;
    match version.as_u64() {
        Some(FILE_VERSION) => Ok(()),
        Some(later @ 1..) => Err(format!(
            "this is a version {later} puzzle file, and this nonant reads version {FILE_VERSION}; \
             a later nonant is needed"
        )),
        _ => Err(format!("version {version} found, the number {FILE_VERSION} expected")),
    }
}

fn stated_shape(size: Option<&Value>, boxes: Option<&Value>) -> Result<Option<Shape>, FileFault> {
    let of_size = |size: &Value| match size.as_u64().and_then(|size| size.try_into().ok()) {
        Some(size) => Shape::of_size(size),
        None if size == "samurai" => Ok(Shape::SAMURAI),
        None => Err(PuzzleError::new(format!("{size} found, a number such as 9 expected"))),
    };
    let size = size.map(of_size).transpose().map_err(in_field("size"))?;
    let boxes = boxes.map(Shape::deserialize).transpose().map_err(in_field("box"))?;
    match (size, boxes) {
        (Some(size), Some(boxes))
            if size.size() != boxes.size() || (size.is_samurai() && size != boxes) =>
        {
            Err(fault("box", format!("box = \"{boxes}\" does not go with the size")))
        }
        _ => Ok(boxes.or(size)),
    }
}

fn givens(shape: Option<Shape>, givens: Option<&Value>) -> Result<Grid, FileFault> {
    let Some(givens) = givens else { return Ok(Grid::empty(shape.unwrap_or(Shape::CLASSIC))) };
    let grid = Picture::of_digits(givens)
        .and_then(|picture| picture.grid(shape.map_or_else(|| picture.shape(), Ok)?));
    grid.map_err(in_field("givens"))
}

fn set_entries(puzzle: &mut Puzzle, entries: &Value) -> Result<(), PuzzleError> {
    let shape = puzzle.shape();
    let entries: BTreeMap<Cell, u8> = if entries.is_object() {
        typed(entries)?
    } else {
        let grid = Picture::of_digits(entries)?.grid(shape)?;
        grid.digits().map(|(index, digit)| (shape.cell(index), digit)).collect()
    };
    entries.into_iter().try_for_each(|(cell, digit)| puzzle.set_entry(cell, digit))
}

fn set_marks(puzzle: &mut Puzzle, marks: &Value) -> Result<(), PuzzleError> {
    let marks: BTreeMap<Cell, Digits> = typed(marks)?;
    marks.into_iter().try_for_each(|(cell, digits)| puzzle.set_marks(cell, digits))
}

fn add_rules(puzzle: &mut Puzzle, rules: &Value) -> Result<(), FileFault> {
    let rules = rules.as_array().ok_or("a list expected, as [[rules]] makes");
    let rules = rules.map_err(in_field("rules"))?;
    if rules.len() > MOST_LISTED_RULES {
        return Err(in_field("rules")("there are too many"));
    }
    rules.iter().enumerate().try_for_each(|(index, value)| {
        let added = rule::read(puzzle.shape(), value).and_then(|rule| puzzle.add_rule(rule));
        added.map_err(|cause| FileFault {
            index: Some(index),
            ..fault("rules", format!("rule {}: {cause}", index + 1))
        })
    })
}

fn typed<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, PuzzleError> {
    T::deserialize(value).map_err(|error| PuzzleError::new(error.to_string()))
}
