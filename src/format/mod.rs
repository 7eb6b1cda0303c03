//! Readers and writers.

mod alphabet;
mod frame;
mod lz_string;
mod read;
mod write;

pub use alphabet::Alphabet;
#[cfg(feature = "cli")]
pub(crate) use frame::Border;
pub use read::*;
pub use write::*;
