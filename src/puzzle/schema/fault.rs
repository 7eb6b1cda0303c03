//! Why a file is no puzzle, and where.

use std::fmt::Display;

use crate::puzzle::PuzzleError;

/// One step from the top of a file towards a fault.
pub(crate) enum Key {
    Field(String),
    Item(usize),
    /// So many bytes into a string.
    Offset(usize),
}

/// A fault, with the way to it, so that a reader which knows lines can name one.
pub(crate) struct FileFault {
    pub path: Vec<Key>,
    pub message: String,
}

impl FileFault {
    pub(super) fn new(message: impl ToString) -> FileFault {
        FileFault { path: Vec::new(), message: message.to_string() }
    }

    /// The fault lies in this field, which its message names already.
    pub(super) fn at(mut self, field: &str) -> FileFault {
        self.path.insert(0, Key::Field(field.to_owned()));
        self
    }

    pub(super) fn within(self, what: impl Display) -> FileFault {
        FileFault { message: format!("{what}: {}", self.message), ..self }
    }

    pub(super) fn in_field<E: Display>(field: &str) -> impl Fn(E) -> FileFault {
        move |cause| FileFault::new(cause).within(field).at(field)
    }

    /// The fault lies in one item of a list such as `rules`.
    pub(super) fn in_item(mut self, list: &str, index: usize) -> FileFault {
        self.path.insert(0, Key::Item(index));
        self.within(format_args!("{} {}", list.trim_end_matches('s'), index + 1)).at(list)
    }
}

impl From<PuzzleError> for FileFault {
    fn from(error: PuzzleError) -> FileFault {
        FileFault::new(error)
    }
}
