//! From puzzles to text. Each form has a file of its own, which says what it holds and writes it.

mod candidates;
mod capacity;
mod csv;
mod form;
mod fpuzzles;
mod grid;
mod json;
mod line;
mod marks;
mod opensudoku;
mod sdk;
mod sheet;
mod ss;
mod sudokuwiki;
mod toml;
mod writer;

#[cfg(feature = "cli")]
pub(crate) use csv::inert as inert_in_csv;
pub use form::Form;
#[cfg(feature = "cli")]
pub(crate) use form::Layout;
#[cfg(feature = "cli")]
pub(crate) use json::json_line;
pub use writer::{WriteError, Writer};
