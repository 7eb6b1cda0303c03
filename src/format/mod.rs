//! Readers and writers.

mod frame;
mod lz_string;
mod read;
mod write;

pub use crate::puzzle::Alphabet;
#[cfg(feature = "cli")]
pub(crate) use frame::Border;
pub use read::*;
pub use write::*;
