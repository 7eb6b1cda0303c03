//! A puzzle as serde sees it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cell, Digits, Grid, Puzzle, PuzzleError, Shape};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PuzzleFile {
    version: u32,
    #[serde(rename = "box")]
    shape: Shape,
    givens: Vec<u8>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<Cell, Digits>,
}

impl From<Puzzle> for PuzzleFile {
    fn from(puzzle: Puzzle) -> PuzzleFile {
        let shape = puzzle.shape();
        let marked = puzzle.marks.iter().enumerate().filter(|&(_, &marks)| marks != shape.digits());
        PuzzleFile {
            version: VERSION,
            shape,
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
        for (cell, digits) in file.marks {
            puzzle.set_marks(cell, digits)?;
        }
        Ok(puzzle)
    }
}
