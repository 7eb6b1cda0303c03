//! Vectors read as sets of digits, and the geometry of a box.

use super::board::Cells;
use super::vector::{Cpu, Vector, each};

/// Each set without its lowest digit.
#[inline(always)]
pub fn rest<C: Cpu>(cpu: C, digits: C::Vector) -> C::Vector {
    digits & (digits + cpu.splat(-1))
}

/// The mask of the empty sets.
#[inline(always)]
pub fn is_empty<C: Cpu>(cpu: C, digits: C::Vector) -> C::Vector {
    digits.equals(cpu.splat(0))
}

/// The index of cell `i` of a box, both in reading order.
#[inline(always)]
pub const fn cell_of(band: usize, stack: usize, i: usize) -> usize {
    band * 27 + stack * 3 + i / 3 * 9 + i % 3
}

#[inline(always)]
pub fn box_of<V: Vector>(cells: &Cells<V>, band: usize, stack: usize) -> [V; 9] {
    each!(i in 9 => cells[cell_of(band, stack, i)])
}

/// A set of digits for each mini-line of a box: the three cells that it shares with a row or column.
#[derive(Clone, Copy)]
pub struct MiniLines<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

impl<V: Vector> MiniLines<V> {
    /// The digits in any cell of each mini-line.
    #[inline(always)]
    pub fn of(cells: &[V; 9]) -> Self {
        MiniLines {
            rows: each!(i in 3 => cells[3 * i] | cells[3 * i + 1] | cells[3 * i + 2]),
            columns: each!(i in 3 => cells[i] | cells[i + 3] | cells[i + 6]),
        }
    }

    /// For each mini-line, the digits of the two parallel to it.
    #[inline(always)]
    pub fn others(&self) -> Self {
        MiniLines {
            rows: each!(i in 3 => self.rows[(i + 1) % 3] | self.rows[(i + 2) % 3]),
            columns: each!(i in 3 => self.columns[(i + 1) % 3] | self.columns[(i + 2) % 3]),
        }
    }

    /// The digits of either mini-line through a cell.
    #[inline(always)]
    pub fn through(&self, cell: usize) -> V {
        self.rows[cell / 3] | self.columns[cell % 3]
    }
}
