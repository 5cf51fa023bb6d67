//! Unknown values: which answers are in doubt, and what is missing.

mod asking;
mod doubts;
mod sorts;
mod undetermined;
mod wording;

pub(crate) use asking::{Asking, Open};
