//! Long work that leaves the interpreter free, and that Ctrl-C ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

/// The command line's threads have as much, for deep searches.
pub const STACK_SIZE: usize = 8 << 20;

/// Set once the work is to end early.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs `work` on a thread of its own, since Python handles signals only on the calling one.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(Interrupt) -> T + Send) -> PyResult<T> {
    const POLL: Duration = Duration::from_millis(50);
    let interrupt = Interrupt::default();
    let (sender, receiver) = mpsc::channel::<()>();
    let receiver = Mutex::new(receiver);
    let has_ended = || {
        let waited = receiver.lock().map(|receiver| receiver.recv_timeout(POLL));
        !matches!(waited, Ok(Err(mpsc::RecvTimeoutError::Timeout)))
    };
    thread::scope(|scope| {
        let flag = interrupt.clone();
        let worker =
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                // Dropping the sender, even in a panic, wakes the calling thread.
                let _sender = sender;
                work(flag)
            })?;
        let mut signalled = Ok(());
        while signalled.is_ok() && !py.detach(has_ended) {
            signalled = py.check_signals();
        }
        interrupt.set();
        let result = py.detach(|| worker.join());
        signalled.map(|()| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
