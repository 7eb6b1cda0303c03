//! From text to puzzles.

mod error;
mod reader;
mod record;

pub use error::ReadError;
pub use reader::{ReadOptions, Reader};
pub use record::Record;
