//! Forms that run over several lines, to the end of the input or of a code fence.

use super::super::text::{Line, is_one_of};
use super::super::{InputForm, Item, ReadOptions};
use super::{file, iss, names_a_rule};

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
            Document::Iss => iss::lacks_grid(&text.text),
        }
    }

    pub fn read(self, text: &Line, options: &ReadOptions) -> Vec<Item> {
        match self {
            Document::Toml => vec![file::toml(text.number, &text.text)],
            Document::Iss => iss::read(text.number, &text.text, options),
        }
    }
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
