//! What the reader is told.

use super::columns::Kept;
use crate::format::Alphabet;
use crate::puzzle::Shape;

/// Which reading to take where text has two.
///
/// It goes into [`ReadOptions`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputForm {
    /// Each line of cells is a whole puzzle.
    Line,
    /// Each line of up to 32 cells is a row, and no cell holds pencil marks.
    Grid,
    /// Several digits in a cell are pencil marks.
    Marks,
    /// The input is a puzzle file in TOML.
    Toml,
    /// The input is one puzzle in the text of Interactive Sudoku Solver.
    Iss,
    /// Each line is an f-puzzles link or its compressed data.
    Fpuzzles,
    /// Each line is a killer, in the short form or the long.
    Killer,
    /// Each line is a jigsaw's layout, after its givens if it has any.
    Jigsaw,
}

/// What to assume where the input does not say.
///
/// ```
/// use nonant::{ReadOptions, Reader};
///
/// let options = ReadOptions::default().with_alphabet("WXYZ".parse()?);
/// let record = Reader::with_options(&b"WXYZYZWXXWZYZY.."[..], options).next().unwrap()?;
/// assert_eq!(record.puzzle().givens().to_string(), "12343412214343..");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) shape: Option<Shape>,
    pub(super) alphabet: Option<Alphabet>,
    pub(super) form: Option<InputForm>,
    pub(super) line_by_line: bool,
    pub(crate) kept: Kept,
}

impl ReadOptions {
    /// Reads every puzzle as of this shape.
    pub fn with_shape(self, shape: Shape) -> ReadOptions {
        ReadOptions { shape: Some(shape), ..self }
    }

    /// Reads every puzzle as written in this alphabet.
    pub fn with_alphabet(self, alphabet: Alphabet) -> ReadOptions {
        ReadOptions { alphabet: Some(alphabet), ..self }
    }

    /// Takes this reading where the text has two.
    pub fn with_form(self, form: InputForm) -> ReadOptions {
        ReadOptions { form: Some(form), ..self }
    }

    /// Yields a puzzle of one line as soon as that line ends, for a sender that waits for each
    /// answer. Otherwise a puzzle is held until the next one or the end, since the lines below it
    /// may be its rules. Such lines then give an error after the puzzle, and not in its place.
    pub fn line_by_line(self) -> ReadOptions {
        ReadOptions { line_by_line: true, ..self }
    }

    pub(super) fn expects_variant(&self) -> bool {
        !matches!(self.form, None | Some(InputForm::Line | InputForm::Grid | InputForm::Marks))
    }

    /// Whether 81 digits and dots mean what they usually do.
    #[inline]
    pub(super) fn allow_classic(&self) -> bool {
        self.shape.is_none_or(|shape| shape == Shape::CLASSIC) && self.alphabet.is_none()
    }
}
