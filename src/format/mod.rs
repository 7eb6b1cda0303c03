//! Readers and writers.

mod alphabet;
mod lz_string;
mod read;
mod write;

pub use alphabet::Alphabet;
pub use read::*;
pub use write::*;
