//! What is found inside a line's wrapping.

use crate::format::read::text::Line;

pub enum Piece {
    /// Text that may be a puzzle or part of one.
    Text(Line),
    /// The end of a list of lists, across which no grid runs.
    Break,
    /// The title of all the puzzles that follow.
    Title(String),
    /// The author of all the puzzles that follow.
    Author(String),
    /// A comment, without the mark that starts it.
    Comment(Line),
    /// A line of source code whose lists were taken out.
    Code(Line),
    /// The inside of a tag that has no meaning here.
    Tag(Line),
}
