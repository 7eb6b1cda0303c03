//! Rating, by level.

fn main() {}
