//! The candidates of a grid in its two layouts: one lane's board, and a vector for each cell.

use super::vector::{Cpu, MAX_LANES, Segment, Vector, each};
use crate::Digits;

pub const CELLS: usize = 81;

/// Bit `d - 1` stands for digit `d`.
pub const ALL_DIGITS: i16 = 0x1ff;

/// The segments that hold a board.
const BLOCKS: usize = CELLS.div_ceil(8);

/// Every lane's candidates for each cell in reading order, and some padding.
pub type Cells<V> = [V; BLOCKS * 8];

/// One lane's candidates for each cell in reading order, and some padding.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Board([Segment; BLOCKS]);

impl Board {
    pub const EMPTY: Board = Board([[0; 8]; BLOCKS]);

    #[inline(always)]
    pub fn of(clues: &[Digits]) -> Board {
        let mut board = Board::EMPTY;
        for (cell, clue) in board.0.as_flattened_mut().iter_mut().zip(&clues[..CELLS]) {
            *cell = clue.bits() as i16;
        }
        board
    }

    pub fn to_clues(self) -> Vec<Digits> {
        self.0.as_flattened()[..CELLS].iter().map(|&cell| Digits::from_bits(cell as u32)).collect()
    }

    pub fn candidate_count(&self) -> u32 {
        self.0.as_flattened()[..CELLS].iter().map(|cell| cell.count_ones()).sum()
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, candidates: i16) {
        self.0.as_flattened_mut()[cell] = candidates;
    }
}

/// The board that each lane is working on, laid out half way between [`Board`] and [`Cells`].
///
/// A lane's board is copied in or out a segment at a time, and eight vectors in a row become
/// eight cells by a transposition that never crosses a segment.
#[repr(align(64))]
pub struct Table([[Segment; MAX_LANES]; BLOCKS]);

impl Default for Table {
    fn default() -> Table {
        Table([[[0; 8]; MAX_LANES]; BLOCKS])
    }
}

impl Table {
    #[inline(always)]
    pub fn copy_board<C: Cpu>(&self, lane: usize, board: &mut Board) {
        for (segment, block) in board.0.iter_mut().zip(&self.0) {
            *segment = block[slot::<C>(lane)];
        }
    }

    #[inline(always)]
    pub fn set_clues<C: Cpu>(&mut self, lane: usize, clues: &[Digits]) {
        self.set_board::<C>(lane, &Board::of(clues));
    }

    /// Writes the digits of a solved board.
    #[inline(always)]
    pub fn write_digits<C: Cpu>(&self, lane: usize, digits: &mut [u8]) {
        let mut board = Board::EMPTY;
        self.copy_board::<C>(lane, &mut board);
        for (digit, &bit) in digits[..CELLS].iter_mut().zip(board.0.as_flattened()) {
            // A float's exponent finds the bit, and vectorises where `trailing_zeros` does not.
            *digit = ((f32::from(bit).to_bits() >> 23) - 126) as u8;
        }
    }

    #[inline(always)]
    pub fn set_board<C: Cpu>(&mut self, lane: usize, board: &Board) {
        for (segment, block) in board.0.iter().zip(&mut self.0) {
            block[slot::<C>(lane)] = *segment;
        }
    }

    #[inline(always)]
    pub fn cell<C: Cpu>(&mut self, lane: usize, cell: usize) -> &mut i16 {
        &mut self.0[cell / 8][slot::<C>(lane)][cell % 8]
    }

    #[inline(always)]
    pub fn load<C: Cpu>(&self, cpu: C, cells: &mut Cells<C::Vector>) {
        for (block, cells) in self.0.iter().zip(cells.as_chunks_mut().0) {
            *cells = transpose(each!(i in 8 => cpu.load(&block[i * C::SEGMENTS..])));
        }
    }

    #[inline(always)]
    pub fn store<C: Cpu>(&mut self, cells: &Cells<C::Vector>) {
        for (block, cells) in self.0.iter_mut().zip(cells.as_chunks().0) {
            let rows = transpose(*cells);
            each!(i in 8 => rows[i].store(&mut block[i * C::SEGMENTS..]));
        }
    }
}

/// Where in each block a lane's segment lies.
#[inline(always)]
fn slot<C: Cpu>(lane: usize) -> usize {
    lane % 8 * C::SEGMENTS + lane / 8 % C::SEGMENTS
}

/// Transposes the 8x8 matrix in each segment: three perfect shuffles swap row and column.
#[inline(always)]
fn transpose<V: Vector>(rows: [V; 8]) -> [V; 8] {
    shuffle(shuffle(shuffle(rows)))
}

#[inline(always)]
fn shuffle<V: Vector>(rows: [V; 8]) -> [V; 8] {
    let pairs = each!(i in [0 1 2 3] => rows[i].interleave(rows[i + 4]));
    each!(i in 8 => pairs[i / 2][i % 2])
}
