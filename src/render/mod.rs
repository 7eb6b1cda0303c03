//! Puzzles as pictures.

pub(crate) mod terminal;
