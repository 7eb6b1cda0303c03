//! The ISS items that become tables: relations between two cells, and automata over many.

use super::super::draft::{Draft, Parsed};
use super::super::unknown_rule;
use super::args::Args;
use crate::puzzle::Cell;

/// Every two of the cells, the earlier first.
pub(super) fn pairs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..cells.len()).flat_map(move |at| cells[at + 1..].iter().map(move |&b| [cells[at], b]))
}

pub(super) fn add(_: &mut Draft, _: &str, _: &mut Args<'_>) -> Parsed {
    Err(unknown_rule())
}
