//! The moves that Simple Sudoku saves below its grid. `I037` enters 7 in cell 3, counted from 0.

use crate::format::read::detect::{Context, Finding};
use crate::format::read::text::Line;

pub fn claim(line: &Line, context: &Context<'_>) -> Option<Vec<Finding>> {
    let (kind, figures) = line.text.trim().split_at_checked(1)?;
    let number: usize = figures.parse().ok()?;
    match (kind, figures.len(), number / 10, number % 10) {
        _ if !context.has_begun && !context.would_interrupt => None,
        ("I", 3, index @ 0..81, digit) => Some(vec![Finding::Entry { index, digit: digit as u8 }]),
        // A struck candidate is the player's note, and no part of the puzzle.
        ("E", 5, ..) => Some(Vec::new()),
        _ => None,
    }
}
