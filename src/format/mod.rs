//! Readers and writers.

mod lz_string;
mod own_key;
mod read;
mod write;

pub use crate::puzzle::Alphabet;
pub use read::*;
pub use write::*;
