//! Unknown values: which answers are in doubt, and what is missing.

mod asking;
mod doubts;
mod rows_in_doubt;
mod sorts;
mod undetermined;
mod wording;

pub(crate) use asking::{Asking, Open};
pub(super) use rows_in_doubt::RowsInDoubt;
