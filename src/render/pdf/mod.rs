//! Books of puzzles as PDF.

mod font;
mod layout;
mod writer;

use super::Exhibit;
use crate::puzzle::{Grid, Puzzle};

/// The size of a book's pages.
///
/// It goes into a [`Book`], which has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// Why something cannot go into a book.
///
/// ```
/// assert!(nonant::Book::new("Sunday")?.with_per_page(5).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PrintError(String);

/// Numbered puzzles on numbered pages, with their solutions at the back. It needs the `pdf` feature.
///
/// ```
/// use nonant::{Book, Paper, Puzzle};
///
/// let puzzle: Puzzle = "000006089007203000500000040300510060000000000040039002010000004000807500290300000".parse()?;
/// let mut book = Book::new("Sunday Sudoku")?.with_paper(Paper::Letter).with_per_page(2)?;
/// book.add(&puzzle, "Warm-up", Some(&nonant::solve(&puzzle)?))?;
/// assert!(book.to_pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    title: String,
    paper: Paper,
    per_page: Option<usize>,
    exhibits: Vec<Exhibit>,
}

impl Book {
    /// An empty book on A4. The title, which may be empty, heads every page. It is refused if the
    /// font lacks one of its characters, or if it would take more than three lines.
    pub fn new(title: &str) -> Result<Book, PrintError> {
        let title = font::printable(title, "the title")?;
        layout::check_title(&title)?;
        Ok(Book { title, paper: Paper::A4, per_page: None, exhibits: Vec::new() })
    }

    /// Sets the size of the pages.
    pub fn with_paper(self, paper: Paper) -> Book {
        Book { paper, ..self }
    }

    /// Puts 1, 2, 4 or 6 puzzles on a page. By default, the number suits the puzzles.
    pub fn with_per_page(self, puzzles: usize) -> Result<Book, PrintError> {
        match puzzles {
            1 | 2 | 4 | 6 => Ok(Book { per_page: Some(puzzles), ..self }),
            _ => Err(PrintError(format!("a page takes 1, 2, 4 or 6 puzzles, not {puzzles}"))),
        }
    }

    /// Adds a puzzle, with a `label` such as its level, and a `solution` for the back of the book.
    /// It is refused if the solution is wrong, or the font lacks a character of its texts.
    pub fn add(
        &mut self,
        puzzle: &Puzzle,
        label: &str,
        solution: Option<&Grid>,
    ) -> Result<(), PrintError> {
        let (label, solution) = (label.to_owned(), solution.cloned());
        self.push(Exhibit { label, solution, ..Exhibit::new(puzzle.clone()) })
    }

    pub(crate) fn push(&mut self, exhibit: Exhibit) -> Result<(), PrintError> {
        Book::check(&exhibit)?;
        self.exhibits.push(exhibit);
        Ok(())
    }

    /// Whether a book would take this.
    pub(crate) fn check(exhibit: &Exhibit) -> Result<(), PrintError> {
        font::printable(&exhibit.credit(), "the puzzle's title or author")?;
        font::printable(&exhibit.label, "the label")?;
        let verify = |solution| exhibit.start().verify(solution);
        let verified = exhibit.solution.as_ref().map_or(Ok(()), verify);
        verified.map_err(|fault| PrintError(format!("the solution is wrong: {fault}")))
    }

    /// The whole file. It fails if there is no puzzle, or if one's texts leave its grid no room.
    pub fn to_pdf(&self) -> Result<Vec<u8>, PrintError> {
        if self.exhibits.is_empty() {
            return Err(PrintError("there is no puzzle to print".into()));
        }
        let mut writer = writer::Writer::new(layout::size(self.paper));
        layout::pages(self, |page| writer.page(page))?;
        Ok(writer.finish(&self.title))
    }
}
