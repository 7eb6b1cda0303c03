//! JSON objects, and arrays of puzzles, which are read an element at a time.

use std::io::Read;

use serde_json::{Map, Value};

use super::forms::strict_json;
use super::source::{Source, decoded, line_too_long};
use super::table::{AUTHOR_NAMES, PUZZLE_NAMES, TITLE_NAMES};
use super::text::{Line, is_one_of};
use super::{
    DOCUMENT_LIMIT, Item, LINE_LIMIT, NESTING_LIMIT, ReadError, ReadOptions, reader, variant,
};

#[derive(PartialEq, Eq)]
pub(super) enum Opening {
    Object,
    /// An array whose elements are whole puzzles.
    Collection,
}

/// What JSON the source is at, if any. It looks beyond the line only after a bracket.
pub(super) fn opening<R: Read>(source: &mut Source<R>) -> Result<Option<Opening>, ReadError> {
    const FARTHEST: usize = 1024;
    let mut brackets = Vec::new();
    for index in 0..FARTHEST {
        match (source.peek(index)?, &brackets[..]) {
            (Some(b' ' | b'\t'), _) | (Some(b'\r' | b'\n'), [_, ..]) => {}
            (Some(b'['), b"[[") => return Ok(Some(Opening::Collection)),
            (Some(bracket @ (b'[' | b'{')), [] | b"[") => brackets.push(bracket),
            (Some(b'"'), b"{" | b"[{" | b"[") => {
                let mut end = index + 1;
                while end < index + 80
                    && source.peek(end)?.is_some_and(|byte| !b"\"\r\n".contains(&byte))
                {
                    end += 1;
                }
                let after = [source.peek(end + 1)?, source.buffer().get(end + 2).copied()];
                let is_key = after[0] == Some(b':') || after == [Some(b' '), Some(b':')];
                return Ok(match &brackets[..] {
                    b"{" => is_key.then_some(Opening::Object),
                    b"[{" => is_key.then_some(Opening::Collection),
                    _ => (end - index > 33).then_some(Opening::Collection),
                });
            }
            _ => break,
        }
    }
    Ok(None)
}

/// Passes over white space and any of `also`; `false` at the end of the input.
pub(super) fn skip<R: Read>(source: &mut Source<R>, also: &[u8]) -> Result<bool, ReadError> {
    let (line, mut count) = (source.line, 0);
    while let Some(byte) = source.peek(0)? {
        if !byte.is_ascii_whitespace() && !also.contains(&byte) {
            return Ok(true);
        }
        source.advance();
        count += 1;
        if count > LINE_LIMIT && source.line == line {
            return Err(line_too_long(line));
        }
    }
    Ok(false)
}

/// Takes the text of one value. It stops early where the value is plainly broken.
pub(super) fn take_value<R: Read>(source: &mut Source<R>) -> Result<Line, ReadError> {
    let (line, mut bytes) = (source.line, Vec::new());
    let (mut depth, mut line_start, mut quoted, mut escaped) = (0usize, 0, false, false);
    let mut last = b' ';
    while let Some(byte) = source.peek(0)? {
        let ends_line = byte == b'\n' || byte == b'\r';
        // In JSON Lines, a line that was cut short must not swallow the next.
        let starts_anew = byte == b'{'
            && line_start == bytes.len()
            && depth > 0
            && (depth == 1 || !b"[,:".contains(&last));
        let ends_bare = depth == 0 && !quoted && !bytes.is_empty() && b",]\r\n".contains(&byte);
        if (ends_line && quoted) || (starts_anew && !bytes.starts_with(b"[")) || ends_bare {
            break;
        }
        source.advance();
        bytes.push(byte);
        match byte {
            _ if escaped => escaped = false,
            b'\\' if quoted => escaped = true,
            b'"' => quoted = !quoted,
            _ if quoted => {}
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ if ends_line => line_start = bytes.len(),
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            last = byte;
        }
        if depth > NESTING_LIMIT {
            return Err(too_deep(source.line));
        } else if bytes.len() - line_start > LINE_LIMIT {
            return Err(line_too_long(source.line));
        } else if bytes.len() > DOCUMENT_LIMIT {
            return Err(too_big(line));
        } else if depth == 0 && !quoted && b"\"]}".contains(&byte) {
            break;
        }
    }
    Ok(Line::new(line, decoded(&bytes)))
}

pub(super) fn too_deep(line: u64) -> ReadError {
    ReadError::new(line, "brackets are nested over 64 deep, which is the limit")
}

pub(super) fn too_big(line: u64) -> ReadError {
    ReadError::new(line, "the document is over 16 MiB, which is the limit")
}

/// The puzzles in the text of one value; never none.
pub(super) fn read(text: &Line, options: &ReadOptions) -> Vec<Item> {
    let mut items = Vec::new();
    match strict_json::parse(&text.text) {
        Ok(Value::Object(object)) => collect(text.number, &object, options, &mut items),
        Ok(value) => items.push(of_value(text.number, &value, options)),
        // Python's `None` and trailing commas are no JSON, but do make a grid.
        Err(_) if text.text.starts_with('[') => items.push(reader::read_quoted(text, options)),
        Err(error) => {
            let row = error.line().clamp(1, text.text.lines().count().max(1)) - 1;
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let shown = text.text.lines().nth(row).unwrap_or_default();
            let column = if row + 1 < error.line() { shown.len() } else { error.column() };
            let error = ReadError::new(
                text.number + row as u64,
                format!("the JSON is broken at column {column}: {cause}"),
            );
            items.push(Err(error.showing(shown, column.saturating_sub(1))));
        }
    }
    if items.is_empty() {
        let message = "an object with no puzzle found; a key such as \"puzzle\", \"givens\" or \"grid\" expected";
        items.push(Err(ReadError::new(text.number, message)));
    }
    items
}

fn collect(line: u64, object: &Map<String, Value>, options: &ReadOptions, items: &mut Vec<Item>) {
    if let Some(item) = variant::object(line, object) {
        return items.push(item);
    }
    let get = |names: &[&str]| {
        object.iter().find(|(key, _)| is_one_of(key, names)).map(|(_, value)| value)
    };
    let text = |names: &[&str]| get(names).and_then(Value::as_str).unwrap_or_default();
    let mut options = options.clone();
    if let Some(shape) = get(&["box"]).filter(|_| options.shape.is_none()) {
        match shape.as_str().unwrap_or_default().parse() {
            Ok(shape) => options = options.with_shape(shape),
            Err(error) => return items.push(Err(ReadError::new(line, format!("{error}")))),
        }
    }
    let names = PUZZLE_NAMES.iter().chain(&["value", "data", "grids", "boards", "rows"]);
    let grid = names
        .filter_map(|name| get(&[name]))
        .find(|value| !value.is_number() && !value.is_boolean());
    let first = items.len();
    match grid {
        Some(grid) => match object
            .iter()
            .find(|(key, value)| !std::ptr::eq(*value, grid) && may_hold_rules(line, key, value))
        {
            Some((key, _)) => items.push(Err(variant::rule_named(line, key))),
            None => collect_value(line, grid, &options, items),
        },
        None => {
            for (key, value) in object {
                for child in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                    match child {
                        Value::Object(child) => collect(line, child, &options, items),
                        Value::String(text) if is_open_line(text) && !names_a_note(key) => {
                            items.push(of_value(line, child, &options));
                        }
                        _ => {}
                    }
                }
            }
        }
    }
    let credited =
        |item: Item| item.map(|record| record.credited(text(&TITLE_NAMES), text(&AUTHOR_NAMES)));
    let found: Vec<Item> = items.drain(first..).map(credited).collect();
    items.extend(found);
}

/// Whether a value beside a grid is structured as rules are, under a name that does not excuse it.
fn may_hold_rules(line: u64, key: &str, value: &Value) -> bool {
    let structured = match value {
        Value::String(text) => variant::is_layout(text.as_bytes()),
        Value::Array(_) if is_one_of(key, &["layout", "boxes", "groups", "areas", "zones"]) => true,
        Value::Array(items) => items.iter().any(|item| item.is_array() || item.is_object()),
        Value::Object(object) => {
            !object.contains_key("version") && variant::object(line, object).is_some()
        }
        _ => false,
    };
    structured && !names_a_note(key)
}

pub(super) fn names_a_note(key: &str) -> bool {
    const NOTES: [&str; 10] = [
        "sol",
        "answer",
        "step",
        "candidate",
        "mark",
        "note",
        "state",
        "current",
        "histor",
        "techni",
    ];
    NOTES.iter().any(|note| key.to_ascii_lowercase().contains(note))
}

/// Whether the text is plainly a puzzle, under whatever key it stands.
fn is_open_line(text: &str) -> bool {
    (78..=84).contains(&text.len())
        && text.chars().all(|c| c.is_ascii_digit() || c == '.')
        && text.contains(['.', '0'])
}

/// A grid, a list of grids, or objects that hold them.
fn collect_value(line: u64, value: &Value, options: &ReadOptions, items: &mut Vec<Item>) {
    let is_whole = |element: &Value| match element {
        Value::String(text) => text.len() > 33 && !text.contains(' '),
        Value::Array(inner) => inner.len() > 33 || inner.iter().all(Value::is_array),
        _ => element.is_object(),
    };
    match value {
        Value::Object(object) => collect(line, object, options, items),
        Value::Array(elements) if elements.first().is_some_and(is_whole) => {
            for element in elements {
                let before = items.len();
                collect_value(line, element, options, items);
                if items.len() == before {
                    return items
                        .push(Err(ReadError::new(line, "an element with no puzzle found")));
                }
            }
        }
        _ => items.push(of_value(line, value, options)),
    }
}

fn of_value(line: u64, value: &Value, options: &ReadOptions) -> Item {
    let has_object = |value: &Value| {
        value.is_object() || value.as_array().is_some_and(|row| row.iter().any(Value::is_object))
    };
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Array(rows) if rows.iter().any(has_object) => {
            return Err(variant::rule_named(line, "a grid of objects"));
        }
        Value::Array(rows)
            if rows.iter().all(|row| row.as_str().is_some_and(|row| row.len() >= 4))
                && rows.len() <= 32 =>
        {
            rows.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
        }
        _ => format!("grid = {value}"),
    };
    reader::read_quoted(&Line::new(line, text), options)
}
