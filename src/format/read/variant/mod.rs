//! The one way in for forms that can carry more rules than rows, columns and boxes.
//!
//! Each function is given a form that the reader has recognised. What cannot be read in full is
//! refused here, so that it is never taken for the classic puzzle of its givens.

mod document;
mod killer;
mod layout;
mod names;

use serde_json::{Map, Value};

pub(super) use document::{Document, Preamble};
pub(super) use layout::{drawn_layout, is_bare_layout, is_layout, samurai};
pub(super) use names::{may_state_rule, mentioned, names_a_rule, rule_stated, stated, states_rule};

use super::dressing::is_hash_number;
use super::forms::draft::{Draft, Parsed};
use super::forms::{iss, puzzle_file, setting_tools};
use super::table::PUZZLE_NAMES;
use super::text::{Line, is_one_of, percent_decoded};
use super::{InputForm, Item, ReadError, ReadOptions};

/// The puzzle that `part`, a slice of the line, has made.
fn placed(line: &Line, part: &str, draft: Parsed<Draft>) -> Item {
    draft.map(|draft| draft.record(line.number)).map_err(|cause| line.fault(part, |_| cause.0))
}

fn refusal(what: &str) -> String {
    format!("{what}, which cannot be read; the grid alone would be a different puzzle")
}

/// A JSON object that is more than a grid with notes beside it.
pub(super) fn object(line: u64, object: &Map<String, Value>) -> Option<Item> {
    if let Some(draft) = setting_tools::in_json(object) {
        let draft = draft.map_err(|cause| ReadError::new(line, cause.0));
        return Some(draft.map(|draft| draft.record(line)));
    }
    // A result holds the puzzle beside its solution and its rating.
    let nested = object.get("puzzle").and_then(Value::as_object);
    if let Some(file) = nested.filter(|file| file.contains_key("version")) {
        let is_rules = |(key, value): &(&String, &Value)| {
            (*key == "rules" || names_a_rule(key)) && (value[0].is_object() || value[0].is_array())
        };
        return Some(match object.iter().find(is_rules) {
            Some((key, _)) => Err(rule_named(line, key)),
            None => puzzle_file::json(line, file),
        });
    }
    // Other programs have versions too, and their own names for the grid.
    let is_theirs = |version: &Value| {
        let is_grid = |key: &String| key != "givens" && is_one_of(key, &PUZZLE_NAMES);
        object.contains_key("puzzles") || (version != 1 && object.keys().any(is_grid))
    };
    if object.get("version").is_some_and(|version| !is_theirs(version))
        || object.get("rules").is_some_and(|rules| rules[0]["type"].is_string())
    {
        return Some(puzzle_file::json(line, object));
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
        Value::String(text) if !names_a_rule(key) => states_rule(key, text),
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

/// The refusal of rules that may belong to a grid on other lines, or be a puzzle of their own.
pub(super) fn grid_beside_rules(line: u64) -> ReadError {
    let message = "a grid and extra rules are in different forms; write the whole puzzle in one, \
                   or give --from line if each line is a puzzle";
    ReadError::new(line, message)
}

/// A link to a variant puzzle. `address` is a slice of the line.
pub(super) fn link(line: &Line, address: &str, options: &ReadOptions) -> Option<Item> {
    let query = address.split(['?', '&', '#']).find_map(|part| part.strip_prefix("q="));
    let query = percent_decoded(&query.unwrap_or_default().replace('+', " "));
    if query.trim_start().starts_with('.') && (query.contains('~') || iss::starts(query.trim())) {
        let item = iss::whole(line.number, &query, options);
        return Some(item.map_err(|error| error.on_line(line.number)));
    }
    if let Some(draft) = setting_tools::at_address(address) {
        return Some(placed(line, address, draft));
    }
    let page = address.split('?').next().unwrap_or_default().rsplit('/').next().unwrap_or_default();
    let variant_page = address.contains("bd=")
        && (names_a_rule(page) || page.to_ascii_lowercase().contains("sudokux"));
    (variant_page || address.contains("?load="))
        .then(|| Err(line.fault(address, |_| refusal("this is a link to a variant puzzle"))))
}

/// The refusal of a line in no known form; `part` is the slice of it that looks like rules.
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
            || iss::starts(word)
            || word.contains('~') && word.len() > 4
            || (after.starts_with([':', '=']) && names_a_rule(word))
    };
    let part = other.find(is_rule).or(cells.contains('~').then_some(cells))?;
    Some(line(text, part))
}

/// A compressed puzzle, alone or in a link.
pub(super) fn payload(line: &Line) -> Option<Item> {
    setting_tools::in_line(&line.text).map(|(packed, draft)| placed(line, packed, draft))
}

/// A line's first word, with the pointers before it that were taken for a mail's quoting.
fn with_pointers(line: &Line, first: &str) -> String {
    ">".repeat(if first.len() + line.offset == 81 { line.offset } else { 0 }) + first
}

/// The pointers that a killer on this line has lost to the removal of a mail's quoting.
pub(super) fn lost_pointers(line: &Line) -> String {
    let first = || line.text.split_whitespace().next().unwrap_or_default();
    let is_killer = line.offset > 0 && killer::is_short(&with_pointers(line, first()));
    if is_killer { ">".repeat(line.offset) } else { String::new() }
}

/// A killer or a jigsaw on one line, or whatever one-line form the reader was told to expect.
pub(super) fn one_line(line: &Line, options: &ReadOptions) -> Option<Item> {
    let words: Vec<&str> = line
        .text
        .split_whitespace()
        .take_while(|word| !word.starts_with('#') || is_hash_number(word))
        .collect();
    let first = *words.first()?;
    if options.form == Some(InputForm::Fpuzzles) {
        let bare = || placed(line, first, setting_tools::bare_payload(line.text.trim()));
        return payload(line).or_else(|| link(line, first, options)).or_else(|| Some(bare()));
    }
    let beside = |used: [&str; 2]| {
        let is_used = |word: &&str| used.iter().any(|part| part.as_ptr() == word.as_ptr());
        beside_cells(line, "", words.iter().copied().filter(|word| !is_used(word)))
    };
    let unquoted = with_pointers(line, first);
    let is_killer = |word: &str| killer::is_short(word) || killer::is_long(word);
    let killer = match options.form == Some(InputForm::Killer) || is_killer(&unquoted) {
        true => Some((first, unquoted.as_str())),
        false => words.iter().find(|word| is_killer(word)).map(|&word| (word, word)),
    };
    if let Some((word, text)) = killer {
        return beside([word; 2])
            .or_else(|| Some(placed(line, word, killer::read(text, options.shape))));
    }
    let fields: Vec<&str> = words.iter().flat_map(|word| word.split([',', ';'])).collect();
    let forced = options.form == Some(InputForm::Jigsaw);
    let (givens, layout) =
        (0..fields.len()).find_map(|at| layout::jigsaw_parts(&fields[at..], forced))?;
    beside([givens, layout]).or_else(|| Some(layout::jigsaw(line, givens, layout, options)))
}
