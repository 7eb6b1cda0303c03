//! A puzzle as serde sees it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cell, Digits, Grid, Puzzle, PuzzleError, Rule, Shape};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PuzzleFile {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    #[serde(rename = "box")]
    shape: Shape,
    givens: Vec<u8>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    entries: BTreeMap<Cell, u8>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<Cell, Digits>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Rule>,
}

impl From<Puzzle> for PuzzleFile {
    fn from(puzzle: Puzzle) -> PuzzleFile {
        let shape = puzzle.shape();
        let marked = puzzle.marks.iter().enumerate().filter(|&(_, &marks)| marks != shape.digits());
        let entered = puzzle.entries.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0);
        PuzzleFile {
            version: VERSION,
            rules: puzzle.rules.list().to_vec(),
            shape,
            entries: entered.map(|(index, &digit)| (shape.cell(index), digit)).collect(),
            title: puzzle.title.clone(),
            author: puzzle.author.clone(),
            givens: puzzle.givens.cells().to_vec(),
            marks: marked.map(|(index, &marks)| (shape.cell(index), marks)).collect(),
        }
    }
}

impl TryFrom<PuzzleFile> for Puzzle {
    type Error = PuzzleError;

    fn try_from(file: PuzzleFile) -> Result<Puzzle, PuzzleError> {
        if file.version != VERSION {
            let found = file.version;
            return Err(PuzzleError::new(format!("version {found} found, {VERSION} expected")));
        }
        let mut puzzle = Puzzle::new(Grid::new(file.shape, file.givens)?);
        puzzle.set_title(&file.title.unwrap_or_default());
        puzzle.set_author(&file.author.unwrap_or_default());
        for (cell, digit) in file.entries {
            puzzle.set_entry(cell, digit)?;
        }
        for (cell, digits) in file.marks {
            puzzle.set_marks(cell, digits)?;
        }
        file.rules.into_iter().try_for_each(|rule| puzzle.add_rule(rule))?;
        Ok(puzzle)
    }
}
