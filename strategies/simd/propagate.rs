//! Deduction: a sweep visits each box in turn and narrows its cells in every lane at once.

use super::board::{ALL_DIGITS, CELLS, Cells};
use super::sets::{MiniLines, box_of, cell_of, is_empty, rest};
use super::vector::{Cpu, LaneSet, Vector, each};

/// The band and stack of each box in the order of a sweep. Successive boxes mostly share no line,
/// so the CPU can start on one before it has finished the last.
const SWEEP: [(usize, usize); 9] =
    [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (2, 0), (0, 2), (1, 0), (2, 1)];

/// Where deduction left the lanes. A lane in none of the sets is still making progress.
pub struct Verdict {
    pub refuted: LaneSet,
    pub solved: LaneSet,
    /// The last sweep fixed no new cell.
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
///
/// No lane stalls in fewer than two sweeps, which refute any clash among fixed cells.
#[inline(always)]
pub fn propagate<C: Cpu>(cpu: C, cells: &mut Cells<C::Vector>, busy: LaneSet) -> Verdict {
    let mut summary =
        each!(band in 3 => each!(stack in 3 => MiniLines::of(&box_of(cells, band, stack))));
    let mut fixed_before = cpu.splat(-1);
    let mut sound = busy;
    let mut is_first = true;
    loop {
        let Findings { fixed, least, placeable } = sweep(cpu, cells, &mut summary);
        sound &= placeable.equals(cpu.splat(ALL_DIGITS)).without(is_empty(cpu, least)).lanes();
        let solved = sound & fixed.equals(cpu.splat(CELLS as i16)).lanes();
        let stalled = sound & !solved & fixed.equals(fixed_before).lanes();
        let advancing = sound & !solved & !stalled;
        let a_third_waits = 3 * advancing.count_ones() <= 2 * busy.count_ones();
        if advancing == 0 || (a_third_waits && !is_first) {
            return Verdict { refuted: busy & !sound, solved, stalled };
        }
        (fixed_before, is_first) = (fixed, false);
    }
}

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
    for &(band, stack) in &SWEEP {
        let mut own = box_of(cells, band, stack);
        keep_what_neighbours_allow(&mut own, summary, band, stack);
        let lines = MiniLines::of(&own);
        findings.placeable = findings.placeable & (lines.rows[0] | lines.rows[1] | lines.rows[2]);
        fix_hidden_singles(cpu, &mut own, &lines);
        let claimed = claims(cpu, &own, &lines, &mut findings.fixed).others();
        own = each!(i in 9 => own[i].without(claimed.through(i)));

        let least = each!(i in 3 => own[i].min(own[i + 3]).min(own[i + 6]));
        findings.least = findings.least.min(least[0].min(least[1]).min(least[2]));
        each!(i in 9 => cells[cell_of(band, stack, i)] = own[i]);
        summary[band][stack] = MiniLines::of(&own);
    }
    findings
}

/// A digit stays in a mini-line only if the two boxes in line with it can take it in the other two
/// lines. This covers singles along rows and columns, and both kinds of locked candidates.
#[inline(always)]
fn keep_what_neighbours_allow<V: Vector>(
    own: &mut [V; 9],
    summary: &Summary<V>,
    band: usize,
    stack: usize,
) {
    const OTHERS: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];
    let ([left, right], [upper, lower]) = (OTHERS[stack], OTHERS[band]);
    let rows = completions(&summary[band][left].rows, &summary[band][right].rows);
    let columns = completions(&summary[upper][stack].columns, &summary[lower][stack].columns);
    *own = each!(i in 9 => own[i] & rows[i / 3] & columns[i % 3]);
}

/// For each of three lines, the digits that two boxes can place in the other two, one in each.
#[inline(always)]
fn completions<V: Vector>(first: &[V; 3], second: &[V; 3]) -> [V; 3] {
    each!(i in 3 => {
        let (j, k) = ((i + 1) % 3, (i + 2) % 3);
        (first[j] & second[k]) | (first[k] & second[j])
    })
}

/// A digit with one place in the box takes that cell. If two need the same cell, it keeps the
/// lower, and the next sweep finds that the other has no place.
#[inline(always)]
fn fix_hidden_singles<C: Cpu>(cpu: C, own: &mut [C::Vector; 9], lines: &MiniLines<C::Vector>) {
    let elsewhere = lines.others();
    *own = each!(i in 9 => {
        let only_here = own[i].without(elsewhere.through(i));
        only_here.without(only_here + cpu.splat(-1)) | (own[i] & is_empty(cpu, only_here))
    });
}

/// The digits that each mini-line must hold, and so denies to the rest of the box: those of its
/// fixed cells, which are counted in `fixed`, and all its candidates if it has only three.
#[inline(always)]
fn claims<C: Cpu>(
    cpu: C,
    own: &[C::Vector; 9],
    lines: &MiniLines<C::Vector>,
    fixed: &mut C::Vector,
) -> MiniLines<C::Vector> {
    let singles = MiniLines::of(&each!(i in 9 => {
        let is_single = is_empty(cpu, rest(cpu, own[i]));
        *fixed = *fixed - is_single;
        own[i] & is_single
    }));
    MiniLines {
        rows: each!(i in 3 => singles.rows[i] | if_at_most_three(cpu, lines.rows[i])),
        columns: each!(i in 3 => singles.columns[i] | if_at_most_three(cpu, lines.columns[i])),
    }
}

#[inline(always)]
fn if_at_most_three<C: Cpu>(cpu: C, digits: C::Vector) -> C::Vector {
    digits & is_empty(cpu, rest(cpu, rest(cpu, rest(cpu, digits))))
}
