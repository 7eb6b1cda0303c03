//! From text to puzzles.
//!
//! `source` decodes bytes into lines, `text` normalises them, and `parser` sends each to its form.
//! `outbox` holds each puzzle for as long as the lines round it may bear on it.
//! Structure comes first (`split`, `grid`, `one_line`); only `cells` turns symbols into digits.
//! Forms that carry more rules than rows, columns and boxes all pass through `variant`.

mod block;
mod brackets;
mod cells;
mod classify;
mod dressing;
mod error;
mod forms;
mod grid;
mod json;
mod json_rows;
mod labels;
mod link;
mod markup;
mod one_line;
mod options;
mod outbox;
mod padding;
mod parser;
mod reader;
mod record;
mod source;
mod split;
mod table;
mod text;
mod variant;

pub use error::ReadError;
pub use options::{InputForm, ReadOptions};
pub use reader::Reader;
pub use record::Record;

use record::Item;

/// The most bytes in a line.
const LINE_LIMIT: usize = 1 << 20;
/// The most bytes in a document that must be held whole.
const DOCUMENT_LIMIT: usize = 16 << 20;
/// The most brackets open at once.
const NESTING_LIMIT: usize = 64;
