//! Every backend on easy and hard puzzles.

fn main() {}
