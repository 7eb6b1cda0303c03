//! Arrays in source code. Each innermost list of cells becomes a line of its own.

use super::cells::bare;
use super::json::too_deep;
use super::source::row_too_long;
use super::text::{Line, is_blank, is_separator, words};
use super::{LINE_LIMIT, NESTING_LIMIT, ReadError};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

pub(super) enum Piece {
    /// A row, or a whole puzzle.
    List(Line),
    /// The end of a list of lists.
    End,
}

#[derive(Default)]
pub(super) struct Brackets {
    /// The innermost list so far, while it is open.
    open: Option<Line>,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The list that was never closed, if it has cells.
    pub fn abandon(&mut self) -> Option<Line> {
        self.open.take().filter(|list| is_list(&list.text))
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
        let (mut pieces, mut depth) = (Vec::new(), 0usize);
        for (column, symbol) in text.chars().enumerate() {
            if OPENERS.contains(&symbol) {
                depth += 1;
                if depth > NESTING_LIMIT {
                    return Err(too_deep(line.number));
                }
                pieces.extend(self.abandon().map(Piece::List));
                self.open = Some(Line {
                    number: line.number,
                    offset: line.offset + column + 1,
                    text: String::new(),
                });
            } else if CLOSERS.contains(&symbol) {
                depth = depth.saturating_sub(1);
                match self.open.take() {
                    Some(list) if is_list(&list.text) => pieces.push(Piece::List(list)),
                    Some(_) => {}
                    None => pieces.push(Piece::End),
                }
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
