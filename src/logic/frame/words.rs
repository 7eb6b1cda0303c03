//! Pieces of sentences.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::{Effect, Layout, Node};
use crate::puzzle::{Alphabet, Candidate, Cell, Digits, listed, listed_with};

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn either<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    listed_with(" or ", items)
}

/// Turns indices into the names that people use, and digits into the grid's own symbols.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub layout: &'a Layout,
    pub alphabet: &'a Alphabet,
}

impl<'a> Names<'a> {
    pub fn cell(self, cell: usize) -> Cell {
        self.layout.shape.cell(cell)
    }

    pub fn candidate(self, (cell, digit): Node) -> Candidate {
        Candidate::new(self.cell(cell), digit)
    }

    /// A digit as the grid shows it. No sentence names one in any other way.
    pub fn digit(self, digit: u8) -> String {
        self.alphabet.symbol(digit)
    }

    /// `1, 2 and 3`
    pub fn digits(self, digits: impl IntoIterator<Item = u8>) -> String {
        listed(digits.into_iter().map(|digit| self.digit(digit)))
    }

    /// `1, 2 or 3`
    pub fn any_digit(self, digits: impl IntoIterator<Item = u8>) -> String {
        either(digits.into_iter().map(|digit| self.digit(digit)))
    }

    /// `r1c1=5`
    pub fn node(self, node: Node) -> String {
        self.alphabet.candidate(self.candidate(node))
    }

    /// `r1c1, r1c2 and r1c3`
    pub fn cells(self, cells: impl IntoIterator<Item = usize>) -> String {
        listed(cells.into_iter().map(|cell| self.cell(cell)))
    }

    /// `r1c1, r1c2 or r1c3`
    pub fn any_cell(self, cells: impl IntoIterator<Item = usize>) -> String {
        either(cells.into_iter().map(|cell| self.cell(cell)))
    }

    /// `row 3`
    pub fn house(self, group: usize) -> &'a str {
        &self.layout.groups[group].name
    }

    /// `r1c1 is 5`, or `r1c1 and r1c2 cannot be 5, and r1c3 cannot be 5 or 6`.
    pub fn conclusion(self, effect: &Effect) -> String {
        let nodes = match effect {
            Effect::Place((cell, digit)) => {
                return format!("{} is {}", self.cell(*cell), self.digit(*digit));
            }
            Effect::Remove(nodes) => nodes,
        };
        let mut lost: BTreeMap<usize, Digits> = BTreeMap::new();
        nodes
            .iter()
            .for_each(|&(cell, digit)| *lost.entry(cell).or_default() |= Digits::only(digit));
        let mut losers: Vec<(Digits, Vec<usize>)> = Vec::new();
        for (cell, digits) in lost {
            match losers.iter_mut().find(|(known, _)| *known == digits) {
                Some((_, cells)) => cells.push(cell),
                None => losers.push((digits, vec![cell])),
            }
        }
        let clause = |(digits, cells): (Digits, Vec<usize>)| {
            format!("{} cannot be {}", self.cells(cells), self.any_digit(digits))
        };
        listed_with(", and ", losers.into_iter().map(clause))
    }
}
