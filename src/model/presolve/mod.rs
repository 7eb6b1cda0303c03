//! What follows from a model before any search, for every backend to use.

pub(super) mod implied_sums;
mod singles;
