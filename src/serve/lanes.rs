//! Running the engine off the async thread, a bounded number of jobs at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::Semaphore;

use super::refusal::Refusal;
use crate::solver::Stop;

const QUICK_AT_ONCE: usize = 4;

/// Keystrokes have a lane of their own, so that they never wait behind a search.
#[derive(Clone, Copy)]
pub(super) enum Lane {
    Quick,
    Search,
}

pub(super) struct Lanes([Arc<Semaphore>; 2]);

/// Set when the request's future is dropped, which is how a client's leaving shows.
#[derive(Default)]
struct Departure(Arc<AtomicBool>);

impl Drop for Departure {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Lanes {
    pub fn new(searches: usize) -> Lanes {
        Lanes([QUICK_AT_ONCE, searches].map(|places| Arc::new(Semaphore::new(places))))
    }

    /// Waits up to `time_limit` for a place, and gives `work` as long again.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        time_limit: Option<Duration>,
        work: impl FnOnce(Stop) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.0[lane as usize].clone().acquire_owned();
        let Ok(Ok(place)) = tokio::time::timeout(time_limit.unwrap_or(Duration::MAX), turn).await
        else {
            let message = "the server is busy with other searches; try again";
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message));
        };
        let departure = Departure::default();
        let has_left = departure.0.clone();
        let stop = time_limit.map_or_else(Stop::never, Stop::after);
        let stop = stop.or_when(move || has_left.load(Ordering::Relaxed));
        let done = tokio::task::spawn_blocking(move || {
            // The place is held until the work ends, not merely until its client leaves.
            let _place = place;
            work(stop)
        });
        done.await.map_err(|panic| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, panic))
    }
}
