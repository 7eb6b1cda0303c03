//! Readers and writers.

use std::str::FromStr;

use crate::puzzle::{Grid, Puzzle, PuzzleError, SYMBOLS, Shape};

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(line: &str) -> Result<Puzzle, PuzzleError> {
        let digit = |symbol: u8| match SYMBOLS.iter().position(|&known| known == symbol) {
            Some(index) => Ok(index as u8 + 1),
            None if matches!(symbol, b'.' | b'0') => Ok(0),
            None => Err(PuzzleError::new(format!("{:?} is not a cell", char::from(symbol)))),
        };
        let cells = line.trim().bytes().map(digit).collect::<Result<Vec<u8>, _>>()?;
        Ok(Puzzle::new(Grid::new(Shape::of_size(cells.len().isqrt())?, cells)?))
    }
}
