//! The threads of a database. They start when the first large job comes, and small jobs never
//! leave the caller's thread.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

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

#[derive(Clone)]
pub(crate) struct Workers {
    /// 0 means one for each core.
    threads: usize,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            pool: Arc::default(),
        }
    }

    /// Runs `job`, which may then divide itself if it is large.
    pub fn run<T: Send>(&self, size: usize, job: impl FnOnce() -> T + Send) -> T {
        match self.pool(size) {
            Some(pool) => pool.install(job),
            None => job(),
        }
    }

    fn pool(&self, size: usize) -> Option<&ThreadPool> {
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
            (threads > 1).then(|| builder.build().ok()).flatten()
        };
        self.pool.get_or_init(start).as_ref()
    }
}
