//! The library's one use of the system clock. It stands outside the core, which must also run
//! where there is none.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::solver::Stop;

impl Stop {
    /// Gives up on each puzzle after `allowed`, by the system's clock.
    pub fn after(allowed: Duration) -> Stop {
        Stop::after_by_clock(allowed, now)
    }
}

/// The time since the first call.
pub(crate) fn now() -> Duration {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
}
