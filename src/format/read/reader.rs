//! Puzzles from a stream: one on a line, or a row on a line.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use super::{ReadError, Record};
use crate::format::Alphabet;
use crate::puzzle::{Grid, Puzzle, Shape};

const LINE_LIMIT: usize = 1 << 20;

/// What to assume where the input does not say.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    shape: Option<Shape>,
    alphabet: Option<Alphabet>,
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
}

/// Reads puzzles one after another. A fault yields an error, and reading goes on after it.
pub struct Reader<R> {
    source: BufReader<R>,
    options: ReadOptions,
    line: u64,
    text: Vec<u8>,
    yielded: bool,
    failed: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that detects everything from the content.
    pub fn new(source: R) -> Reader<R> {
        Reader::with_options(source, ReadOptions::default())
    }

    /// A reader that is told what the content may not show.
    pub fn with_options(source: R, options: ReadOptions) -> Reader<R> {
        let source = BufReader::with_capacity(1 << 17, source);
        Reader { source, options, line: 0, text: Vec::new(), yielded: false, failed: false }
    }

    /// Whether asking for the next puzzle may have to wait for the source.
    pub(crate) fn may_wait(&self) -> bool {
        self.source.buffer().is_empty()
    }

    #[inline]
    fn classic_line(&mut self) -> Option<Record> {
        let (cells, rest) = self.source.buffer().split_first_chunk::<81>()?;
        let givens = cells.map(|symbol| if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') });
        let plain = self.options.shape.is_none() && self.options.alphabet.is_none();
        if !plain || rest.first() != Some(&b'\n') || givens.iter().fold(0, |a, &b| b.max(a)) > 9 {
            return None;
        }
        self.source.consume(82);
        self.line += 1;
        Some(Record::classic(self.line, givens))
    }

    fn next_cells(&mut self) -> Option<Result<Vec<u8>, ReadError>> {
        loop {
            self.text.clear();
            self.line += 1;
            let read =
                (&mut self.source).take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut self.text);
            self.failed = read.is_err() || self.text.len() > LINE_LIMIT;
            match read {
                Ok(0) => return None,
                Ok(_) if self.failed => {
                    return Some(Err(self.fault("the line is over 1 MiB".into())));
                }
                Err(error) => return Some(Err(self.fault(error.to_string()))),
                Ok(_) if self.text.trim_ascii().is_empty() => continue,
                Ok(_) => {}
            }
            let alphabet = self.options.alphabet.unwrap_or_default();
            let cell = |symbol: char| {
                let digit = alphabet.digit(symbol).or(matches!(symbol, '.' | '0').then_some(0));
                digit.ok_or_else(|| self.fault(format!("{symbol:?} is not a digit or a blank")))
            };
            let text = String::from_utf8_lossy(&self.text);
            return Some(text.chars().filter(|symbol| !symbol.is_whitespace()).map(cell).collect());
        }
    }

    fn rest_of_puzzle(&mut self, mut cells: Vec<u8>) -> Result<Record, ReadError> {
        let (start, width) = (self.line, cells.len());
        let whole_4x4 = width == 16 && cells.iter().all(|&digit| digit <= 4);
        if (4..=Shape::MAX_SIZE).contains(&width) && !whole_4x4 {
            for rows in 1..width {
                let too_few =
                    || Err(ReadError::new(start, format!("{rows} rows found, {width} expected")));
                let row = self.next_cells().unwrap_or_else(too_few)?;
                if row.len() != width {
                    return Err(self.fault(format!("{} cells found, {width} expected", row.len())));
                }
                cells.extend(row);
            }
        }
        let size = (cells.len() as f64).sqrt().round() as usize;
        let shape = self.options.shape.map_or_else(|| Shape::of_size(size), Ok);
        let grid = shape.and_then(|shape| Grid::new(shape, cells));
        let grid = grid.map_err(|error| ReadError::new(start, error.to_string()))?;
        Ok(Record::new(
            start,
            Puzzle::new(grid),
            self.options.alphabet.unwrap_or_default(),
            Vec::new(),
        ))
    }

    fn fault(&self, message: String) -> ReadError {
        ReadError::new(self.line, message)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        if let Some(record) = self.classic_line() {
            return Some(Ok(record));
        }
        let first = !std::mem::replace(&mut self.yielded, true);
        match self.next_cells() {
            Some(cells) => Some(cells.and_then(|cells| self.rest_of_puzzle(cells))),
            None => first.then(|| Err(ReadError::new(1, "no puzzle in the input"))),
        }
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads the one puzzle in a text.
    fn from_str(text: &str) -> Result<Puzzle, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let first =
            reader.next().unwrap_or_else(|| Err(ReadError::new(1, "no puzzle in the input")))?;
        match reader.next() {
            None => Ok(first.puzzle().into_owned()),
            Some(second) => {
                Err(ReadError::new(second?.line(), "a second puzzle starts here; one was expected"))
            }
        }
    }
}
