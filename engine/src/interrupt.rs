//! Stopping an evaluation from outside.
//!
//! The engine reads no clock and starts no timer. It polls a test that the caller supplies, after
//! each so much work, so the hot loops only count.

use std::cell::Cell;
use std::sync::Arc;

use crate::settings::Limit;

/// The work between two polls, in probes.
pub(crate) const POLL_INTERVAL: u64 = 1 << 14;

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
