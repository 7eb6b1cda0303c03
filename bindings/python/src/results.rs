//! The results of a batch, gathered by column.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

pub const INVALID: &str = "invalid";

/// A column of a few words that repeat, held as a number a row.
#[derive(Default)]
pub struct Words {
    known: Vec<&'static str>,
    codes: Vec<u8>,
}

impl Words {
    #[inline]
    pub fn push(&mut self, word: &'static str) {
        let code = self.code(word);
        self.codes.push(code);
    }

    #[inline]
    fn code(&mut self, word: &'static str) -> u8 {
        let found = self.known.iter().position(|&known| known == word);
        let code = found.unwrap_or_else(|| {
            self.known.push(word);
            self.known.len() - 1
        });
        u8::try_from(code).expect("there are fewer than 256 statuses, levels and techniques")
    }

    fn append(&mut self, other: &Words) {
        let codes: Vec<u8> = other.known.iter().map(|word| self.code(word)).collect();
        self.codes.extend(other.codes.iter().map(|&code| codes[usize::from(code)]));
    }
}

/// The results of some consecutive rows. A column that a command does not fill stays empty.
#[derive(Default)]
pub struct Results {
    pub status: Words,
    /// By row. Most rows have none.
    messages: Vec<(usize, String)>,
    cells: Vec<u8>,
    /// How many of `cells` each row has.
    widths: Vec<u32>,
    /// In tenths, with 0 for none.
    pub ratings: Vec<u8>,
    pub levels: Words,
    pub techniques: Words,
    pub texts: Vec<String>,
}

impl Results {
    #[inline]
    pub fn push(&mut self, status: &'static str, cells: &[u8]) {
        self.status.push(status);
        self.cells.extend_from_slice(cells);
        self.widths.push(cells.len() as u32);
    }

    /// Adds a row that has no grid.
    pub fn push_fault(&mut self, status: &'static str, cause: impl ToString) {
        self.messages.push((self.widths.len(), cause.to_string()));
        self.push(status, &[]);
    }

    /// The columns of all the parts in order. The grids form one array, of their commonest size.
    pub fn joined<'py>(py: Python<'py>, parts: Vec<Results>) -> PyResult<Bound<'py, PyDict>> {
        let width = commonest_width(&parts);
        let rows = parts.iter().map(|part| part.widths.len()).sum::<usize>();
        let mut all = Results::default();
        let cells = PyByteArray::new_with(py, rows * width, |cells| {
            py.detach(|| parts.into_iter().for_each(|part| all.append(part, width, cells)));
            Ok(())
        })?;
        let columns = PyDict::new(py);
        columns.set_item("cells", cells)?;
        columns.set_item("width", width)?;
        columns.set_item("messages", BTreeMap::from_iter(all.messages))?;
        columns.set_item("ratings", all.ratings)?;
        columns.set_item("texts", all.texts)?;
        let words =
            [("status", all.status), ("levels", all.levels), ("techniques", all.techniques)];
        for (name, words) in words {
            columns.set_item(name, (words.known, words.codes))?;
        }
        Ok(columns)
    }

    fn append(&mut self, part: Results, width: usize, cells: &mut [u8]) {
        let first = self.status.codes.len();
        self.status.append(&part.status);
        self.levels.append(&part.levels);
        self.techniques.append(&part.techniques);
        self.ratings.extend(part.ratings);
        self.texts.extend(part.texts);
        self.messages.extend(part.messages.into_iter().map(|(row, text)| (first + row, text)));
        let mut rest = &part.cells[..];
        for (row, own_width) in (first..).zip(part.widths) {
            let grid;
            (grid, rest) = rest.split_at(own_width as usize);
            if grid.len() == width {
                cells[row * width..][..width].copy_from_slice(grid);
            } else if !grid.is_empty() {
                self.status.codes[row] = self.status.code(INVALID);
                let cause = format!("it has {own_width} cells, and most of the batch have {width}");
                self.messages.push((row, cause));
            }
        }
    }
}

/// 0 if no row has a grid.
fn commonest_width(parts: &[Results]) -> usize {
    let mut counts = BTreeMap::new();
    for run in parts.iter().flat_map(|part| part.widths.chunk_by(|a, b| a == b)) {
        *counts.entry(run[0] as usize).or_insert(0) += run.len();
    }
    counts.remove(&0);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
}
