//! Readers and writers.

mod alphabet;
mod error;
mod reader;
mod record;

pub use alphabet::Alphabet;
pub use error::ReadError;
pub use reader::{ReadOptions, Reader};
pub use record::Record;
