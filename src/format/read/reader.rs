//! Puzzles from a stream.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::json::{self, Opening};
use super::json_rows::JsonRows;
use super::parser::Parser;
use super::source::Source;
use super::text::{self, Line};
use super::{Item, ReadError, ReadOptions, Record, one_line, variant};
use crate::puzzle::Puzzle;

/// Reads puzzles one after another, in whatever form they were pasted or saved. A fault yields an
/// error, and reading goes on after it, unless the input is not text or is over a limit.
///
/// ```
/// let text = "id,puzzle\n1,1.....2..3.....4\n2,1.....2..3....4\n";
/// let mut reader = nonant::Reader::new(text.as_bytes());
/// assert_eq!(reader.next().unwrap()?.puzzle().givens().filled(), 4);
/// assert_eq!(reader.next().unwrap().unwrap_err().line(), 3);
/// # Ok::<(), nonant::ReadError>(())
/// ```
pub struct Reader<R> {
    source: Source<R>,
    parser: Parser,
    json_rows: JsonRows,
    stage: Stage,
    /// Whether the next line may be read straight from the buffer.
    clear: bool,
    yielded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unopened,
    Lines,
    /// Between the elements of a JSON array.
    Collection,
    Ended,
}

impl<R: Read> Reader<R> {
    /// A reader that detects everything from the content.
    pub fn new(source: R) -> Reader<R> {
        Reader::with_options(source, ReadOptions::default())
    }

    /// A reader that is told what the content may not show.
    pub fn with_options(source: R, options: ReadOptions) -> Reader<R> {
        Reader::over(Source::new(source, 1 << 17), options)
    }

    fn over(source: Source<R>, options: ReadOptions) -> Reader<R> {
        Reader {
            source,
            parser: Parser::new(options),
            json_rows: JsonRows::default(),
            stage: Stage::Unopened,
            clear: false,
            yielded: false,
        }
    }

    /// Whether asking for the next puzzle may have to wait for the source.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    #[inline]
    pub(crate) fn may_wait(&mut self) -> bool {
        const SURELY_A_PUZZLE: usize = 4096;
        self.source.buffer().len() < SURELY_A_PUZZLE && !self.read_ahead()
    }

    /// Works through the lines at hand until a puzzle is ready; `false` if none is.
    fn read_ahead(&mut self) -> bool {
        while self.parser.out.ready.is_empty()
            && self.stage == Stage::Lines
            && self.source.has_line()
        {
            match self.buffered_classic() {
                Some(record) => self.parser.out.ready.push_back(Ok(record)),
                None => self.step(),
            }
        }
        !self.parser.out.ready.is_empty()
    }

    /// The fast path: a classic puzzle alone on its line, before a rating, or in a data set's row.
    #[inline]
    fn buffered_classic(&mut self) -> Option<Record> {
        if !self.clear {
            return None;
        }
        let (line, bytes) = (self.source.line, self.source.buffer());
        let (record, length) = match (&self.parser.table, bytes.split_first_chunk::<81>()?) {
            (Some(table), _) => table.classic_row(line, bytes)?,
            (None, (cells, [b'\n', ..])) => (Record::from_classic_text(line, cells)?, 82),
            (None, (cells, [b'\r', b'\n', ..])) => (Record::from_classic_text(line, cells)?, 83),
            (None, (cells, rest)) => {
                let length = 81 + one_line::rating_length(rest)?;
                (Record::from_classic_text(line, cells)?, length)
            }
        };
        self.source.pass_line(length);
        Some(record)
    }

    fn next_slowly(&mut self) -> Option<Item> {
        while self.parser.out.ready.is_empty() && self.stage != Stage::Ended {
            self.step();
        }
        let first = !std::mem::replace(&mut self.yielded, true);
        if first {
            self.look_past_first();
        }
        self.parser.out.ready.pop_front().or_else(|| first.then(|| Err(no_puzzle(1))))
    }

    /// Rules below the first puzzle may be its own, so the text at hand is read before it is answered.
    fn look_past_first(&mut self) {
        while self.stage == Stage::Lines
            && self.parser.out.is_after_lone_classic()
            && (!self.source.buffer().is_empty() || self.parser.is_midway())
        {
            self.step();
        }
    }

    /// Reads one line, or one JSON value.
    fn step(&mut self) {
        if let Err(error) = self.try_step() {
            self.parser.whole(Vec::new());
            self.parser.out.ready.push_back(Err(error.ending_the_reading()));
            self.stage = Stage::Ended;
        }
        self.clear = self.stage == Stage::Lines && self.parser.is_clear();
    }

    fn try_step(&mut self) -> Result<(), ReadError> {
        if self.stage == Stage::Unopened {
            self.stage = Stage::Lines;
            return self.source.open();
        }
        if self.stage == Stage::Collection {
            return self.element();
        }
        self.source.finish_line_end()?;
        if !self.parser.is_within()
            && let Some(opening) = json::opening(&mut self.source)?
        {
            json::skip(&mut self.source, b"")?;
            if opening == Opening::Object {
                return self.value();
            }
            self.source.advance();
            self.stage = Stage::Collection;
            return Ok(());
        }
        match self.source.next_line()? {
            Some((number, text)) => self.parser.feed(text::unwrapped(number, text))?,
            None => {
                self.parser.finish();
                self.stage = Stage::Ended;
            }
        }
        if self.source.is_idle() && !self.parser.quoted {
            self.parser.idle();
        }
        Ok(())
    }

    fn element(&mut self) -> Result<(), ReadError> {
        if !json::skip(&mut self.source, b",")? {
            return Err(ReadError::new(self.source.line, "the input ends inside a JSON array"));
        }
        if self.source.peek(0)? == Some(b']') {
            self.source.advance();
            self.stage = Stage::Lines;
            return Ok(());
        }
        self.value()
    }

    fn value(&mut self) -> Result<(), ReadError> {
        if self.json_row() {
            return Ok(());
        }
        let text = json::take_value(&mut self.source)?;
        let items = json::read(&text, &self.parser.options);
        if matches!(&items[..], [Ok(record)] if record.is_classic()) {
            self.json_rows.learn(&text.text);
        }
        self.parser.whole(items);
        self.parser.json_end = text.text.contains("\"version\"").then_some(self.source.line);
        if self.stage == Stage::Lines && self.source.buffer().first() == Some(&b',') {
            self.source.advance();
        }
        Ok(())
    }

    /// Reads an object like the one before it, if it is a plain row of a data set.
    fn json_row(&mut self) -> bool {
        let (options, bytes) = (&self.parser.options, self.source.buffer());
        let may_be_classic = options.allow_classic() && !options.expects_variant();
        let row = may_be_classic.then(|| self.json_rows.classic_row(self.source.line, bytes));
        let Some((record, length)) = row.flatten() else { return false };
        match bytes[length..] {
            [b'\n', ..] => self.source.pass_line(length + 1),
            [b'\r', b'\n', ..] => self.source.pass_line(length + 2),
            [b',', ..] => self.source.pass(length + 1),
            _ => self.source.pass(length),
        }
        self.parser.whole(vec![Ok(record)]);
        self.parser.json_end = None;
        true
    }

    pub(crate) fn only(mut self) -> Item {
        let first = self.next().unwrap_or_else(|| Err(no_puzzle(1)))?;
        match self.next() {
            None => Ok(first),
            Some(second) => {
                Err(ReadError::new(second?.line(), "a second puzzle starts here; one was expected"))
            }
        }
    }
}

fn no_puzzle(line: u64) -> ReadError {
    ReadError::new(line, "no puzzle in the input")
}

/// The one puzzle in a table's field or a JSON string, reported as on the line that quotes it.
pub(super) fn read_quoted(quoted: &Line, options: &ReadOptions) -> Item {
    let text = quoted.text.as_str();
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        let is_classic =
            text.len() == 81 && !variant::is_layout(text.as_bytes()) && !options.expects_variant();
        let variant = if is_classic { None } else { variant::one_line(quoted, options) };
        return variant.unwrap_or_else(|| one_line::of_run(quoted, text, options));
    }
    let mut reader = Reader::over(Source::new(text.as_bytes(), text.len() + 1), options.clone());
    reader.parser.quoted = true;
    match reader.only() {
        Ok(record) => Ok(record.on_line(quoted.number)),
        Err(error) if error == no_puzzle(1) => Err(quoted.fault(text, |column| {
            format!("no puzzle found at column {column}, where one was expected")
        })),
        Err(error) => Err(error.on_line(quoted.number)),
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.parser.out.ready.is_empty()
            && let Some(record) = self.buffered_classic()
        {
            return Some(Ok(record));
        }
        self.next_slowly()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads the one puzzle in a text.
    fn from_str(text: &str) -> Result<Puzzle, ReadError> {
        let source = Source::new(text.as_bytes(), text.len().min(1 << 17) + 1);
        Ok(Reader::over(source, ReadOptions::default()).only()?.puzzle().into_owned())
    }
}
