//! The techniques, a family a file. Each finds steps by their pattern, never from the solution.

pub(super) mod aic;
pub(super) mod aligned;
pub(super) mod als;
pub(super) mod any_grid;
pub(super) mod avoidable;
pub(super) mod bent_sets;
pub(super) mod bug;
pub(super) mod chains;
pub(super) mod clue_pairs;
pub(super) mod coloring;
mod deadly;
pub(super) mod fish;
pub(super) mod innies;
pub(super) mod intersections;
pub(super) mod leftovers;
pub(super) mod loops;
pub(super) mod medusa;
pub(super) mod rectangles;
pub(super) mod rules;
pub(super) mod short_chains;
pub(super) mod single_digit;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod what_if;
pub(super) mod wings;
