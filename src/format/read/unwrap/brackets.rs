//! Arrays in source code. Each innermost list of cells becomes a line of its own.

use super::piece::Piece;
use crate::format::read::error::ReadError;
use crate::format::read::limits::{LINE_LIMIT, NESTING_LIMIT, row_too_long, too_deep};
use crate::format::read::text::{Line, bare, is_blank, is_separator, words};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

#[derive(Default)]
pub struct Brackets {
    /// The innermost list so far, while it is open.
    open: Option<Line>,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Ends the open list, and gives it if it has cells.
    pub fn close(&mut self) -> Option<Line> {
        let mut list = self.open.take().filter(|list| is_list(&list.text))?;
        list.text.truncate(list.text.trim_end().strip_suffix(',').unwrap_or(&list.text).len());
        Some(list)
    }

    /// The lists that end on this line; `None` if the line is no part of an array.
    pub fn feed(&mut self, line: &Line) -> Result<Option<Vec<Piece>>, ReadError> {
        let text = line.text.as_str();
        let mut segments =
            text.split(OPENERS).map(|segment| segment.split(CLOSERS).next().unwrap_or_default());
        let head = segments.next().unwrap_or_default();
        let continues = self.open.as_ref().is_some_and(|open| {
            if open.text.is_empty() {
                // Indented JSON has a cell to a line.
                let is_one_cell = head.trim_end().ends_with(',') && head.matches(',').count() == 1;
                is_list(head)
                    || (is_one_cell && words(head).all(is_cell) && !head.trim().starts_with(','))
            } else {
                words(head).count() < 4 || is_list(head)
            }
        });
        let before = words(head).filter(|word| is_cell(word)).count();
        let opens = before < 4 && (text.trim_end().ends_with(OPENERS) || segments.any(is_list));
        if !continues && !opens {
            return Ok(None);
        }
        let mut pieces = Vec::new();
        let mut depth = 0usize;
        for (column, symbol) in text.chars().enumerate() {
            if OPENERS.contains(&symbol) {
                depth += 1;
                if depth > NESTING_LIMIT {
                    return Err(too_deep(line.number));
                }
                pieces.extend(self.close().map(Piece::Text));
                self.open = Some(Line::at(line.number, line.offset + column + 1, ""));
            } else if CLOSERS.contains(&symbol) {
                depth = depth.saturating_sub(1);
                pieces.extend(self.open.is_none().then_some(Piece::Break));
                pieces.extend(self.close().map(Piece::Text));
            } else if let Some(open) = &mut self.open {
                open.text.push(symbol);
            }
        }
        match &mut self.open {
            Some(open) if open.text.len() > LINE_LIMIT => return Err(row_too_long(open.number)),
            Some(open) if open.text.chars().all(|c| c != ',' && is_separator(c)) => {
                *open = Line::new(line.number + 1, "");
            }
            Some(open) => open.text.push(' '),
            None => {}
        }
        Ok(Some(pieces))
    }
}

fn is_cell(word: &str) -> bool {
    let word = bare(word).0;
    word.len() <= 2
        && word.chars().all(|c| {
            c.is_ascii_digit() || is_blank(c) || word.len() == 1 && c.is_ascii_alphabetic()
        })
}

fn is_list(text: &str) -> bool {
    let cells = words(text).filter(|word| is_cell(word)).count();
    let items = words(text).count().max(text.matches(',').count() + 1);
    items >= 4 && cells * 4 >= words(text).count() * 3
}
