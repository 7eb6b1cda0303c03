//! Other programs' one-line forms: links, SudokuWiki's packing and HoDoKu's library line.

use super::cells::{self, Content};
use super::split::Split;
use super::text::Line;
use super::{Item, ReadOptions, one_line, variant};
use crate::puzzle::{Cell, Digits, Shape};

/// The addresses on a line.
pub(super) fn addresses(text: &str) -> impl Iterator<Item = &str> {
    let is_link = |word: &&str| {
        word.contains("://")
            || word.starts_with("https:/")
            || word.starts_with("http:/")
            || word.starts_with("www.")
            || word.contains("?bd=")
            || word.contains("?s=")
            || ["?q=", "?load=", "f-puzzles.com/?", "sudokupad.app/"]
                .iter()
                .any(|part| word.contains(part))
    };
    text.split([' ', '\t', '"', '<', '>', '(', ')']).filter(is_link)
}

/// The puzzles that a line links to, up to its first fault. A link's text may repeat its address.
pub(super) fn read_all(line: &Line, options: &ReadOptions) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for item in addresses(&line.text).filter_map(|address| read(line, address, options)) {
        match (items.last(), &item) {
            (Some(Err(_)), _) => break,
            (Some(Ok(last)), Ok(record)) if last.puzzle() == record.puzzle() => {}
            _ => items.push(item),
        }
    }
    items
}

/// The puzzle in `address`, a slice of the line; `None` for a link to something else.
fn read(line: &Line, address: &str, options: &ReadOptions) -> Option<Item> {
    if let Some(item) = variant::link(line, address, options) {
        return Some(item);
    }
    let mut parts = address
        .split(['?', '&', '#', '/', ',', ';'])
        .map(|part| part.split_once('=').unwrap_or(("", part)));
    let named =
        parts.clone().find(|&(name, value)| name == "bd" || (name == "s" && value.len() >= 16));
    let (_, value) =
        named.or_else(|| parts.find(|(_, value)| value.len() > 64 && one_line::is_run(value)))?;
    let offset = line.offset + line.text[..line.position(value)].chars().count();
    let text = value.replace("%2E", ".").replace("%2e", ".");
    let value = Line { number: line.number, offset, text };
    Some(one_line::of_run(&value, one_line::without_punctuation(&value.text), options))
}

/// Two base-32 digits a cell: bit 0 marks a given, and bits 1 to 9 are candidates.
pub(super) fn packed(line: u64, text: &str) -> Option<Item> {
    let cell = |pair: &[u8]| {
        let digit = |byte: u8| char::from(byte).to_digit(32);
        let bits = digit(pair[0])? * 32 + digit(*pair.get(1)?)?;
        let digits = Digits::from_bits(bits >> 1);
        match (bits & 1 == 1, digits.single()) {
            (true, digit) => digit.map(Content::Given),
            (false, Some(digit)) => Some(Content::Entry(digit)),
            (false, None) if digits.is_empty() => Some(Content::Blank),
            (false, None) => Some(Content::Marks(digits)),
        }
    };
    let cells: Vec<Content> = text.as_bytes().chunks(2).map(cell).collect::<Option<_>>()?;
    (cells.len() == 81).then(|| cells::classic(line, &cells))
}

/// `:code:digits:grid:struck candidates:...`, where `742` strikes 7 from r4c2.
pub(super) fn library_line(line: &Line) -> Option<Item> {
    let mut fields = line.text.trim_start().strip_prefix(':')?.split(':');
    let (code, grid) = (fields.next()?, fields.nth(1)?);
    (code.starts_with(|c: char| c.is_ascii_digit()) && grid.len() > Shape::MAX_SIZE)
        .then(|| with_struck(line, grid, fields.next().unwrap_or_default()))
}

fn with_struck(line: &Line, grid: &str, struck: &str) -> Item {
    let (cells, options) = (Split::Symbols.cells_in(line, grid), ReadOptions::default());
    if cells.len() != 81 {
        return Err(one_line::wrong_count(line, &cells, Some(81), &options));
    }
    let record = cells::read(&cells, None, &options)?;
    let mut puzzle = record.puzzle().into_owned();
    for triple in struck.split_whitespace() {
        let fault = || {
            line.fault(triple, |column| {
                format!("a digit, a row and a column such as 742 expected at column {column}")
            })
        };
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', col @ b'1'..=b'9'] = triple.as_bytes() else {
            return Err(fault());
        };
        let cell = Cell::new(row - b'0', col - b'0');
        let index = Shape::CLASSIC.index(cell).ok_or_else(fault)?;
        let marks = puzzle.marks().map_or(Shape::CLASSIC.digits(), |marks| marks[index]);
        puzzle.set_marks(cell, marks - Digits::only(digit - b'0')).map_err(|_| fault())?;
    }
    Ok(record.with_puzzle(puzzle))
}
