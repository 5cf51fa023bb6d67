//! Warnings about texts that cannot mean what they say.

pub(super) mod wording;
