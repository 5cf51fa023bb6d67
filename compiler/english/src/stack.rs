//! Keeps deep recursion off the end of the thread's stack.

/// More than any stretch of calls between two checks needs, in a debug build.
const RED_ZONE: usize = 256 * 1024;
const SEGMENT: usize = 4 * 1024 * 1024;

/// Runs `work`, on a new stack segment if the current one is nearly full.
pub(crate) fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE, SEGMENT, work)
}
