//! The threads of a database. They start when the first large job comes, and small jobs never
//! leave the caller's thread.
//!
//! Clones of a database share the threads, but no caller ever waits for them. While one job has
//! them, a job of another clone runs on its caller's thread, where it can be interrupted.

use std::cell::Cell;
use std::cmp::Ordering;
use std::sync::{Arc, Mutex, OnceLock, TryLockError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Below this many rows or probes, waking another thread costs more than it saves.
const LARGE_JOB: usize = 8192;
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// Whether a job of this size should be divided. Never outside `Workers::run`, so that we do not
/// use a pool that belongs to the caller.
pub(crate) fn worth_sharing(size: usize) -> bool {
    size >= LARGE_JOB && IS_WORKER.get()
}

/// The result of `task` for each item, in order. Together they touch about `size` rows.
pub(crate) fn map_each<T: Send, R: Send>(
    items: Vec<T>,
    size: usize,
    task: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    match worth_sharing(size) {
        true => items.into_par_iter().with_max_len(1).map(task).collect(),
        false => items.into_iter().map(task).collect(),
    }
}

/// Threads, which start when they are first needed.
#[derive(Clone)]
pub struct Workers {
    threads: usize,
    /// Locked by the job that has the threads.
    pool: Arc<OnceLock<Option<Mutex<ThreadPool>>>>,
}

impl Workers {
    /// 0 means one for each core.
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            pool: Arc::default(),
        }
    }

    /// The result of `task` for each item, in order. Together they touch about `size` rows.
    pub fn map<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        size: usize,
        task: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        let items = Vec::from_iter(items);
        self.run(size, || map_each(items, size, task))
    }

    /// Sorts on all threads. Equal items may change places.
    pub fn sort<T: Send>(&self, items: &mut [T], order: impl Fn(&T, &T) -> Ordering + Send + Sync) {
        self.run(items.len(), || match worth_sharing(items.len()) {
            true => items.par_sort_unstable_by(order),
            false => items.sort_unstable_by(order),
        });
    }

    /// Runs `job`, which may then divide itself if it is large.
    pub(crate) fn run<T: Send>(&self, size: usize, job: impl FnOnce() -> T + Send) -> T {
        let pool = self.pool(size).and_then(|pool| match pool.try_lock() {
            Ok(pool) => Some(pool),
            // The panic of a job does the threads no harm.
            Err(TryLockError::Poisoned(pool)) => Some(pool.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        });
        match &pool {
            Some(pool) => pool.install(job),
            None => job(),
        }
    }

    fn pool(&self, size: usize) -> Option<&Mutex<ThreadPool>> {
        if size < LARGE_JOB {
            return None;
        }
        let start = || {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let threads = match self.threads {
                0 => cores,
                asked => asked.min(4 * cores),
            };
            let builder = ThreadPoolBuilder::new()
                .num_threads(threads)
                .stack_size(STACK_BYTES)
                .start_handler(|_| IS_WORKER.set(true));
            // If the system refuses more threads, this one does the work.
            (threads > 1)
                .then(|| builder.build().ok().map(Mutex::new))
                .flatten()
        };
        self.pool.get_or_init(start).as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_runs_on_its_own_thread_while_another_has_the_pool() {
        let workers = Workers::new(2);
        let is_shared = || workers.clone().run(LARGE_JOB, || worth_sharing(LARGE_JOB));
        let meanwhile = || std::thread::scope(|scope| scope.spawn(is_shared).join().unwrap());
        assert!(!workers.run(LARGE_JOB, meanwhile));
        assert!(is_shared());
    }
}
