//! The search: every lane walks a tree of its own, depth first, and all deduce together.

use std::collections::VecDeque;
use std::marker::PhantomData;

use super::board::{Board, Table};
use super::branch::choose;
use super::propagate::propagate;
use super::puzzles::Puzzles;
use super::vector::{Cpu, LaneSet, MAX_LANES};
use crate::Halt;

/// Each lane's untried branches, oldest first.
pub type Stacks = [VecDeque<Board>; MAX_LANES];

/// Searches all the puzzles, in rounds: deduce in vectors, then attend to the lanes that wait.
#[inline(always)]
pub fn search<C: Cpu>(cpu: C, stacks: &mut Stacks, puzzles: &mut Puzzles<'_, '_>) {
    let mut table = Table::EMPTY;
    let mut lanes = Lanes::<C>::new(&mut table, stacks, puzzles);
    let mut cells = [cpu.splat(0); _];
    loop {
        lanes.employ_idle();
        if lanes.busy == 0 {
            return;
        }
        lanes.table.load(cpu, &mut cells);
        let verdict = propagate(cpu, &mut cells, lanes.busy);
        lanes.table.store::<C>(&cells);

        // A halt idles every lane of its puzzle, so each step checks that its lane is still busy.
        for lane in members(verdict.solved) {
            lanes.report(lane);
        }
        for lane in members((verdict.solved | verdict.refuted) & lanes.busy) {
            lanes.backtrack(lane);
        }
        if verdict.stalled & lanes.busy != 0 {
            let choices = choose(cpu, &cells);
            for lane in members(verdict.stalled) {
                lanes.guess(lane, choices.cell(lane));
            }
        }
    }
}

/// Who works on what. An idle lane's board is litter, and its stack is empty.
struct Lanes<'s, 'a, 'b, C> {
    table: &'s mut Table,
    stacks: &'s mut Stacks,
    puzzles: &'s mut Puzzles<'a, 'b>,
    puzzle_of: [usize; MAX_LANES],
    busy: LaneSet,
    /// The number of puzzles handed out.
    started: usize,
    /// Whether any puzzle has been spread over several lanes.
    sharing: bool,
    cpu: PhantomData<C>,
}

impl<'s, 'a, 'b, C: Cpu> Lanes<'s, 'a, 'b, C> {
    const ALL: LaneSet = LaneSet::MAX >> (MAX_LANES - C::LANES);

    #[inline(always)]
    fn new(table: &'s mut Table, stacks: &'s mut Stacks, puzzles: &'s mut Puzzles<'a, 'b>) -> Self {
        let mut lanes = Lanes {
            table,
            stacks,
            puzzles,
            puzzle_of: [0; MAX_LANES],
            busy: 0,
            started: 0,
            sharing: false,
            cpu: PhantomData,
        };
        if matches!(lanes.puzzles, Puzzles::One { .. }) {
            lanes.sharing = true;
            for lane in 0..C::LANES {
                if let Some(branch) = lanes.stacks[lane].pop_back() {
                    lanes.start(lane, 0, &branch);
                }
            }
        }
        lanes
    }

    /// Gives each idle lane a new puzzle or, when there are no more, a part of one.
    #[inline(always)]
    fn employ_idle(&mut self) {
        for lane in members(Self::ALL & !self.busy) {
            let Some(board) = self.puzzles.board(self.started) else {
                return self.share_branches();
            };
            self.start(lane, self.started, &board);
            self.started += 1;
        }
    }

    /// Moves the oldest untried branches, which tend to be the largest, to idle lanes.
    #[inline(always)]
    fn share_branches(&mut self) {
        let mut idle = members(Self::ALL & !self.busy);
        for donor in members(self.busy) {
            while let Some(&branch) = self.stacks[donor].front() {
                let Some(lane) = idle.next() else { return };
                self.stacks[donor].pop_front();
                self.start(lane, self.puzzle_of[donor], &branch);
                self.sharing = true;
            }
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, puzzle: usize, board: &Board) {
        self.table.set_board::<C>(lane, board);
        self.puzzle_of[lane] = puzzle;
        self.busy |= 1 << lane;
    }

    #[inline(always)]
    fn report(&mut self, lane: usize) {
        if !self.is_busy(lane) {
            return;
        }
        let reported = self.puzzles.found(
            self.puzzle_of[lane],
            #[inline(always)]
            |digits| self.table.board::<C>(lane).write_digits(digits),
        );
        if let Err(halt) = reported {
            self.abandon(lane, halt);
        }
    }

    /// Tries the cell's lowest candidate, and keeps the others as a branch for later.
    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize) {
        if !self.is_busy(lane) {
            return;
        }
        if let Err(halt) = self.puzzles.guess(self.puzzle_of[lane]) {
            return self.abandon(lane, halt);
        }
        let mut branch = self.table.board::<C>(lane);
        let candidates = self.table.cell::<C>(lane, cell);
        let others = *candidates & (*candidates - 1);
        branch.set(cell, others);
        *candidates ^= others;
        self.stacks[lane].push_back(branch);
    }

    /// Takes up the newest untried branch. A puzzle is exhausted when its last lane has none.
    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        if let Some(branch) = self.stacks[lane].back() {
            self.table.set_board::<C>(lane, branch);
            self.stacks[lane].pop_back();
        } else {
            self.busy &= !(1 << lane);
            if self.partners(lane).next().is_none() {
                self.puzzles.finish(self.puzzle_of[lane], Ok(()));
            }
        }
    }

    /// Ends all work on the lane's puzzle. A lone puzzle keeps its branches, to be resumed.
    #[inline(always)]
    fn abandon(&mut self, lane: usize, halt: Halt) {
        let team = self.partners(lane).fold(1 << lane, |team, partner| team | 1 << partner);
        for member in members(team) {
            match self.puzzles {
                Puzzles::One { .. } => self.stacks[member].push_back(self.table.board::<C>(member)),
                Puzzles::Many(_) => self.stacks[member].clear(),
            }
        }
        self.busy &= !team;
        self.puzzles.finish(self.puzzle_of[lane], Err(halt));
    }

    /// The other busy lanes that work on the same puzzle.
    #[inline(always)]
    fn partners(&self, lane: usize) -> impl Iterator<Item = usize> {
        members(if self.sharing { self.busy & !(1 << lane) } else { 0 })
            .filter(move |&other| self.puzzle_of[other] == self.puzzle_of[lane])
    }

    #[inline(always)]
    fn is_busy(&self, lane: usize) -> bool {
        self.busy & 1 << lane != 0
    }
}

#[inline(always)]
fn members(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}
