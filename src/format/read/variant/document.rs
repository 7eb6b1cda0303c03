//! Forms that run over several lines, to the end of the input or of a code fence.

use super::super::forms::iss::{self, lines::Lines};
use super::super::forms::puzzle_file;
use super::super::text::{Line, is_one_of};
use super::super::{InputForm, Item, ReadOptions};
use super::super::{ReadError, reader};
use super::{grid_beside_rules, names_a_rule};

/// A form that runs over several lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format::read) enum Document {
    Toml,
    /// Interactive Sudoku Solver's items.
    Iss,
}

impl Document {
    /// The document that this line opens, if any.
    pub fn opened_by(text: &str, options: &ReadOptions) -> Option<Document> {
        let text = text.trim();
        match options.form {
            _ if text.is_empty() => None,
            Some(InputForm::Toml) => Some(Document::Toml),
            Some(InputForm::Iss) => Some(Document::Iss),
            _ if iss::starts(text) => Some(Document::Iss),
            _ => opens_toml(text).then_some(Document::Toml),
        }
    }

    /// Whether the document takes in the lines after its first.
    pub fn runs_on(self, options: &ReadOptions) -> bool {
        self == Document::Toml || options.form != Some(InputForm::Line)
    }

    pub fn ends_at(text: &str) -> bool {
        matches!(text.trim(), "```" | "[/code]")
    }

    /// Whether the text may be only the rules of a grid that stands above it.
    pub fn lacks_grid(self, text: &Line) -> bool {
        match self {
            Document::Toml => !text.text.contains("givens"),
            Document::Iss => iss_lacks_grid(&text.text),
        }
    }

    pub fn read(self, text: &Line, options: &ReadOptions) -> Vec<Item> {
        match self {
            Document::Toml => vec![puzzle_file::toml(text.number, &text.text)],
            Document::Iss => read_iss(text.number, &text.text, options),
        }
    }
}

/// The puzzles in a text that starts on `line`: one, unless its lines are plainly a puzzle each.
fn read_iss(line: u64, text: &str, options: &ReadOptions) -> Vec<Item> {
    let (others, own): (Vec<_>, Vec<_>) =
        (line..).zip(text.lines()).partition(|(_, written)| is_other_form(written));
    let Some(lines) = Lines::parse(own).filter(|_| options.form != Some(InputForm::Iss)) else {
        return vec![iss::whole(line, text, options)];
    };
    let other = |(number, written)| reader::read_quoted(&Line::new(number, written), options);
    let mut items: Vec<Item> = others.into_iter().map(other).collect();
    // A classic grid may be the givens of the rules beside it, unless they have their own.
    let is_beside_others = items.iter().any(Result::is_ok)
        && lines.could_be_whole()
        && (lines.each_has_givens() || items.iter().flatten().all(|record| !record.is_classic()));
    if !is_beside_others && !lines.is_batch() {
        let other =
            items.iter().flatten().next().map(|record| Err(grid_beside_rules(record.line())));
        return vec![other.unwrap_or_else(|| iss::whole(line, text, options))];
    }
    items.extend(lines.read_each(options));
    items.sort_by_key(|item| item.as_ref().map_or_else(ReadError::line, |record| record.line()));
    items
}

/// Whether the text is one puzzle with no givens.
fn iss_lacks_grid(text: &str) -> bool {
    let own = (1..).zip(text.lines()).filter(|(_, written)| !is_other_form(written));
    Lines::parse(own).is_some_and(|lines| !lines.has_givens() && !lines.is_batch())
}

/// Whether the line is long enough for a puzzle, and is neither items nor the rest of one.
fn is_other_form(written: &str) -> bool {
    const SHORTEST: usize = 16;
    let text = written.split('#').next().unwrap_or_default().trim();
    text.len() >= SHORTEST
        && !iss::starts(text)
        && (!text.contains('~') || text.starts_with("http") || text.starts_with('{'))
}

fn assignment(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once('=').map(|(key, value)| (key.trim(), value.trim()))?;
    let is_key =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c));
    is_key.then_some((key, value))
}

fn opens_toml(text: &str) -> bool {
    if let Some(table) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let name = table.trim_matches(['[', ']']);
        let is_name = name.chars().all(|c| c.is_ascii_alphabetic() || "_-.".contains(c));
        return is_name && (names_a_rule(name) || is_one_of(name, &["rule", "rules"]));
    }
    assignment(text).is_some_and(|(key, value)| match key {
        "version" => {
            value.starts_with(|c: char| c.is_ascii_digit())
                || value.trim_matches(['"', '\'']) == "1"
        }
        "box" | "givens" => value.starts_with(['"', '\'']),
        _ => key == "rules" || names_a_rule(key),
    })
}

/// Assignments such as `size = 6`, which are source code unless a puzzle file proves to follow.
#[derive(Default)]
pub(in crate::format::read) struct Preamble(Vec<Line>);

impl Preamble {
    pub fn note(&mut self, line: &Line) {
        const MOST_LINES: usize = 16;
        if self.0.len() < MOST_LINES && assignment(&line.text).is_some() {
            self.0.push(line.clone());
        }
    }

    /// The start of a TOML document, with every line on its own number.
    pub fn before(&mut self, last: Line) -> Line {
        let mut lines = std::mem::take(&mut self.0).into_iter().chain([last]);
        let mut start = lines.next().expect("there is a last line");
        let mut number = start.number;
        for line in lines {
            start.text.extend((number..line.number).map(|_| '\n'));
            start.text += &line.text;
            number = line.number;
        }
        start
    }
}
