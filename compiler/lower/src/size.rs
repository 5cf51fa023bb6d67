//! Keeps a deeply nested sentence within the stack, and its rules within a size.

/// How many conditions one phrase may come to. Each "every" and each count repeats the phrases
/// inside it, so nesting them would otherwise grow without bound.
pub const MAX_CONDITIONS: usize = 5_000;

/// Runs `work`, on a new stack segment if less than 512 KiB of the current one is left.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(512 << 10, 8 << 20, work)
}
