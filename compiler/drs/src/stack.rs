//! Keeps deep recursion off the end of the thread's stack.

/// More than any stretch of calls between two checks needs, in a debug build.
const RED_ZONE: usize = 512 << 10;
const SEGMENT: usize = 8 << 20;

/// Runs `work`, on a new stack segment if the current one is nearly full.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE, SEGMENT, work)
}
