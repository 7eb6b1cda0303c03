//! The arguments of one ISS item, taken from the front.

use std::str::FromStr;

use super::super::draft::{Parsed, number, quoted};
use crate::puzzle::{Cell, Shape, Side};

/// A row's or a column's number is one character.
fn coordinate(byte: u8) -> Option<u8> {
    char::from(byte).to_digit(36).map(|value| value as u8)
}

pub(super) fn cell(shape: Shape, word: &str) -> Parsed<Cell> {
    let cell = match *word.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', col] => coordinate(row).zip(coordinate(col)),
        _ => None,
    };
    let (row, col) = cell.ok_or_else(|| format!("{} is not a cell such as R3C7", quoted(word)))?;
    shape.locate(Cell::new(row, col))?;
    Ok(Cell::new(row, col))
}

pub(super) struct Args<'a> {
    shape: Shape,
    words: &'a [&'a str],
}

impl<'a> Args<'a> {
    pub fn new(shape: Shape, words: &'a [&'a str]) -> Args<'a> {
        Args { shape, words }
    }

    pub fn word(&mut self) -> Parsed<&'a str> {
        Ok(self.words.split_off_first().ok_or("an argument is missing")?)
    }

    pub fn number<T: FromStr>(&mut self) -> Parsed<T> {
        number(self.word()?)
    }

    pub fn starts_with_cell(&self) -> bool {
        self.words.first().is_some_and(|word| word.starts_with(['R', 'r']))
    }

    pub fn cell(&mut self) -> Parsed<Cell> {
        cell(self.shape, self.word()?)
    }

    /// All that is left, as one or more cells.
    pub fn cells(&mut self) -> Parsed<Vec<Cell>> {
        if !(1..=self.shape.cell_count()).contains(&self.words.len()) {
            return Err(format!("it takes 1 to {} cells", self.shape.cell_count()).into());
        }
        self.rest().iter().map(|word| cell(self.shape, word)).collect()
    }

    /// All that is left, as lists of cells between the words that `part` them.
    pub fn groups(&mut self, part: impl Fn(&str) -> bool) -> Parsed<Vec<Vec<Cell>>> {
        let groups = self.rest().split(|word| part(word)).filter(|group| !group.is_empty());
        groups.map(|group| Args::new(self.shape, group).cells()).collect()
    }

    pub fn rest(&mut self) -> &'a [&'a str] {
        std::mem::take(&mut self.words)
    }

    /// `R3` or `C3`: the sides at which the line starts and ends, and its number.
    pub fn line(&mut self) -> Parsed<([Side; 2], u8)> {
        let word = self.word()?;
        let line = match *word.as_bytes() {
            [b'R' | b'r', at] => Some([Side::Left, Side::Right]).zip(coordinate(at)),
            [b'C' | b'c', at] => Some([Side::Top, Side::Bottom]).zip(coordinate(at)),
            _ => None,
        };
        let line = line.filter(|(_, at)| (1..=self.shape.size()).contains(at));
        Ok(line.ok_or_else(|| format!("{} is no row or column of the grid", quoted(word)))?)
    }

    /// A line, then a clue for each end of it; either may be empty.
    pub fn outside_clues<T: FromStr>(&mut self) -> Parsed<Vec<(Side, u8, T)>> {
        let (sides, at) = self.line()?;
        let words = sides.map(|side| (side, self.word().unwrap_or_default()));
        let clues = words.into_iter().filter(|(_, word)| !word.is_empty());
        clues.map(|(side, word)| Ok((side, at, number(word)?))).collect()
    }

    pub fn finish(self) -> Parsed {
        match self.words.iter().find(|word| !word.is_empty()) {
            Some(word) => Err(format!("unexpected argument {}", quoted(word)).into()),
            None => Ok(()),
        }
    }
}
