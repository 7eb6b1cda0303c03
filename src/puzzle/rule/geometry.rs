//! Which cells a rule is about.

use std::iter::successors;

use super::{Direction, Rule, Side};
use crate::puzzle::{Cell, Shape};

impl Rule {
    /// The cells that the rule lists, in order. A rule over the whole grid or a row lists none.
    pub(crate) fn named_cells(&self) -> Vec<Cell> {
        use Rule::*;
        match self {
            Diagonal
            | Antidiagonal
            | Windoku
            | DisjointGroups
            | AntiKnight
            | AntiKing
            | NonConsecutive
            | AllWhiteDots
            | AllBlackDots
            | AllXv
            | Sandwich { .. }
            | XSum { .. }
            | Skyscraper { .. } => Vec::new(),
            Jigsaw { regions } => regions.concat(),
            ExtraRegion { cells }
            | Cage { cells, .. }
            | Sum { cells, .. }
            | Odd { cells }
            | Even { cells }
            | Minimum { cells }
            | Maximum { cells }
            | RowIndexer { cells }
            | ColumnIndexer { cells }
            | BoxIndexer { cells }
            | Linear { cells, .. }
            | Automaton { cells, .. } => cells.clone(),
            DoubleArrow { line }
            | RegionSum { line }
            | Zipper { line }
            | Thermo { line }
            | SlowThermo { line }
            | Whisper { line, .. }
            | Renban { line }
            | Nabner { line }
            | Palindrome { line }
            | Between { line }
            | Entropic { line }
            | Modular { line, .. } => line.clone(),
            WhiteDot { cells, .. }
            | BlackDot { cells, .. }
            | X { cells }
            | V { cells }
            | GreaterThan { cells }
            | Relation { cells, .. } => cells.to_vec(),
            Arrow { bulb: first, line: second } | Clone { cells: first, copy: second } => {
                [&first[..], second].concat()
            }
            LittleKiller { start, .. } => vec![*start],
            Quadruple { corner, .. } => {
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| corner.moved(step)).to_vec()
            }
        }
    }
}

/// A little killer's cells, from its clue onwards.
pub(crate) fn diagonal_cells(shape: Shape, start: Cell, direction: Direction) -> Vec<Cell> {
    ray(shape, start, direction.step())
}

/// The cells of a row or column as an outside clue sees them, the nearest first.
pub(crate) fn sight_line(shape: Shape, side: Side, at: u8) -> Vec<Cell> {
    match side {
        Side::Left => ray(shape, Cell::new(at, 1), (0, 1)),
        Side::Right => ray(shape, Cell::new(at, shape.size()), (0, -1)),
        Side::Top => ray(shape, Cell::new(1, at), (1, 0)),
        Side::Bottom => ray(shape, Cell::new(shape.size(), at), (-1, 0)),
    }
}

fn ray(shape: Shape, start: Cell, step: (i8, i8)) -> Vec<Cell> {
    successors(Some(start), |cell| Some(cell.moved(step)))
        .take_while(|&cell| shape.index(cell).is_some())
        .collect()
}
