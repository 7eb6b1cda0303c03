//! Our own puzzle file, as TOML or JSON.

use serde_json::{Map, Value};
use toml::de::DeTable;

use crate::format::Alphabet;
use crate::format::read::error::ReadError;
use crate::format::read::record::{Item, Record};
use crate::puzzle::{FileFault, Puzzle, read_file};

fn record(line: u64, puzzle: Puzzle) -> Record {
    Record::new(line, puzzle, Alphabet::STANDARD, Vec::new())
}

pub fn json(line: u64, file: &Map<String, Value>) -> Item {
    let puzzle = read_file(file).map_err(|fault| ReadError::new(line, fault.message))?;
    Ok(record(line, puzzle))
}

/// A document that starts on `line`.
pub fn toml(line: u64, text: &str) -> Item {
    // Text copied from a web page has no-break spaces, which TOML allows only in strings.
    if text.contains('\u{a0}') && DeTable::parse(text).is_err() {
        return toml(line, &text.replace('\u{a0}', " "));
    }
    let error = |position: usize, message: String| {
        let (before, after) = text.split_at_checked(position).unwrap_or((text, ""));
        let start = before.rsplit('\n').next().unwrap_or_default();
        let shown = start.to_owned() + after.lines().next().unwrap_or_default();
        ReadError::new(line + before.matches('\n').count() as u64, message)
            .showing(&shown, start.chars().count())
    };
    let file = toml::from_str(text).map_err(|fault| {
        let position = fault.span().map_or(0, |span| span.start);
        error(position, format!("the TOML is broken: {}", fault.message()))
    })?;
    match read_file(&file) {
        Ok(puzzle) => Ok(record(line, puzzle)),
        Err(fault) => Err(error(position(text, &fault).unwrap_or(0), fault.message)),
    }
}

/// Where the field or the rule at fault starts.
fn position(text: &str, fault: &FileFault) -> Option<usize> {
    let table = DeTable::parse(text).ok()?;
    let (key, value) = table.get_ref().iter().find(|(key, _)| *key.get_ref() == fault.field)?;
    Some(match fault.index {
        Some(index) => value.get_ref().as_array()?.get(index)?.span().start,
        None => key.span().start,
    })
}
