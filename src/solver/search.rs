//! A solver's line back to the library during one search.

use std::fmt;
use std::ops::ControlFlow;

use super::hand_over::Stage;
use super::outcome::{End, Tally};
use super::stop::{Deadline, Stop};

/// Guesses and solutions between two looks at the stop condition: a look may read a clock.
const EVENTS_PER_POLL: u32 = 64;

/// The order to end a search now. Only a [`Search`] makes one; return it with `?`.
///
/// [`Solver`](super::Solver) has an example.
#[derive(Debug)]
pub struct Halt(());

/// What the library keeps for one puzzle while it is searched.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub tally: Tally,
    pub deadline: Deadline,
    pub events_since_poll: u32,
}

pub(super) type Listener<'a> = dyn FnMut(&[u8]) -> ControlFlow<()> + 'a;

/// Which solutions the caller wants to see.
pub(super) enum Wanted<'a> {
    None,
    First,
    Each(&'a mut Listener<'a>),
}

impl Wanted<'_> {
    #[inline]
    pub fn reborrow(&mut self) -> Wanted<'_> {
        match self {
            Wanted::None => Wanted::None,
            Wanted::First => Wanted::First,
            Wanted::Each(listener) => Wanted::Each(&mut **listener),
        }
    }
}

/// What a [`Solver`](super::Solver) reports to: it holds the limit, the stop condition and the
/// counters.
///
/// [`Solver`](super::Solver) has an example.
pub struct Search<'a> {
    pub(super) progress: &'a mut Progress,
    pub(super) limit: u64,
    pub(super) stop: &'a Stop,
    pub(super) solution: &'a mut [u8],
    pub(super) wanted: Wanted<'a>,
    /// The hand-overs under way, outermost first.
    pub(super) stages: Option<&'a mut Vec<Stage>>,
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("tally", &self.progress.tally).finish_non_exhaustive()
    }
}

impl Search<'_> {
    /// Reports a solution. `write` gives each variable its value, and is called only if this
    /// solution has to be seen, so counting builds no grids.
    #[inline]
    pub fn found(&mut self, write: impl FnOnce(&mut [u8])) -> Result<(), Halt> {
        if self.progress.tally.end != End::Unfinished {
            return Err(Halt(()));
        }
        if self.stages.as_ref().is_some_and(|stages| stages.iter().any(Stage::is_watching)) {
            let mut solution = vec![0; self.solution.len()];
            write(&mut solution);
            return self.report_if_new(&solution);
        }
        self.report(write)
    }

    #[cold]
    fn report_if_new(&mut self, solution: &[u8]) -> Result<(), Halt> {
        let mut stages = self.stages.iter_mut().flat_map(|stages| stages.iter_mut().rev());
        if stages.all(|stage| stage.admits(solution)) {
            self.report(|values| values.copy_from_slice(solution))
        } else {
            self.count_event()
        }
    }

    #[inline]
    fn report(&mut self, write: impl FnOnce(&mut [u8])) -> Result<(), Halt> {
        self.progress.tally.solutions += 1;
        match &mut self.wanted {
            Wanted::First if self.progress.tally.solutions == 1 => write(self.solution),
            Wanted::First | Wanted::None => {}
            Wanted::Each(listener) => {
                write(self.solution);
                if listener(self.solution).is_break() {
                    return Err(self.halt(End::Limit));
                }
            }
        }
        if self.progress.tally.solutions >= self.limit {
            return Err(self.halt(End::Limit));
        }
        self.count_event()
    }

    /// Counts a choice that may have to be undone, and now and then [polls](Search::poll).
    #[inline]
    pub fn guess(&mut self) -> Result<(), Halt> {
        if let Some(stages) = &mut self.stages
            && !stages.iter_mut().all(Stage::affords_guess)
        {
            return Err(Halt(()));
        }
        self.progress.tally.guesses += 1;
        self.count_event()
    }

    /// Looks at the stop condition. A solver that can run for a millisecond without a guess or a
    /// solution calls this instead. A puzzle's time runs from the first look.
    pub fn poll(&mut self) -> Result<(), Halt> {
        self.progress.events_since_poll = 0;
        if self.stop.reached(&mut self.progress.deadline) { Err(self.give_up()) } else { Ok(()) }
    }

    /// Ends the search as stopped, for a solver that cannot go on.
    pub fn give_up(&mut self) -> Halt {
        self.halt(End::Stopped)
    }

    #[inline]
    fn count_event(&mut self) -> Result<(), Halt> {
        self.progress.events_since_poll += 1;
        if self.progress.events_since_poll < EVENTS_PER_POLL { Ok(()) } else { self.poll() }
    }

    #[inline]
    fn halt(&mut self, end: End) -> Halt {
        self.progress.tally.finish(end);
        Halt(())
    }
}
