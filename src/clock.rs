//! The library's one use of the system clock. It stands outside the core, which must also run
//! where there is none.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::solver::Stop;

impl Stop {
    /// Gives up on each puzzle after `allowed`, by the system's clock.
    pub fn after(allowed: Duration) -> Stop {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        Stop::after_by_clock(allowed, || EPOCH.elapsed())
    }
}
