//! Pieces of sentences.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::{Effect, Layout, Node};
use crate::puzzle::{Alphabet, Candidate, Cell, Digits, listed, listed_with};

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn either<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    listed_with(" or ", items)
}

/// A clause as the start of a sentence. A cell's name keeps its small letter.
pub(crate) fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let is_cell = letters.as_str().starts_with(|it: char| it.is_ascii_digit());
    if is_cell { clause.into() } else { first.chain(letters).collect() }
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

    /// What a digit counts for in a sum.
    pub fn value(self, digit: u8) -> i64 {
        self.layout.shape.number(digit).into()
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

    /// `row 3`, `boxes 1 and 2` or `columns 4 to 7`.
    pub fn houses(self, groups: &[usize]) -> String {
        let names = || groups.iter().map(|&group| self.house(group));
        let numbered = |name: &'a str| {
            let (kind, rest) = name.split_once(' ')?;
            let (number, grid) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
            Some(((kind, grid), number.parse::<usize>().ok()?))
        };
        let parts: Vec<_> = names().map_while(numbered).collect();
        let is_alike = parts.len() == groups.len() && parts.iter().all(|it| it.0 == parts[0].0);
        let (true, [((kind, grid), first), .., (_, last)]) = (is_alike, &parts[..]) else {
            return listed(names());
        };
        let is_run = parts.len() > 2 && parts.windows(2).all(|two| two[0].1 + 1 == two[1].1);
        let numbers = match is_run {
            true => format!("{first} to {last}"),
            false => listed(parts.iter().map(|&(_, number)| number)),
        };
        format!("{kind}{} {numbers}{grid}", if *kind == "box" { "es" } else { "s" })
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
