//! From puzzles to text.
