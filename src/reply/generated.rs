//! The reply of `generate`.

use serde::Serialize;

use super::is_plain;
use super::logic::Graded;
use crate::generate::Generated;
use crate::logic::Grade;
use crate::puzzle::Puzzle;

#[derive(Serialize)]
pub(crate) struct Made<'a> {
    number: u64,
    puzzle: Stated<'a>,
    solution: &'a [u8],
    clues: usize,
    #[serde(flatten)]
    grade: Graded,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Stated<'a> {
    Givens(&'a [u8]),
    File(&'a Puzzle),
}

impl<'a> Made<'a> {
    pub fn new(made: &'a Generated, grade: Option<Grade>) -> Made<'a> {
        let (puzzle, givens) = (made.puzzle(), made.puzzle().givens());
        Made {
            number: made.number(),
            puzzle: if is_plain(puzzle) {
                Stated::Givens(givens.cells())
            } else {
                Stated::File(puzzle)
            },
            solution: made.solution().cells(),
            clues: givens.filled(),
            grade: Graded::new(grade),
        }
    }
}
