//! Puzzles as pictures.
//!
//! `draw` turns a puzzle into a `Drawing`, a list of figures in cell units. `svg` and `pdf` write
//! such lists and know no rule.

#[cfg(feature = "cli")]
pub(crate) mod candidates;
mod draw;
pub(crate) mod drawing;
mod exhibit;
pub(crate) mod frame;
#[cfg(feature = "pdf")]
mod kind;
#[cfg(feature = "pdf")]
mod pdf;
pub(crate) mod role;
mod svg;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
mod wrap;

pub(crate) use exhibit::Exhibit;
#[cfg(feature = "pdf")]
pub use pdf::{Book, Paper, PrintError};
