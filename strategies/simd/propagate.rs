//! Deduction: a sweep visits each box in turn and narrows its cells in every lane at once.

use super::board::{ALL_DIGITS, CELLS, Cells};
use super::sets::{MiniLines, box_of, cell_of, is_empty, rest};
use super::vector::{Cpu, LaneSet, Vector, each};

/// Once a puzzle has needed a guess, a sweep that fixes no more cells than this counts as a stall.
/// The guesses that this adds cost less than the sweeps that it saves.
const SLOW_GAIN: i16 = 2;

/// Where deduction left the lanes. A lane in none of the sets is still making progress.
pub struct Verdict {
    pub refuted: LaneSet,
    pub solved: LaneSet,
    /// The last sweep fixed too few new cells.
    pub stalled: LaneSet,
}

/// The candidates of the mini-lines of every box, by band and stack.
type Summary<V> = [[MiniLines<V>; 3]; 3];

/// What one sweep saw.
struct Findings<V> {
    /// The number of cells with one candidate.
    fixed: V,
    /// Zero if some cell has no candidate.
    least: V,
    /// The digits that have a place in every box.
    placeable: V,
}

/// Sweeps until so many of the `busy` lanes wait for a decision that it pays to attend to them.
/// The `guessing` lanes are those whose puzzles have needed a guess.
///
/// No lane stalls in fewer than two sweeps, which refute any clash among fixed cells.
#[inline(always)]
pub fn propagate<C: Cpu>(
    cpu: C,
    cells: &mut Cells<C::Vector>,
    busy: LaneSet,
    guessing: LaneSet,
) -> Verdict {
    // A sweep starts with the boxes on the diagonal, and writes their summaries before any is read.
    let mut summary = each!(band in 3 => each!(stack in 3 => {
        MiniLines::of(&if band == stack { [cpu.splat(0); 9] } else { box_of(cells, band, stack) })
    }));
    let mut fixed_before = cpu.splat(-1 - SLOW_GAIN);
    let mut sound = busy;
    let mut is_first = true;
    loop {
        let Findings { fixed, least, placeable } = sweep(cpu, cells, &mut summary);
        sound &= placeable.equals(cpu.splat(ALL_DIGITS)).without(is_empty(cpu, least)).lanes();
        let solved = sound & fixed.equals(cpu.splat(CELLS as i16)).lanes();
        let gain = fixed - fixed_before;
        let slow = gain.min(cpu.splat(SLOW_GAIN)).equals(gain).lanes();
        let stalled = sound & !solved & (is_empty(cpu, gain).lanes() | slow & guessing);
        let advancing = sound & !solved & !stalled;
        let a_third_waits = 3 * advancing.count_ones() <= 2 * busy.count_ones();
        if advancing == 0 || (a_third_waits && !is_first) {
            return Verdict { refuted: busy & !sound, solved, stalled };
        }
        fixed_before = fixed;
        is_first = false;
    }
}

/// Visits the boxes by diagonals. The three of a diagonal share no line, so the CPU can start on
/// one before it has finished the last.
///
/// A sweep that finds all cells fixed and none empty proves a solution: within a box a repeated
/// digit empties its cells, and the last box of each band and stack is checked against the others.
#[inline(always)]
fn sweep<C: Cpu>(
    cpu: C,
    cells: &mut Cells<C::Vector>,
    summary: &mut Summary<C::Vector>,
) -> Findings<C::Vector> {
    let all = cpu.splat(ALL_DIGITS);
    let mut findings = Findings { fixed: cpu.splat(0), least: all, placeable: all };
    for diagonal in 0..3 {
        let stacks = each!(band in 3 => (band + diagonal) % 3);
        each!(band in 3 => {
            let mut own = box_of(cells, band, stacks[band]);
            let in_band = each!(i in [1 2] => &summary[band][stacks[(band + i) % 3]].rows);
            let in_stack = each!(i in [1 2] => &summary[(band + i) % 3][stacks[band]].columns);
            keep_what_neighbours_allow(&mut own, in_band, in_stack);
            deduce_within_box(cpu, &mut own, &mut findings);
            each!(i in 9 => cells[cell_of(band, stacks[band], i)] = own[i]);
            summary[band][stacks[band]] = MiniLines::of(&own);
        });
    }
    findings
}

/// A digit stays in a mini-line only if the two boxes in line with it can take it in the other two
/// lines. This covers singles along rows and columns, and both kinds of locked candidates.
#[inline(always)]
fn keep_what_neighbours_allow<V: Vector>(
    own: &mut [V; 9],
    in_band: [&[V; 3]; 2],
    in_stack: [&[V; 3]; 2],
) {
    let (rows, columns) = (completions(in_band), completions(in_stack));
    *own = each!(i in 9 => own[i] & rows[i / 3] & columns[i % 3]);
}

/// For each of three lines, the digits that two boxes can place in the other two, one in each.
#[inline(always)]
fn completions<V: Vector>([first, second]: [&[V; 3]; 2]) -> [V; 3] {
    each!(i in 3 => {
        let (j, k) = ((i + 1) % 3, (i + 2) % 3);
        (first[j] & second[k]) | (first[k] & second[j])
    })
}

#[inline(always)]
fn deduce_within_box<C: Cpu>(cpu: C, own: &mut [C::Vector; 9], findings: &mut Findings<C::Vector>) {
    let lines = MiniLines::of(own);
    findings.placeable = findings.placeable & (lines.rows[0] | lines.rows[1] | lines.rows[2]);
    fix_hidden_singles(own, &lines);
    clear_fixed_digits(cpu, own, &mut findings.fixed);
    let least = each!(i in 3 => own[i].min(own[i + 3]).min(own[i + 6]));
    findings.least = findings.least.min(least[0].min(least[1]).min(least[2]));
}

/// A digit with one place in the box takes that cell. If two need the same cell it keeps both, and
/// the board is refuted when the cell is fixed.
#[inline(always)]
fn fix_hidden_singles<V: Vector>(own: &mut [V; 9], lines: &MiniLines<V>) {
    let repeated = in_two_or_more(&lines.rows) | in_two_or_more(&lines.columns);
    *own = each!(i in 9 => own[i].without(repeated.if_any(own[i].without(repeated))));
}

#[inline(always)]
fn in_two_or_more<V: Vector>(&[first, second, third]: &[V; 3]) -> V {
    (first & second) | ((first | second) & third)
}

/// Takes each fixed cell's digit from the rest of the box, and adds their number to `fixed`.
#[inline(always)]
fn clear_fixed_digits<C: Cpu>(cpu: C, own: &mut [C::Vector; 9], fixed: &mut C::Vector) {
    let singles = MiniLines::of(&each!(i in 9 => {
        let is_single = is_empty(cpu, rest(cpu, own[i]));
        *fixed = *fixed - is_single;
        own[i] & is_single
    }));
    let elsewhere = singles.others();
    *own = each!(i in 9 => own[i].without(elsewhere.through(i)));
}
