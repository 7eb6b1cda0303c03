//! A broken rule, in words and as cells.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::Cell;

/// A rule that some digits break. It displays as a sentence that names the cells.
///
/// ```
/// let puzzle: nonant::Puzzle = "1..1............".parse()?;
/// assert_eq!(puzzle.clashes()[0].to_string(), "digit 1 repeats in row 1, at r1c1 and r1c4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Violation {
    message: String,
    cells: Vec<Cell>,
}

impl Violation {
    pub(crate) fn new(message: String, cells: Vec<Cell>) -> Violation {
        Violation { message, cells }
    }

    pub(crate) fn repeat(group: &dyn Display, digit: &str, cells: Vec<Cell>) -> Violation {
        Violation::new(format!("digit {digit} repeats in {group}, at {}", listed(&cells)), cells)
    }

    /// The cells at fault.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    listed_with(" and ", items)
}

/// As [`listed`], with `joint` before the last item.
pub(crate) fn listed_with<T: Display>(joint: &str, items: impl IntoIterator<Item = T>) -> String {
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{}{joint}{last}", words.join(", ")) }
}

/// As [`listed`], or `a, b and 7 more` if there are more than `most`.
pub(crate) fn listed_up_to<T: Display>(items: &[T], most: usize) -> String {
    let rest = (items.len() > most).then(|| format!("{} more", items.len() - most));
    listed(items.iter().take(most).map(T::to_string).chain(rest))
}
