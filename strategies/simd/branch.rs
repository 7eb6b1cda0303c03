//! Choosing the cell at which each lane guesses.

use super::board::Cells;
use super::sets::{box_of, is_empty, rest};
use super::vector::{Cpu, MAX_LANES, Vector, each};

// A cell's rank is one number, so that a running maximum finds the best. From the top bit down:
// the sign for a fixed cell, a flag for two candidates, seven bits of score, and the cell's index.
const FIXED: i16 = i16::MIN;
const PAIR: i16 = 1 << 14;
const POINT: i16 = 1 << 7;

/// The cell chosen for each lane. It is meaningful only where a lane has an open cell.
pub struct Choices([[i16; 8]; MAX_LANES / 8]);

impl Choices {
    #[inline(always)]
    pub fn cell(&self, lane: usize) -> usize {
        (self.0.as_flattened()[lane] & (POINT - 1)) as usize
    }
}

/// Prefers a cell with two candidates, and then the one whose peers give a guess the most to act
/// on: an open peer scores two points, or three if it too has two candidates.
#[inline(always)]
pub fn choose<C: Cpu>(cpu: C, cells: &Cells<C::Vector>) -> Choices {
    // A rank is the sum of a part for the row, one for the column and one for the place in the box.
    let mut rows = each!(row in 9 => cpu.splat(9 * row as i16));
    let mut columns = each!(column in 9 => cpu.splat(column as i16));
    let boxes = each!(index in 9 => {
        let (band, stack) = (index / 3, index % 3);
        let BoxScore { across, down, cells } = score_box(cpu, &box_of(cells, band, stack));
        each!(i in 3 => rows[3 * band + i] = rows[3 * band + i] + across[i]);
        each!(i in 3 => columns[3 * stack + i] = columns[3 * stack + i] + down[i]);
        cells
    });

    let mut best = cpu.splat(0);
    for (index, own) in boxes.iter().enumerate() {
        let (top, left) = (index / 3 * 3, index % 3 * 3);
        let in_rows = each!(row in 3 => {
            let ranks = each!(i in 3 => own[3 * row + i] + columns[left + i]);
            ranks[0].max(ranks[1]).max(ranks[2]) + rows[top + row]
        });
        best = best.max(in_rows[0].max(in_rows[1]).max(in_rows[2]));
    }
    let mut choices = Choices([[0; 8]; MAX_LANES / 8]);
    best.store(&mut choices.0);
    choices
}

/// What one box adds to the ranks.
struct BoxScore<V> {
    /// The points in each mini-row.
    across: [V; 3],
    /// The points in each mini-column.
    down: [V; 3],
    /// Each cell's flags, and the points of the four peers in the box that share no line with it.
    cells: [V; 9],
}

#[inline(always)]
fn score_box<C: Cpu>(cpu: C, own: &[C::Vector; 9]) -> BoxScore<C::Vector> {
    let mut flags = *own;
    let points = each!(i in 9 => {
        let others = rest(cpu, own[i]);
        let (is_fixed, is_pair) = (is_empty(cpu, others), is_empty(cpu, rest(cpu, others)));
        flags[i] = (is_fixed & cpu.splat(FIXED)) | (is_pair & cpu.splat(PAIR));
        (cpu.splat(2 * POINT) | (is_pair & cpu.splat(POINT))).without(is_fixed)
    });
    let across = each!(i in 3 => points[3 * i] + points[3 * i + 1] + points[3 * i + 2]);
    let down = each!(i in 3 => points[i] + points[i + 3] + points[i + 6]);
    let other_rows = each!(i in 3 => across[(i + 1) % 3] + across[(i + 2) % 3]);
    let cells = each!(i in 9 => flags[i] + (other_rows[i / 3] - down[i % 3] + points[i]));
    BoxScore { across, down, cells }
}
