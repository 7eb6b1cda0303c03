//! The one way in for forms that can carry more rules than rows, columns and boxes.
//!
//! Each function is given a form that the reader has recognised. What cannot be read in full is
//! refused here, so that it is never taken for the classic puzzle of its givens.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::text::{Line, is_one_of};
use super::{Item, ReadError, Record};
use crate::format::Alphabet;
use crate::puzzle::Puzzle;

/// A form that runs over several lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Document {
    /// Runs to the end of the input.
    Toml,
    /// Interactive Sudoku Solver's constraints; runs while lines [continue](continues) it.
    Iss,
}

fn refusal(what: &str) -> String {
    format!("{what}, which cannot be read; the grid alone would be a different puzzle")
}

/// Whether a key, a column or a tag is named for a rule.
pub(super) fn names_a_rule(name: &str) -> bool {
    const STEMS: [&str; 36] = [
        "cage",
        "killer",
        "thermo",
        "arrow",
        "region",
        "jigsaw",
        "irregular",
        "diagonal",
        "knight",
        "antiking",
        "consecutive",
        "kropki",
        "sandwich",
        "whisper",
        "renban",
        "palindrome",
        "constraint",
        "disjoint",
        "windoku",
        "hyper",
        "inequalit",
        "skyscraper",
        "quadruple",
        "clone",
        "between",
        "lockout",
        "entropic",
        "modular",
        "zipper",
        "samurai",
        "parity",
        "fortress",
        "greater",
        "xsum",
        "difference",
        "indexer",
    ];
    const WORDS: [&str; 13] = [
        "odd", "even", "odds", "evens", "xv", "dots", "ratio", "lines", "sums", "minimum",
        "maximum", "negative", "king",
    ];
    let name: String = name
        .chars()
        .take(64)
        .filter(char::is_ascii_alphabetic)
        .map(|c| c.to_ascii_lowercase())
        .collect();
    WORDS.contains(&name.as_str())
        || (!name.starts_with("hyperlink") && STEMS.iter().any(|stem| name.contains(stem)))
}

/// A JSON object that is more than a grid with notes beside it.
pub(super) fn object(line: u64, object: &Map<String, Value>) -> Option<Item> {
    if object.contains_key("version") {
        let puzzle = Puzzle::deserialize(Value::Object(object.clone()));
        let record = |puzzle| Record::new(line, puzzle, Alphabet::STANDARD, Vec::new());
        return Some(puzzle.map(record).map_err(|error| ReadError::new(line, error.to_string())));
    }
    let is_rule = |(key, value): &(&String, &Value)| match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) if items.is_empty() => false,
        Value::String(text)
            if text.is_empty()
                || is_one_of(text, &["classic", "standard", "normal", "sudoku", "none"]) =>
        {
            false
        }
        _ if is_one_of(key, &["rules", "ruleset", "variant", "variants"]) => true,
        Value::String(text) if is_one_of(key, &["type", "kind", "mode"]) => {
            names_a_rule(text) || text.eq_ignore_ascii_case("x")
        }
        _ => names_a_rule(key),
    };
    let (key, _) = object.iter().find(is_rule)?;
    Some(Err(rule_named(line, key)))
}

/// The refusal of a key, a column or a tag that [names a rule](names_a_rule).
pub(super) fn rule_named(line: u64, name: &str) -> ReadError {
    let name: String = name.chars().take(40).collect();
    ReadError::new(line, refusal(&format!("{name:?} is an extra rule")))
}

/// A link to a variant puzzle. `address` is a slice of the line.
pub(super) fn link(line: &Line, address: &str) -> Option<Item> {
    let known =
        ["f-puzzles.com/?", "sudokupad.", "crackingthecryptic.", "puzzleid=", "?load=", "?q=."];
    let page = address.split('?').next().unwrap_or_default().rsplit('/').next().unwrap_or_default();
    let variant_page = address.contains("bd=")
        && (names_a_rule(page) || page.to_ascii_lowercase().contains("sudokux"));
    (variant_page || known.iter().any(|part| address.contains(part)))
        .then(|| Err(line.fault(address, |_| refusal("this is a link to a variant puzzle"))))
}

/// A variant puzzle on one line; `part` is the slice of the line that shows it to be one.
pub(super) fn line(line: &Line, part: &str) -> Item {
    Err(line.fault(part, |column| {
        refusal(&format!("the text at column {column} looks like cages, regions or other rules"))
    }))
}

/// A line with a run of `cells`, if its `other` words hold rules.
pub(super) fn beside_cells<'a>(
    text: &Line,
    cells: &str,
    mut other: impl Iterator<Item = &'a str>,
) -> Option<Item> {
    let is_rule = |word: &&str| {
        let after =
            text.text[text.position(word) + word.len()..].trim_start_matches(['"', '\'', ' ']);
        word.len() > 64
            || word.contains('~') && word.len() > 4
            || (after.starts_with([':', '=']) && names_a_rule(word))
    };
    let part = other.find(is_rule).or(cells.contains('~').then_some(cells))?;
    Some(line(text, part))
}

/// A compressed f-puzzles payload with no link round it.
pub(super) fn payload(text: &Line) -> Option<Item> {
    let word = text.text.trim();
    let known = ["N4Ig", "fpuzzles", "fpuzN4", "sclN4", "ctcN4"]
        .iter()
        .any(|start| word.starts_with(start));
    (known && word.len() > 24)
        .then(|| Err(text.fault(word, |_| refusal("this is a compressed variant puzzle"))))
}

/// The document that this line opens, if any.
pub(super) fn opens(text: &str) -> Option<Document> {
    let text = text.trim();
    if is_iss(text) {
        return Some(Document::Iss);
    }
    if let Some(table) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let name = table.trim_matches(['[', ']']);
        let is_name = name.chars().all(|c| c.is_ascii_alphabetic() || "_-.".contains(c));
        return (is_name && (names_a_rule(name) || is_one_of(name, &["rule", "rules"])))
            .then_some(Document::Toml);
    }
    let (key, value) = text.split_once('=').map(|(key, value)| (key.trim(), value.trim()))?;
    let is_key = key.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c));
    let is_ours = (key == "version" && value.parse::<u32>().is_ok())
        || (["box", "givens"].contains(&key) && value.starts_with('"'));
    (is_key && (is_ours || key == "rules" || names_a_rule(key))).then_some(Document::Toml)
}

fn is_iss(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    let name = rest.split(['~', '.']).next().unwrap_or_default();
    let is_name = matches!(name.as_bytes(), [b'A'..=b'Z', _, _, ..])
        && name.chars().all(|c| c.is_ascii_alphabetic())
        && name.contains(|c: char| c.is_ascii_lowercase() && c != 'x');
    is_name || rest.starts_with("~R") || rest.starts_with("~r")
}

/// Whether a document that has `text` so far may have more lines.
pub(super) fn is_open(document: Document, text: &str) -> bool {
    document == Document::Toml
        || text.lines().next().is_some_and(|first| first.matches('.').count() == 1)
}

/// Whether the line belongs to the open document.
pub(super) fn continues(document: Document, text: &str) -> bool {
    document == Document::Toml || is_iss(text.trim()) || text.trim_start().starts_with('#')
}

/// A whole document, which started on `line`.
pub(super) fn document(document: Document, line: u64, text: &str) -> Item {
    let what = match document {
        Document::Toml => "this is a TOML document or a list of extra rules",
        Document::Iss => "this is a list of Interactive Sudoku Solver constraints",
    };
    Err(ReadError::new(line, refusal(what)).showing(text.lines().next().unwrap_or_default(), 0))
}
