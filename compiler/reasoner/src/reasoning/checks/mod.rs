//! Warnings about texts that cannot mean what they say.

mod known_names;
pub(super) mod policy_wording;
mod schema;
mod wording;

pub(crate) use schema::{Expectations, dimension, yes_or_no};
pub(crate) use wording::drop_repeated_generics;
