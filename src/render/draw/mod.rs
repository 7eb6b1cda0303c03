//! From a puzzle's rules to figures and a caption.
//!
//! The page alone must be enough to solve from. So each rule is drawn and explained in one place,
//! and where its customary figure would mislead, as for a cage in two pieces, words name its cells.

mod cages;
mod cells;
mod custom;
mod edges;
mod grid;
mod lines;
mod outline;
mod outside;
mod writing;

use std::collections::HashSet;

pub(super) use writing::{digits, pencil_marks};

use super::drawing::{Drawing, point};
use crate::format::Alphabet;
use crate::puzzle::{Cell, Rule, Rules, Shape, listed};

/// Room for the outer half of the grid's border.
const MARGIN: f32 = 0.04;

struct Canvas<'a> {
    drawing: Drawing,
    rules: &'a Rules,
    shape: Shape,
    alphabet: &'a Alphabet,
    explained: HashSet<String>,
    /// Sentences about single rules, which follow those about kinds of rule.
    particulars: Vec<String>,
}

/// The grid with every rule.
pub(super) fn board(rules: &Rules, alphabet: &Alphabet) -> Drawing {
    let mut canvas = Canvas::new(rules, alphabet);
    // A family's rules are drawn together, because they must keep out of each other's way.
    let [mut cages, mut lines, mut edges, mut cells, mut outside, mut custom] =
        [const { Vec::new() }; 6];
    for rule in rules.list() {
        use Rule::*;
        match rule {
            Jigsaw { .. } | ExtraRegion { .. } | Diagonal | Antidiagonal | Windoku => {}
            DisjointGroups => canvas.explain("Cells at the same place in their boxes differ."),
            AntiKnight => canvas.explain("Cells a chess knight’s move apart differ."),
            AntiKing => canvas.explain("Cells that touch at a corner differ."),
            NonConsecutive => canvas.explain("Digits that share a side are never consecutive."),
            Cage { .. } | Sum { .. } => cages.push(rule),
            Arrow { .. } | DoubleArrow { .. } | Between { .. } => lines.push(rule),
            Thermo { .. } | SlowThermo { .. } | RegionSum { .. } | Zipper { .. } => {
                lines.push(rule)
            }
            Whisper { .. } | Renban { .. } | Nabner { .. } => lines.push(rule),
            Palindrome { .. } | Entropic { .. } | Modular { .. } => lines.push(rule),
            WhiteDot { .. } | BlackDot { .. } | X { .. } | V { .. } => edges.push(rule),
            GreaterThan { .. } | AllWhiteDots | AllBlackDots | AllXv => edges.push(rule),
            Odd { .. } | Even { .. } | Minimum { .. } | Maximum { .. } => cells.push(rule),
            RowIndexer { .. } | ColumnIndexer { .. } | BoxIndexer { .. } => cells.push(rule),
            Clone { .. } | Quadruple { .. } => cells.push(rule),
            LittleKiller { .. } | Sandwich { .. } => outside.push(rule),
            XSum { .. } | Skyscraper { .. } => outside.push(rule),
            Relation { .. } | Linear { .. } | Automaton { .. } | Defined(_) => custom.push(rule),
        }
    }
    canvas.cages(&cages);
    canvas.lines(&lines);
    canvas.edges(&edges);
    canvas.cells(&cells);
    canvas.outside(&outside);
    canvas.custom(&custom);
    canvas.drawing.caption.append(&mut canvas.particulars);
    canvas.drawing
}

/// The grid with its houses and no other rule, for solutions that are printed small.
#[cfg(feature = "pdf")]
pub(super) fn bare_board(rules: &Rules, alphabet: &Alphabet) -> Drawing {
    Canvas::new(rules, alphabet).drawing
}

impl<'a> Canvas<'a> {
    /// Starts with the grid and its houses.
    fn new(rules: &'a Rules, alphabet: &'a Alphabet) -> Canvas<'a> {
        let shape = rules.shape();
        let far = shape.side() as f32 + MARGIN;
        let drawing = Drawing::new(point(-MARGIN, -MARGIN), point(far, far));
        let (explained, particulars) = Default::default();
        let mut canvas = Canvas { drawing, rules, shape, alphabet, explained, particulars };
        canvas.grid();
        canvas
    }

    /// Adds a sentence to the caption, once.
    fn explain(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        if self.explained.insert(sentence.clone()) {
            self.drawing.caption.push(sentence);
        }
    }

    /// Adds a sentence that names cells.
    fn spell_out(&mut self, sentence: String) {
        if self.particulars.is_empty() {
            self.particulars.push("Below, r2c3 is the cell in row 2, column 3.".into());
        }
        self.particulars.push(sentence);
    }
}

fn names(cells: &[Cell]) -> String {
    listed(cells.iter())
}

/// `a` to `z`, then `aa`, `ab` and so on.
fn letters(number: usize) -> String {
    let last = char::from(b'a' + (number % 26) as u8);
    if number < 26 { last.into() } else { format!("{}{last}", letters(number / 26 - 1)) }
}
