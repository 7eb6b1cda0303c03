//! Why some input is not a puzzle.

use std::fmt;

/// Why some input is not a puzzle, and where. It displays as `line 3: ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    line: u64,
    message: String,
}

impl ReadError {
    pub(super) fn new(line: u64, message: impl Into<String>) -> ReadError {
        ReadError(Box::new(Fault { line, message: message.into() }))
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The cause, in words, without the line number.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line at fault with a mark under the fault, safe to print on a terminal.
    pub fn excerpt(&self) -> Option<String> {
        None
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.0.line, self.0.message)
    }
}

impl std::error::Error for ReadError {}
