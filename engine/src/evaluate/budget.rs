//! What one run of a plan may spend. The threads of the run draw on it together.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::program::Origin;
use crate::settings::{Counters, Limit, Progress, Settings};

/// Work between two reports of progress.
pub(super) const REPORT_INTERVAL: u64 = 1 << 22;

/// Amounts of what the limits bound.
#[derive(Clone, Copy, Default)]
pub(super) struct Spending {
    pub facts: u64,
    pub bytes: u64,
    pub work: u64,
}

impl Spending {
    /// Something that took `before` bytes now takes `after`.
    pub fn resize(&mut self, before: usize, after: usize) {
        self.bytes = (self.bytes + after as u64).saturating_sub(before as u64);
    }

    /// `work` is bounded only in a recursion that `is_open`: one that makes new values.
    pub fn check(self, settings: &Settings, is_open: bool) -> Result<(), Limit> {
        if self.facts > settings.max_facts {
            Err(Limit::Facts(settings.max_facts))
        } else if self.bytes > settings.max_memory {
            Err(Limit::Memory(settings.max_memory))
        } else if is_open && self.work > settings.max_open_work {
            Err(Limit::OpenRecursion)
        } else {
            Ok(())
        }
    }
}

pub(super) struct Budget<'a> {
    pub settings: &'a Settings,
    pub origin: Origin,
    pub is_open: bool,
    /// What had been spent and counted before this run.
    pub before: Spending,
    pub counters: &'a Counters,
    /// What this run has spent.
    pub bytes: AtomicU64,
    pub work: AtomicU64,
}

impl Budget<'_> {
    /// What the run has spent, for `reset`.
    pub fn mark(&self) -> (u64, u64) {
        (self.bytes.load(Relaxed), self.work.load(Relaxed))
    }

    /// Forgets what threads have reported, once their results are taken over or dropped.
    pub fn reset(&self, (bytes, work): (u64, u64)) {
        self.bytes.store(bytes, Relaxed);
        self.work.store(work, Relaxed);
    }

    /// One thread has spent `now`, of which it has reported `reported`.
    pub fn report(&self, reported: Spending, now: Spending) -> Result<(), Limit> {
        let add = |total: &AtomicU64, more: u64| total.fetch_add(more, Relaxed).wrapping_add(more);
        let bytes = add(&self.bytes, now.bytes.wrapping_sub(reported.bytes));
        let done = now.work - reported.work;
        let work = add(&self.work, done);
        if let Some(progress) = &self.settings.progress
            && work / REPORT_INTERVAL > (work - done) / REPORT_INTERVAL
        {
            let mut counters = *self.counters;
            counters.probes += work;
            counters.new += now.facts;
            let origin = self.origin;
            progress(&Progress { origin, counters });
        }
        let total = Spending {
            // Threads may have found the same facts, so theirs are not added up.
            facts: self.before.facts + now.facts,
            bytes: self.before.bytes + bytes,
            work: self.before.work + work,
        };
        self.settings.interrupt.poll()?;
        total.check(self.settings, self.is_open)
    }
}
