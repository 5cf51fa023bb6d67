//! Stopping an evaluation from outside.
//!
//! The engine reads no clock and starts no timer. It polls a test that the caller supplies, after
//! each so much work, so the hot loops only count.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::settings::Limit;

/// The work between two polls, in probes.
pub(crate) const POLL_INTERVAL: u64 = 1 << 14;

/// A flag that another thread or a signal handler can set. Its clones are the same flag.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Lets evaluation run again.
    pub fn reset(&self) {
        self.0.store(false, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A reason to stop that may arise at any time. The default never stops anything.
///
/// A call that is stopped fails with the `Limit`, and leaves the database right: a change is
/// undone, and a relation that was not finished is computed afresh when it is next required.
#[derive(Clone, Default)]
pub struct Interrupt(Option<Arc<dyn Fn() -> Option<Limit> + Send + Sync>>);

impl Interrupt {
    /// Stops when `test` gives a limit. Any thread of an evaluation may call `test`.
    pub fn when(test: impl Fn() -> Option<Limit> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(test)))
    }

    /// Stops with `Limit::Cancelled` while `cancellation` is set.
    pub fn on(cancellation: Cancellation) -> Self {
        Self::when(move || cancellation.is_cancelled().then_some(Limit::Cancelled))
    }

    /// Stops with `Limit::Time` once `clock` has advanced by `allowed` from what it shows at this
    /// call. `clock` gives the time since any fixed moment.
    pub fn after(allowed: Duration, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        let deadline = clock().saturating_add(allowed);
        Self::when(move || (clock() >= deadline).then_some(Limit::Time(allowed)))
    }

    /// Stops for either reason. If both hold, the limit is that of `self`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        match (self.0, other.0) {
            (Some(first), Some(second)) => Self::when(move || first().or_else(&*second)),
            (first, second) => Self(first.or(second)),
        }
    }

    /// Fails if it is time to stop.
    pub fn poll(&self) -> Result<(), Limit> {
        self.0.as_ref().and_then(|test| test()).map_or(Ok(()), Err)
    }
}

/// Polls an interrupt for one thread: at the first work, and then once in each `POLL_INTERVAL`.
/// Once stopped it stays stopped, so that a search can unwind and report the limit at the end.
pub(crate) struct Poller<'a> {
    interrupt: &'a Interrupt,
    work_until_poll: Cell<u64>,
    status: Cell<Result<(), Limit>>,
}

impl<'a> Poller<'a> {
    pub fn new(interrupt: &'a Interrupt) -> Self {
        Self {
            interrupt,
            work_until_poll: Cell::new(0),
            status: Cell::new(Ok(())),
        }
    }

    #[inline]
    pub fn spend(&self, work: u64) -> Result<(), Limit> {
        match self.work_until_poll.get().checked_sub(work) {
            Some(left) => self.work_until_poll.set(left),
            None => return self.poll(),
        }
        Ok(())
    }

    #[cold]
    fn poll(&self) -> Result<(), Limit> {
        let status = self.status().and_then(|()| self.interrupt.poll());
        self.status.set(status);
        (self.work_until_poll).set(status.map_or(0, |()| POLL_INTERVAL));
        status
    }

    /// Fails if an earlier poll did.
    pub fn status(&self) -> Result<(), Limit> {
        self.status.get()
    }
}
