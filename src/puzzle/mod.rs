//! A puzzle in people's words: a shape, rules and clues.

mod cell;
mod digits;
mod grid;
mod house;
mod rules;
mod schema;
mod shape;
mod violation;

pub use cell::Cell;
pub use digits::{Digits, DigitsIter};
pub use grid::Grid;
pub(crate) use grid::SYMBOLS;
pub use rules::Rules;
pub use shape::Shape;
pub use violation::Violation;
pub(crate) use violation::listed;

use serde::{Deserialize, Serialize};

/// Why a shape, a grid or a puzzle cannot be made as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(String);

impl PuzzleError {
    pub(crate) fn new(message: impl Into<String>) -> PuzzleError {
        PuzzleError(message.into())
    }
}

/// Rules and clues. Parse one from text, or build it from a [`Grid`] of givens.
///
/// ```
/// let puzzle: nonant::Puzzle = "1.....2..3.....4".parse()?;
/// assert_eq!(puzzle.shape().size(), 4);
/// assert_eq!(puzzle.givens().filled(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "schema::PuzzleFile", into = "schema::PuzzleFile")]
pub struct Puzzle {
    rules: Rules,
    givens: Grid,
    /// A set for each cell, or no element at all when no cell is restricted.
    marks: Vec<Digits>,
}

impl Puzzle {
    /// The puzzle with these givens, whose rules are the rows, columns and boxes.
    pub fn new(givens: Grid) -> Puzzle {
        Puzzle { rules: Rules::new(givens.shape()), givens, marks: Vec::new() }
    }

    /// The grid's geometry.
    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// What a solution must obey, apart from the clues.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The digits that the setter printed.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Sets a given, or removes it with 0.
    pub fn set_given(&mut self, cell: Cell, digit: u8) -> Result<(), PuzzleError> {
        self.givens.set(cell, digit)
    }

    /// The pencil marks of every cell in reading order, if any cell is restricted by them.
    pub fn marks(&self) -> Option<&[Digits]> {
        (!self.marks.is_empty()).then_some(&self.marks)
    }

    /// Restricts a cell to some digits. Marking every digit lifts the restriction.
    pub fn set_marks(&mut self, cell: Cell, digits: Digits) -> Result<(), PuzzleError> {
        let (index, all) = (self.shape().locate(cell)?, self.shape().digits());
        if let Some(digit) = (digits - all).lowest() {
            let size = self.shape().size();
            return Err(PuzzleError::new(format!(
                "pencil mark {digit} at {cell} is too big for a {size}x{size} grid"
            )));
        }
        self.marks.resize(self.shape().cell_count(), all);
        self.marks[index] = digits;
        if self.marks.iter().all(|&marks| marks == all) {
            self.marks.clear();
        }
        Ok(())
    }

    /// The digits that the givens and pencil marks allow in each cell, in reading order.
    pub fn clues(&self) -> impl ExactSizeIterator<Item = Digits> + '_ {
        let all = self.shape().digits();
        self.givens.cells().iter().enumerate().map(move |(index, &given)| {
            let marks = self.marks.get(index).copied().unwrap_or(all);
            if given == 0 { marks } else { marks & Digits::only(given) }
        })
    }

    /// Every way in which the clues already break a rule, with no search.
    pub fn clashes(&self) -> Vec<Violation> {
        let fixed: Vec<u8> = self.clues().map(|clue| clue.single().unwrap_or(0)).collect();
        let mut clashes = self.rules.violations(&Grid::trusted(self.shape(), fixed));
        for (index, _) in self.clues().enumerate().filter(|(_, clue)| clue.is_empty()) {
            let cell = self.shape().cell(index);
            clashes.push(Violation::new(
                format!("the pencil marks leave {cell} no digit"),
                vec![cell],
            ));
        }
        clashes
    }

    /// Checks a solution against the clues and the rules as people state them, not the model.
    pub fn verify(&self, solution: &Grid) -> Result<(), Violation> {
        if solution.shape() != self.shape() {
            return Err(Violation::new("the grid is not of the puzzle's shape".into(), Vec::new()));
        }
        for (index, (clue, &digit)) in self.clues().zip(solution.cells()).enumerate() {
            if !clue.contains(digit) {
                let cell = self.shape().cell(index);
                let fault = if digit == 0 { "is blank" } else { "goes against its clue" };
                return Err(Violation::new(format!("{cell} {fault}"), vec![cell]));
            }
        }
        self.rules.violations(solution).into_iter().next().map_or(Ok(()), Err)
    }
}
