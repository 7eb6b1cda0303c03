//! Classic 9x9 puzzles in lockstep, one in each 16-bit lane of a vector. See `docs/simd.md`.

mod board;
mod branch;
mod classic;
mod lanes;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod native;
mod portable;
mod propagate;
mod puzzles;
mod sets;
#[cfg(test)]
mod tests;
mod vector;

use std::collections::VecDeque;

use board::Board;
use lanes::Stacks;
use puzzles::Puzzles;
use vector::Cpu;

use super::resumable::Resumable;
use crate::{Backend, Batch, Digits, Halt, Model, Search, Solver, Unsupported};

pub(crate) struct Simd;

impl Backend for Simd {
    fn name(&self) -> &str {
        "simd"
    }

    fn description(&self) -> &str {
        "Many puzzles or branches at once in vector registers. Accepts classic 9x9 puzzles."
    }

    fn compile(&self, model: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        Ok(self.compile_resumable(model)?)
    }
}

impl Simd {
    pub(super) fn compile_resumable(
        &self,
        model: &Model,
    ) -> Result<Box<dyn Resumable>, Unsupported> {
        classic::check(model).map_err(|what| Unsupported::new(self, what))?;
        Ok(PATHS.iter().find_map(|path| path()).expect("the portable path runs anywhere"))
    }
}

/// Makes a solver for one instruction set, if the CPU has it.
type Path = fn() -> Option<Box<dyn Resumable>>;

/// The fastest comes first.
const PATHS: &[Path] = &[
    #[cfg(target_arch = "x86_64")]
    || native::avx512::Avx512::detect().map(Lockstep::boxed),
    #[cfg(target_arch = "x86_64")]
    || native::avx2::Avx2::detect().map(Lockstep::boxed),
    #[cfg(target_arch = "x86_64")]
    || native::sse2::Sse2::detect().map(Lockstep::boxed),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    || native::neon::Neon::detect().map(Lockstep::boxed),
    || Some(Lockstep::boxed(portable::Portable)),
];

struct Lockstep<C> {
    cpu: C,
    stacks: Stacks,
}

impl<C: Cpu + 'static> Lockstep<C> {
    fn boxed(cpu: C) -> Box<dyn Resumable> {
        Box::new(Lockstep { cpu, stacks: Stacks::default() })
    }
}

impl<C: Cpu> Solver for Lockstep<C> {
    fn search(&mut self, clues: &[Digits], search: &mut Search<'_>) -> Result<(), Halt> {
        self.stacks.iter_mut().for_each(VecDeque::clear);
        self.stacks[0].push_back(Board::of(clues));
        self.resume(search)
    }

    fn search_batch(&mut self, batch: &mut Batch<'_>) {
        self.stacks.iter_mut().for_each(VecDeque::clear);
        self.cpu.search(&mut self.stacks, &mut Puzzles::Many(batch));
    }
}

impl<C: Cpu> Resumable for Lockstep<C> {
    fn resume(&mut self, search: &mut Search<'_>) -> Result<(), Halt> {
        let mut result = Ok(());
        self.cpu.search(&mut self.stacks, &mut Puzzles::One { search, result: &mut result });
        result
    }
}
