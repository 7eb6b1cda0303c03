//! Choosing the cell at which each lane guesses.

use super::board::Cells;
use super::sets::rest;
use super::vector::{Cpu, MAX_LANES, Vector, each};

// A cell's rank is one number, so that a running maximum finds the best. From the top bit down: the
// sign, two bits of class, six bits of score, and seven for the cell's index.
const CLASS: i16 = 1 << 13;
const POINT: i16 = 1 << 7;

/// A cell's worth is its own class, and the points that it adds to the score of each peer. That of a
/// fixed cell is zero.
const WORTH_OF_PAIR: i16 = 2 * CLASS + 3 * POINT;
const WORTH_OF_WIDER: i16 = CLASS + 2 * POINT;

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
///
/// It leaves each cell's worth in place of its candidates.
#[inline(always)]
pub fn choose<C: Cpu>(cpu: C, cells: &mut Cells<C::Vector>) -> Choices {
    for cell in cells.as_chunks_mut::<9>().0 {
        *cell = each!(i in 9 => worth(cpu, cell[i]));
    }
    // The total worth of each mini-column, by band, and of each column with its index added.
    let down = each!(band in 3 => each!(column in 9 => {
        let top = 27 * band + column;
        cells[top] + cells[top + 9] + cells[top + 18]
    }));
    let columns = each!(i in 9 => down[0][i] + down[1][i] + down[2][i] + cpu.splat(i as i16));

    let mut best = cpu.splat(0);
    for (band, down) in down.iter().enumerate() {
        let beyond_band = each!(i in 9 => score_of(cpu, columns[i] - down[i]));
        let boxes =
            each!(stack in 3 => down[3 * stack] + down[3 * stack + 1] + down[3 * stack + 2]);
        for row in 3 * band..3 * band + 3 {
            let own = each!(i in 9 => cells[9 * row + i]);
            let across =
                each!(stack in 3 => own[3 * stack] + own[3 * stack + 1] + own[3 * stack + 2]);
            let ranks = each!(stack in 3 => {
                let within_band = boxes[stack] + across[(stack + 1) % 3] + across[(stack + 2) % 3];
                let ranks = each!(i in 3 => own[3 * stack + i] + beyond_band[3 * stack + i]);
                ranks[0].max(ranks[1]).max(ranks[2]) + score_of(cpu, within_band)
            });
            best = best.max(ranks[0].max(ranks[1]).max(ranks[2]) + cpu.splat(9 * row as i16));
        }
    }
    let mut choices = Choices([[0; 8]; MAX_LANES / 8]);
    best.store(&mut choices.0);
    choices
}

#[inline(always)]
fn worth<C: Cpu>(cpu: C, candidates: C::Vector) -> C::Vector {
    let others = rest(cpu, candidates);
    let if_wider = cpu.splat(WORTH_OF_PAIR - WORTH_OF_WIDER).if_any(rest(cpu, others));
    cpu.splat(WORTH_OF_PAIR).if_any(others) - if_wider
}

/// A sum of worths without its classes. A fixed cell's twenty peers score at most 60, which fits.
#[inline(always)]
fn score_of<C: Cpu>(cpu: C, worths: C::Vector) -> C::Vector {
    worths & cpu.splat(CLASS - 1)
}
