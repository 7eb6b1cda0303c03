//! Puzzles as pictures.

pub(crate) mod candidates;
pub(crate) mod terminal;
