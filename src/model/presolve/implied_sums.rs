//! Sums that follow from the houses and the sums given.
