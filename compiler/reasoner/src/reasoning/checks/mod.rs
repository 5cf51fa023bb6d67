//! Warnings about texts that cannot mean what they say.

mod known_names;
pub(super) mod schema;
pub(super) mod wording;
