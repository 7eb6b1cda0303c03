//! The dancing links themselves, behind item and option numbers.
//!
//! The `dancing-links` crate hands out raw pointers, and its functions follow them without asking
//! for `unsafe`. Two things keep that sound here: no pointer leaves [`Links`], which owns the grid
//! that they point into, and changes are undone only by [`Links::undo_to`], last first.

use dancing_links::grid::{Column, Grid, Node};

use crate::ExactCover;

/// What is left of an exact-cover problem. The crate calls an item a column and an option a row,
/// and counts both from 1.
pub(super) struct Links {
    grid: Grid,
    primary_count: usize,
    columns: Vec<*mut Column>,
    /// The crate can unlink only the *other* nodes of a row. So each option has a node in a spare
    /// column, a handle by which to lift out all of its real ones.
    handles: Vec<*mut Node>,
    covered: Vec<bool>,
    trail: Vec<Change>,
}

enum Change {
    Covered { item: usize },
    Hid { option: usize },
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

impl Links {
    pub fn new(problem: &ExactCover) -> Links {
        let spare = problem.item_count();
        let nodes = (0..problem.option_count()).flat_map(|option| {
            let items = problem.items_of(option).iter().copied().chain([spare]);
            items.map(move |item| (option + 1, item + 1))
        });
        let mut grid = Grid::new(spare + 1, nodes);
        let columns: Vec<_> = grid.all_columns_mut().collect();
        Links {
            grid,
            primary_count: problem.primary_items().len(),
            handles: Column::nodes_mut(columns[spare]).collect(),
            columns,
            covered: vec![false; spare],
            trail: Vec::new(),
        }
    }

    /// The primary items still to cover, each with the number of its options.
    pub fn open_items(&self) -> impl Iterator<Item = (usize, usize)> {
        let columns = self.grid.uncovered_columns();
        let items = columns.map(|column| (Column::index(column) - 1, Column::size(column)));
        items.take_while(|&(item, _)| item < self.primary_count)
    }

    /// The options that are left to cover an item.
    pub fn options_of(&self, item: usize) -> impl Iterator<Item = usize> {
        Column::row_indices(self.columns[item]).map(|row| row - 1)
    }

    pub fn is_covered(&self, item: usize) -> bool {
        self.covered[item]
    }

    /// Takes out an item and every option that has it, unless that is done already.
    pub fn cover(&mut self, item: usize) {
        if !self.covered[item] {
            Column::cover(self.columns[item]);
            self.covered[item] = true;
            self.trail.push(Change::Covered { item });
        }
    }

    /// Takes out one option, which must still be in: hide each once, and before any covering.
    pub fn hide(&mut self, option: usize) {
        debug_assert!(!matches!(self.trail.last(), Some(Change::Covered { .. })));
        Node::cover_row(self.handles[option]);
        self.trail.push(Change::Hid { option });
    }

    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    /// Puts back all that was taken out since the mark. This is the dance: a node that is unlinked
    /// still knows its neighbours, so in reverse order each finds its place again.
    pub fn undo_to(&mut self, mark: Mark) {
        for change in self.trail.drain(mark.0..).rev() {
            match change {
                Change::Covered { item } => {
                    Column::uncover(self.columns[item]);
                    self.covered[item] = false;
                }
                Change::Hid { option } => Node::uncover_row(self.handles[option]),
            }
        }
    }
}
