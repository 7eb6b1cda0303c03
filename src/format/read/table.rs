//! Data sets: a header that names the puzzle's column, then a puzzle to a row.

use super::text::{Line, is_one_of};
use super::{Item, ReadOptions, Record, one_line, reader, variant};

/// Names of the column or key that holds the puzzle, the surest first.
pub(super) const PUZZLE_NAMES: [&str; 16] = [
    "puzzle",
    "puzzles",
    "givens",
    "quizzes",
    "quiz",
    "question",
    "questions",
    "problem",
    "mission",
    "unsolved",
    "grid",
    "board",
    "sudoku",
    "input",
    "cells",
    "clues",
];
pub(super) const TITLE_NAMES: [&str; 2] = ["title", "name"];
pub(super) const AUTHOR_NAMES: [&str; 2] = ["author", "setter"];

pub(super) struct Table {
    delimiter: u8,
    width: usize,
    puzzle: usize,
    title: Option<usize>,
    author: Option<usize>,
    /// Columns that are named for a rule, or that may say which variant a row is.
    rules: Vec<(usize, String)>,
    /// Whether a row has shown that the header was not just a title with a comma in it.
    confirmed: bool,
}

impl Table {
    pub fn from_header(text: &str) -> Option<Table> {
        if text
            .split([',', ';', '\t', '|', ' '])
            .any(|word| one_line::is_run(word) || word.contains("E+"))
        {
            return None;
        }
        [b'\t', b';', b',', b'|']
            .into_iter()
            .filter(|byte| text.as_bytes().contains(byte))
            .find_map(|delimiter| {
                let names = fields(text, delimiter);
                let column =
                    |known: &[&str]| names.iter().position(|name| is_one_of(name.trim(), known));
                let rules = names
                    .iter()
                    .cloned()
                    .enumerate()
                    .filter(|(_, name)| variant::may_state_rule(name.trim()));
                Some(Table {
                    delimiter,
                    width: names.len(),
                    puzzle: PUZZLE_NAMES.iter().find_map(|name| column(&[name]))?,
                    title: column(&TITLE_NAMES),
                    author: column(&AUTHOR_NAMES),
                    rules: rules.collect(),
                    confirmed: false,
                })
            })
    }

    /// The classic puzzle in the first row of `bytes`, and the row's length, if it is that simple.
    #[inline]
    pub fn classic_row(&self, line: u64, bytes: &[u8]) -> Option<(Record, usize)> {
        if !self.confirmed || self.title.or(self.author).is_some() || !self.rules.is_empty() {
            return None;
        }
        let length = memchr::memchr(b'\n', bytes)?;
        let row = bytes[..length].strip_suffix(b"\r").unwrap_or(&bytes[..length]);
        let start = match self.puzzle.checked_sub(1) {
            Some(before) => memchr::memchr_iter(self.delimiter, row).nth(before)? + 1,
            None => 0,
        };
        let has_quotes = memchr::memchr2(b'"', b'\r', row).is_some();
        let quote = usize::from(has_quotes && row.get(start) == Some(&b'"'));
        let (cells, rest) = row[start + quote..].split_first_chunk::<81>()?;
        let plain = row[0] != b'#' && (!has_quotes || is_simply_quoted(row, self.delimiter));
        if !plain || rest.get(quote).is_some_and(|&next| next != self.delimiter) {
            return None;
        }
        Some((Record::from_classic_text(line, cells)?, length + 1))
    }

    /// Whether the text ends inside a quoted field.
    pub fn is_unfinished(&self, text: &str) -> bool {
        let last = text.rsplit_once('"').map_or("", |(before, _)| before);
        let opens_field = last.is_empty() || last.ends_with([char::from(self.delimiter), '"']);
        text.matches('"').count() % 2 == 1 && opens_field
    }

    /// The row's puzzle; `None` if the line is no row of this table.
    pub fn row(&mut self, line: &Line, options: &ReadOptions) -> Option<Vec<Item>> {
        let fields = fields(&line.text, self.delimiter);
        let field = |column: Option<usize>| {
            column.and_then(|column| fields.get(column)).map_or("", |field| field.trim())
        };
        if fields.iter().all(|field| field.trim_matches([' ', '-', ':']).is_empty()) {
            return Some(Vec::new());
        }
        let telling = one_line::rounded(line).is_some()
            || fields.iter().any(|field| {
                field.trim().len() >= 16
                    && field.contains(|c: char| c.is_ascii_digit())
                    && !field.trim().contains(' ')
            });
        let is_row = if self.confirmed {
            fields.len() > 1
        } else {
            fields.len() == self.width && self.width < 4
        };
        if !(telling
            || is_row
            || fields.get(self.puzzle).is_some_and(|field| fields.len() > 1 && field.len() >= 81))
            || (fields.len() == 1 && self.puzzle > 0)
        {
            return None;
        }
        if !telling && Table::from_header(&line.text).is_some() {
            return None;
        }
        self.confirmed = true;
        let text = fields.get(self.puzzle).map_or("", String::as_str);
        if text.trim().is_empty() {
            let message =
                format!("field {} is empty, where a puzzle was expected", self.puzzle + 1);
            return Some(vec![Err(line.fault(&line.text, |_| message))]);
        }
        let offset = line.text.find(text).map_or(0, |start| line.text[..start].chars().count());
        let item = reader::read_quoted(
            &Line { number: line.number, offset, text: text.to_owned() },
            options,
        );
        let item = item.and_then(|record| {
            // Rules that the puzzle's own field holds may be described beside it.
            let is_dropped = |(column, name): &&(usize, String)| {
                variant::states_rule(name.trim(), field(Some(*column)))
                    && (record.is_classic() || variant::names_a_rule(name))
            };
            match self.rules.iter().find(is_dropped) {
                Some((column, name)) => {
                    Err(variant::rule_stated(line.number, name, field(Some(*column))))
                }
                None => Ok(record),
            }
        });
        Some(vec![item.map(|record| record.credited(field(self.title), field(self.author)))])
    }
}

/// Whether quotes only ever wrap a whole field that has no delimiter or line end in it.
fn is_simply_quoted(row: &[u8], delimiter: u8) -> bool {
    row.split(|&byte| byte == delimiter).all(|field| {
        let inner = if let [b'"', inner @ .., b'"'] = field { inner } else { field };
        memchr::memchr2(b'"', b'\r', inner).is_none()
    })
}

fn fields(text: &str, delimiter: u8) -> Vec<String> {
    // Building a CSV reader costs more than all else that is done for a row.
    if is_simply_quoted(text.as_bytes(), delimiter) {
        let unquoted = |field: &str| field.trim_matches('"').to_owned();
        return text.split(char::from(delimiter)).map(unquoted).collect();
    }
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder
        .delimiter(delimiter)
        .has_headers(false)
        .buffer_capacity(512)
        .from_reader(text.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    let unquoted = |field: &str| match field.trim().trim_start_matches('=').strip_prefix('"') {
        Some(rest) => rest.strip_suffix('"').unwrap_or(rest).to_owned(),
        None => field.to_owned(),
    };
    record.iter().map(unquoted).collect()
}
