//! Keeps the rules of a deeply nested sentence within a size.

/// How many conditions one phrase may come to. Each "every" and each count repeats the phrases
/// inside it, so nesting them would otherwise grow without bound.
pub const MAX_CONDITIONS: usize = 5_000;
