//! The `nonant` command.

fn main() {}
