//! Backends on variant puzzles.

fn main() {}
