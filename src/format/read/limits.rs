//! The limits that more than one stage keeps, and the errors for passing them.

use super::error::ReadError;

/// The most bytes in a line that is no part of a document.
pub const LINE_LIMIT: usize = 1 << 20;
/// The most bytes in a document that must be held whole.
const DOCUMENT_LIMIT: usize = 16 << 20;
/// The same for a document in a container, where a few bytes can stand for many.
const PACKED_DOCUMENT_LIMIT: usize = 2 << 20;
/// The most brackets open at once.
pub const NESTING_LIMIT: usize = 64;

pub fn line_too_long(line: u64) -> ReadError {
    ReadError::new(line, "the line is over 1 MiB, which is the limit")
}

/// For a list or a table's row that is spread over lines.
pub fn row_too_long(line: u64) -> ReadError {
    ReadError::new(line, "the row that starts here is over 1 MiB, which is the limit")
}

pub fn too_deep(line: u64) -> ReadError {
    ReadError::new(line, "brackets are nested over 64 deep, which is the limit")
}

/// Refuses a document that starts on `line` and has grown too long.
#[inline]
pub fn check_document(line: u64, length: usize, is_packed: bool) -> Result<(), ReadError> {
    let message = if length > DOCUMENT_LIMIT {
        "the document is over 16 MiB, which is the limit"
    } else if is_packed && length > PACKED_DOCUMENT_LIMIT {
        "the document is over 2 MiB, which is the limit in a compressed file; unpack it first"
    } else {
        return Ok(());
    };
    Err(ReadError::new(line, message))
}
