//! The classic patterns over any cells that see each other: through a knight's move, a cage or a
//! jigsaw's region, and on any size. The classic grid has faster searches of its own, on bit sets.

mod chains;
mod fish;
mod sight;

pub(crate) use chains::{long_chains, short_chains};
pub(crate) use fish::fish;
pub(crate) use sight::{naked, pointing, xyz_wing};
